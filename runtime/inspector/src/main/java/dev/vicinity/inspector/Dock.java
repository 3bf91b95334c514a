package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Panel;
import dev.vicinity.info.Finding;
import java.util.ArrayList;
import java.util.List;

/** The strip along the bottom: the plots, and over them, when asked for, the findings, the art or the console. */
final class Dock implements Entry.Owner {
    enum Page {
        PLOTS,
        FINDINGS,
        ART,
        CONSOLE
    }

    private static final double PLOTS_HEIGHT = 108;
    private static final double PAGE_HEIGHT = 172;
    private static final double PADDING = 8;
    private static final double TAB_WIDTH = 96;

    private final Kit kit;
    private final Node parent;
    private final Bench bench;
    private final Box shut;
    private final Box raised;
    private final Panel plate;
    private final Canvas plots;
    private final Chip findingsTab;
    private final Chip artTab;
    private final Chip consoleTab;
    private final Node findingsPage = new Node("findings");
    private final Node artPage = new Node("art");
    private final Node consolePage = new Node("console");
    private final TextPane findings;
    private final ArtPage art;
    private final TextPane transcript;
    private final Entry prompt;
    private int findingCount;

    Dock(Kit kit, Node parent, Bench bench, Box room) {
        this.kit = kit;
        this.parent = parent;
        this.bench = bench;
        shut = room.part(0, room.height() - PLOTS_HEIGHT, room.width(), PLOTS_HEIGHT);
        raised = shut.part(0, -PAGE_HEIGHT, room.width(), PLOTS_HEIGHT + PAGE_HEIGHT);
        plate = kit.plate(parent, shut, Palette.PANEL, 0);
        Box inside = shut.inset(PADDING, PADDING);
        plots = new Canvas(
                kit, parent, inside.part(TAB_WIDTH + PADDING, 0, inside.width() - TAB_WIDTH, inside.height()));
        Box tab = inside.part(0, 0, TAB_WIDTH, 28);
        findingsTab = new Chip(kit, parent, tab, "", Chip.Look.PLAIN, () -> turnTo(Page.FINDINGS));
        consoleTab =
                new Chip(kit, parent, tab.part(0, 32, TAB_WIDTH, 28), "", Chip.Look.PLAIN, () -> turnTo(Page.CONSOLE));
        artTab = new Chip(kit, parent, tab.part(0, 64, TAB_WIDTH, 28), "", Chip.Look.PLAIN, () -> turnTo(Page.ART));

        Box page = raised.part(PADDING, PADDING, raised.width() - PADDING, PAGE_HEIGHT - PADDING);
        kit.plate(findingsPage, page, Palette.WELL, Kit.CORNER);
        findings = new TextPane(kit, findingsPage, page.inset(8, 6));
        kit.plate(artPage, page, Palette.WELL, Kit.CORNER);
        art = new ArtPage(kit, artPage, bench, page.inset(8, 6));
        Box scroll = page.part(0, 0, page.width(), page.height() - 30);
        kit.plate(consolePage, scroll, Palette.WELL, Kit.CORNER);
        transcript = new TextPane(kit, consolePage, scroll.inset(8, 4));
        prompt = new Entry(kit, consolePage, page.part(0, page.height() - 26, page.width(), 26), false, this);
        showTranscript();
    }

    Box box() {
        return bench.page == Page.PLOTS ? shut : raised;
    }

    void diagnose() {
        List<Finding> found = bench.streaming.diagnose();
        findingCount = found.size();
        List<Paragraph> text = new ArrayList<>();
        for (Finding finding : found) {
            text.add(new Paragraph(finding.code(), Palette.AMBER));
            text.add(new Paragraph(finding.text(), Palette.TEXT));
        }
        findings.setText(text.isEmpty() ? List.of(new Paragraph("Nothing looks wrong.", Palette.MUTED)) : text);
    }

    void weighArt() {
        if (bench.page == Page.ART) {
            art.weigh();
        }
    }

    void plot() {
        plots.draw(bench.plots::draw);
    }

    void refresh() {
        kit.place(plate, box());
        findingsTab.show(
                findingCount == 0 ? "Findings" : findingCount + (findingCount == 1 ? " finding" : " findings"),
                bench.page == Page.FINDINGS ? Chip.Look.LIT : findingCount > 0 ? Chip.Look.ALERT : Chip.Look.PLAIN);
        artTab.moveTo(shut.x() + PADDING, shut.y() + PADDING + (bench.console == null ? 32 : 64));
        artTab.show("Art", Chip.Look.litIf(bench.page == Page.ART));
        consoleTab.show("Console", Chip.Look.litIf(bench.page == Page.CONSOLE));
        consoleTab.setVisible(bench.console != null);
        Kit.showIf(bench.page == Page.FINDINGS, parent, findingsPage);
        Kit.showIf(bench.page == Page.ART, parent, artPage);
        Kit.showIf(bench.page == Page.CONSOLE, parent, consolePage);
        findings.refresh();
        transcript.refresh();
    }

    @Override
    public void entered(String text) {
        if (bench.console != null) {
            bench.transcript.run(text, bench.console);
            prompt.show("", Palette.TEXT);
            showTranscript();
        }
    }

    @Override
    public void arrow(int direction) {
        prompt.show(bench.transcript.recall(direction, prompt.text()), Palette.TEXT);
        prompt.takeKeys();
    }

    private void showTranscript() {
        List<Paragraph> text = bench.transcript.paragraphs();
        Paragraph help =
                new Paragraph("Enter runs a line in the level. Up and Down bring back earlier ones.", Palette.MUTED);
        transcript.setText(text.isEmpty() ? List.of(help) : text);
        transcript.scrollToEnd();
    }

    private void turnTo(Page page) {
        bench.page = bench.page == page ? Page.PLOTS : page;
        weighArt();
        if (bench.page == Page.CONSOLE) {
            prompt.takeKeys();
        }
    }
}
