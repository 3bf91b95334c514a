package dev.vicinity.editor.internal.page;

import dev.vicinity.Streaming;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.InputException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What the view shows: how far, which layers, and the marks over the ground. None of it is saved. */
public final class LayersPage {
    private static final double WIDEST_RADIUS = 10_000;

    public final Set<SceneOverlay.Part> overlay = EnumSet.noneOf(SceneOverlay.Part.class);
    private final Editor editor;

    public LayersPage(Editor editor) {
        this.editor = editor;
    }

    /** A menu of the map's layers, and of a new one. */
    static void choose(Editor editor, Popups popups, String now, Predicate<String> use) {
        Set<String> names = new TreeSet<>(List.of(now, Filing.DEFAULT_LAYER));
        names.addAll(editor.map.document.layers().names());
        popups.menu(menu -> {
            names.forEach(name -> menu.add(Popups.choice(name, name.equals(now), () -> {
                boolean unused = use.test(name);
            })));
            menu.add(Popups.choice(
                    "New layer…",
                    false,
                    () -> popups.askFor("New layer", "Its name", "", name -> {
                        if (name.isBlank()) {
                            throw new InputException("a layer needs a name");
                        }
                        return use.test(name.strip());
                    })));
        });
    }

    public void addTo(Lines lines) {
        lines.add(
                mark("Borders", SceneOverlay.Part.BORDERS),
                mark("Rings", SceneOverlay.Part.RINGS),
                mark("Proxies", SceneOverlay.Part.PROXIES));
        lines.add(
                Part.label(0, "The view loads"),
                Part.number(
                        64,
                        editor.viewer.radius(),
                        to -> editor.viewer.setRadius(Numbers.within(to, 1, WIDEST_RADIUS))),
                Part.label(16, "m"));
        Streaming streaming = editor.map.world.streaming();
        Set<String> ofTheMap = editor.map.document.layers().names();
        for (LayerInfo layer : streaming.layers()) {
            boolean isShown = layer.effectiveState() == LayerState.ACTIVATED;
            lines.add(
                    ofTheMap.contains(layer.name())
                            ? Part.text(layer.name())
                            : Part.label(0, layer.name() + " (the script’s)"),
                    Part.toggle(64, isShown ? "Shown" : "Hidden", isShown, () -> show(layer, !isShown)));
        }
    }

    /** A layer's parent and its side would hold it down. */
    private void show(LayerInfo layer, boolean shown) {
        LayerSettings settings = new LayerSettings().state(shown ? LayerState.ACTIVATED : LayerState.UNLOADED);
        editor.map
                .world
                .streaming()
                .setLayer(layer.name(), shown ? settings.parent(null).side(null).zoom(null) : settings);
        editor.messages.say((shown ? "Showing" : "Hid") + " the layer “" + layer.name() + "”, in the editor only");
    }

    private Part mark(String label, SceneOverlay.Part part) {
        return Part.toggle(0, label, overlay.contains(part), () -> {
            if (!overlay.remove(part)) {
                overlay.add(part);
            }
        });
    }
}
