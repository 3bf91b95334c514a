package dev.vicinity.inspector.internal.knob;

import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.option.Tuning.Scope;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** A line of the list of knobs. */
sealed interface Row {
    /** A heading with a layer has a link that puts the layer on the map. One with a fold can show the rarer knobs. */
    record Heading(
            String title,
            Remark note,
            @Nullable Choice choice,
            @Nullable String layer,
            @Nullable Fold fold) implements Row {
        Heading(String title, String note, @Nullable Fold fold) {
            this(title, new Remark(note, false), null, null, fold);
        }
    }

    /** A layer that is folded to one line: its load radius, its switch, and how much of it stands. */
    record Layer(Heading heading, Dial load, Remark brief) implements Row {}

    /** A knob with its slider. {@code named} is true if the value is the knob's own, and false if it is inherited. */
    record Dial(Knob knob, String label, Unit unit, Range range, double value, boolean named, Remark remark)
            implements Row {
        boolean canInherit() {
            return named && knob.canBeHandedBack();
        }

        Dial idle(String why) {
            return new Dial(knob, label, unit, range, value, named, new Remark(why, true));
        }
    }

    /** The slider is idle if moving it would change nothing. */
    record Remark(String text, boolean idle) {}

    /** A switch of two or three positions, of which the first is off. It acts at once, and is never saved. */
    record Choice(List<String> labels, int chosen, IntConsumer choose) {}

    /** The rarer knobs of the world, of a layer or of a source. */
    record Fold(Scope scope, String name) {}
}
