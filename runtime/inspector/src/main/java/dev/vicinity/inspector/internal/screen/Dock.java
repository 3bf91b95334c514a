package dev.vicinity.inspector.internal.screen;

import com.simsilica.lemur.Panel;
import dev.vicinity.info.Finding;
import dev.vicinity.inspector.internal.cost.CostView;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.draw.Paragraph;
import dev.vicinity.inspector.internal.overlay.OverlayKey;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import dev.vicinity.inspector.internal.widget.Canvas;
import dev.vicinity.inspector.internal.widget.LineEditor;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.TextPane;
import dev.vicinity.inspector.internal.widget.Tooltips;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.ArrayList;
import java.util.List;

/** The strip along the bottom: the plots, and over them, when asked for, the costs, the findings, the art or the console. */
final class Dock implements LineEditor.Owner {
    enum Page {
        PLOTS,
        COSTS,
        FINDINGS,
        ART,
        CONSOLE
    }

    private static final double PLOTS_HEIGHT = 132;
    private static final double PAGE_HEIGHT = 172;
    private static final double PADDING = 8;
    private static final double PROMPT = 26;

    final Strip panel;

    private final PanelState state;
    private final Canvas plots;
    private final Toolbar toolbar;
    private final Canvas key;
    private final CostView costs;
    private final Strip costsPage;
    private final Strip drawer;
    private final Overlay pages;
    private final Strip findingsPage;
    private final Strip artPage;
    private final Strip consolePage;
    private final TextPane findings;
    private final ArtPage art;
    private final TextPane transcript;
    private final LineEditor prompt;
    private int findingCount;

    Dock(WidgetKit kit, Tooltips tips, PanelState state) {
        this.state = state;
        findings = new TextPane(kit, 8);
        findingsPage = well(kit, findings, 6);
        art = new ArtPage(kit, state.workspace);
        artPage = well(kit, art.panel, 6);
        transcript = new TextPane(kit, 7);
        prompt = new LineEditor(kit, PROMPT, false, this);
        consolePage = kit.column().fill(well(kit, transcript, 4)).gap(4).add(prompt, PROMPT);
        costs = new CostView(kit);
        costsPage = well(kit, costs.panel, 6);
        pages = new Overlay(costsPage, findingsPage, artPage, consolePage);
        drawer = kit.column().padding(PADDING, PADDING, 0, 0).fill(pages);

        toolbar = new Toolbar(kit, tips, state, this::turnTo);
        plots = new Canvas(kit);
        key = new Canvas(kit);
        Strip always = kit.column()
                .padding(PADDING, PADDING)
                .add(toolbar.panel, Toolbar.HEIGHT)
                .gap(6)
                .fill(plots);
        panel = kit.column().plate(Palette.PANEL, 0).add(key, 0).add(drawer, 0).add(always, PLOTS_HEIGHT);
        showTranscript();
    }

    double height() {
        return PLOTS_HEIGHT + drawerHeight() + keyHeight();
    }

    void diagnose() {
        List<Finding> found = state.workspace.streaming().diagnose();
        findingCount = found.size();
        List<Paragraph> text = new ArrayList<>();
        for (Finding finding : found) {
            text.add(new Paragraph(finding.code(), Palette.AMBER));
            text.add(new Paragraph(finding.text(), Palette.TEXT));
        }
        findings.setText(text.isEmpty() ? List.of(new Paragraph("Nothing looks wrong.", Palette.MUTED)) : text);
    }

    void weighArt() {
        if (state.page == Page.ART) {
            art.weigh();
        }
    }

    void plot() {
        plots.draw(state.plots::draw);
    }

    /** Before the widgets are laid out. */
    void refresh() {
        panel.resize(drawer, drawerHeight());
        panel.resize(key, keyHeight());
        toolbar.refresh(findingCount);
        pages.setVisible(costsPage, state.page == Page.COSTS);
        pages.setVisible(findingsPage, state.page == Page.FINDINGS);
        pages.setVisible(artPage, state.page == Page.ART);
        pages.setVisible(consolePage, state.page == Page.CONSOLE);
        findings.refresh();
        transcript.refresh();
    }

    /** After they are laid out, since a picture fills the size that it has. */
    void paint(FrameMeter.Reading frame) {
        key.draw(pen -> OverlayKey.draw(pen, state.overlay));
        if (state.page == Page.COSTS) {
            costs.refresh(state.workspace.streaming(), frame);
        }
    }

    @Override
    public void entered(String text) {
        if (state.console != null) {
            state.transcript.run(text, state.console);
            prompt.show("", Palette.TEXT);
            showTranscript();
        }
    }

    @Override
    public void arrow(int direction) {
        prompt.show(state.transcript.recall(direction, prompt.text()), Palette.TEXT);
        prompt.takeKeys();
    }

    private double drawerHeight() {
        return state.page == Page.PLOTS ? 0 : PAGE_HEIGHT;
    }

    private double keyHeight() {
        boolean hasColours =
                state.overlay.contains(SceneOverlay.Part.RINGS) || state.overlay.contains(SceneOverlay.Part.PROXIES);
        return hasColours && !state.largeMap ? OverlayKey.HEIGHT : 0;
    }

    private static Strip well(WidgetKit kit, Panel content, double aboveAndBelow) {
        return kit.column()
                .plate(Palette.WELL, WidgetKit.CORNER)
                .padding(8, aboveAndBelow)
                .fill(content);
    }

    private void showTranscript() {
        List<Paragraph> text = state.transcript.paragraphs();
        Paragraph help =
                new Paragraph("Enter runs a line in the level. Up and Down bring back earlier ones.", Palette.MUTED);
        transcript.setText(text.isEmpty() ? List.of(help) : text);
        transcript.scrollToEnd();
    }

    private void turnTo(Page page) {
        state.page = state.page == page ? Page.PLOTS : page;
        weighArt();
        if (state.page == Page.CONSOLE) {
            prompt.takeKeys();
        }
    }
}
