package dev.vicinity.inspector.internal.screen;

import dev.vicinity.inspector.internal.model.Routes;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.Tooltips;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The buttons over the plots: the dock's pages, what is drawn into the 3D view, and routes. */
final class Toolbar {
    static final double HEIGHT = 24;
    private static final double GAP = 3;

    final Strip panel;
    private final PanelState state;
    private final WidgetKit kit;
    private final Tooltips tips;
    private final List<Runnable> updates = new ArrayList<>();
    private int findings;

    Toolbar(WidgetKit kit, Tooltips tips, PanelState state, Consumer<Dock.Page> turnTo) {
        this.state = state;
        this.kit = kit;
        this.tips = tips;
        Routes routes = state.workspace.routes;
        panel = kit.row();
        page("Costs", 48, Dock.Page.COSTS, turnTo, "What a frame costs, and what stands in each layer.");
        add(
                76,
                () -> turnTo.accept(Dock.Page.FINDINGS),
                "What looks wrong with the world.",
                chip -> chip.show(
                        findings == 0 ? "Findings" : findings + (findings == 1 ? " finding" : " findings"),
                        state.page == Dock.Page.FINDINGS
                                ? Chip.Look.LIT
                                : findings > 0 ? Chip.Look.ALERT : Chip.Look.PLAIN));
        page("Art", 34, Dock.Page.ART, turnTo, "The heaviest files and cells among what stands.");
        add(62, () -> turnTo.accept(Dock.Page.CONSOLE), "Run a line in the level.", chip -> {
            chip.show("Console", Chip.Look.litIf(state.page == Dock.Page.CONSOLE));
            chip.setVisible(state.console != null);
        });
        panel.gap(4).fillingGap();
        part("Borders", 62, SceneOverlay.Part.BORDERS, "Draw the borders of the nearest cells over the ground.");
        part(
                "Rings",
                48,
                SceneOverlay.Part.RINGS,
                "Draw the sources’ radii over the ground, for the layer that the map shows.");
        part(
                "Proxies",
                60,
                SceneOverlay.Part.PROXIES,
                "Tint the proxies in the 3D view, with a colour for each level.");
        panel.gap(4).fillingGap();
        add(
                56,
                routes::toggleRecording,
                "Record the paths of the sources as a route.",
                chip -> chip.show(
                        routes.isRecording() ? "Stop" : "Record",
                        routes.isRecording() ? Chip.Look.ALERT : Chip.Look.PLAIN));
        add(
                56,
                routes::toggleReplay,
                "Fly the latest route again, and say what it cost.",
                chip -> chip.show(
                        routes.isReplaying() ? "Stop" : "Replay",
                        routes.isReplaying() ? Chip.Look.ALERT : Chip.Look.PLAIN));
    }

    void refresh(int findingCount) {
        findings = findingCount;
        updates.forEach(Runnable::run);
    }

    private void page(String name, double width, Dock.Page page, Consumer<Dock.Page> turnTo, String tip) {
        add(width, () -> turnTo.accept(page), tip, chip -> chip.show(name, Chip.Look.litIf(state.page == page)));
    }

    private void part(String name, double width, SceneOverlay.Part part, String tip) {
        Runnable toggle = () -> {
            if (!state.overlay.remove(part)) {
                state.overlay.add(part);
            }
        };
        add(width, toggle, tip, chip -> chip.show(name, Chip.Look.litIf(state.overlay.contains(part))));
    }

    private void add(double width, Runnable action, String tip, Consumer<Chip> update) {
        Chip chip = tips.add(new Chip(kit, "", Chip.Look.PLAIN, action), tip);
        updates.add(() -> update.accept(chip));
        panel.add(chip, width).gap(GAP);
    }
}
