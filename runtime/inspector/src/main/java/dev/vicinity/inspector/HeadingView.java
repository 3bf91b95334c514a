package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Panel;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.option.LayerSettings;
import org.jspecify.annotations.Nullable;

/** The name over a source's or a layer's knobs, with a layer's switch. */
final class HeadingView {
    private static final double CONTROLS = 100;

    final Node node = new Node("heading");

    private final Kit kit;
    private final Bench bench;
    private final Words title;
    private final Words note;
    private final Node controls = new Node("switch");
    private final Box slot;
    private final Panel track;
    private final Panel thumb;
    private final Chip onMap;
    private @Nullable LayerInfo layer;

    HeadingView(Kit kit, Bench bench, Box row) {
        this.kit = kit;
        this.bench = bench;
        Box box = row.part(-6, 1, row.width() + 6, row.height() - 7);
        kit.plate(node, box, Palette.RAISED, Kit.CORNER);
        title = new Words(kit, node, box.part(6, 2, box.width() - CONTROLS - 8, 17), kit.strong);
        note = new Words(kit, node, box.part(6, 18, box.width() - CONTROLS - 8, 16), kit.small);
        onMap = new Chip(kit, controls, box.part(box.width() - CONTROLS, 7, 46, 22), "Map", Chip.Look.QUIET, () -> {
            bench.mapLayer = layer == null || layer.name().equals(bench.mapLayer) ? null : layer.name();
        });
        slot = box.part(box.width() - 44, 9, 36, 18);
        track = kit.plate(controls, slot, Palette.ACCENT, 8.6);
        thumb = kit.plate(controls, slot, Palette.TEXT, 6.6);
        kit.listen(track, new Gesture() {
            @Override
            public void press(double x, double y, int button) {
                flip();
            }
        });
    }

    void show(Row.Heading heading) {
        LayerInfo shown = heading.layer();
        layer = shown;
        title.show(heading.title(), shown == null || shown.enabled() ? Palette.TEXT : Palette.DIMMED);
        note.show(heading.note(), Palette.MUTED);
        Kit.showIf(shown != null, node, controls);
        if (shown != null) {
            kit.place(thumb, slot.part(shown.enabled() ? 20 : 2, 2, 14, 14));
            kit.tint(track, shown.enabled() ? Palette.ACCENT : Palette.WELL);
            kit.tint(thumb, shown.enabled() ? Palette.TEXT : Palette.DIMMED);
            onMap.show("Map", shown.name().equals(bench.mapLayer) ? Chip.Look.LIT : Chip.Look.QUIET);
        }
    }

    private void flip() {
        if (layer != null) {
            bench.streaming.setLayer(layer.name(), new LayerSettings().enabled(!layer.enabled()));
        }
    }
}
