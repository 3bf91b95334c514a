package dev.vicinity.inspector.internal.knob;

import dev.vicinity.inspector.internal.map.MapState;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.Tooltips;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What all the lines of the list of knobs share. */
record KnobContext(WidgetKit kit, Tooltips tips, Workspace workspace, KnobState state, MapState map) {
    /** Moves a switch, as a step that can be undone. */
    void choose(Row.Heading owner, int position) {
        Row.Choice choice = owner.choice();
        if (choice != null && position != choice.chosen()) {
            IntFunction<String> move = to -> {
                choice.choose().accept(to);
                return owner.title() + ": " + choice.labels().get(to);
            };
            workspace.attempt(owner.title() + " was not changed", () -> {
                choice.choose().accept(position);
                workspace.changes.steps.noteSwitch(() -> move.apply(choice.chosen()), () -> move.apply(position));
            });
        }
    }

    void toggle(Row.@Nullable Fold fold) {
        if (fold != null && !state.unfolded.remove(fold)) {
            state.unfolded.add(fold);
        }
    }

    /** Has the map show one layer, or all again if it shows that one. */
    void toggleOnMap(@Nullable String layer) {
        map.setLayer(Objects.equals(layer, map.layer()) ? null : layer);
    }
}
