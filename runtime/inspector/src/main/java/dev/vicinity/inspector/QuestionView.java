package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Panel;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@link SaveQuestion}, in front of all other widgets, which it dims and keeps from the mouse. */
final class QuestionView {
    private static final double WIDTH = 420;
    private static final double PADDING = 18;
    private static final double HEAD = 48;
    private static final double BUTTON = 28;
    private static final double BUTTON_WIDTH = 100;
    private static final int MOST_LINES = 12;

    private final Kit kit;
    private final Node parent;
    private final Bench bench;
    private final Node node = new Node("question");
    private final Panel plate;
    private final Words heading;
    private final Words text;
    private final Chip waive;
    private final Chip cancel;
    private final Chip save;

    QuestionView(Kit kit, Node parent, Bench bench) {
        this.kit = kit;
        this.parent = parent;
        this.bench = bench;
        kit.listen(kit.plate(node, kit.window, Palette.faded(Palette.WELL, 0.8), 0), new Gesture() {});
        Box box = new Box(0, 0, WIDTH, HEAD);
        plate = kit.plate(node, box, Palette.RAISED, 2 * Kit.CORNER);
        heading = new Words(kit, node, box, kit.title);
        text = new Words(kit, node, box.inset(PADDING, 0), kit.body);
        Box button = new Box(0, 0, BUTTON_WIDTH, BUTTON);
        waive = new Chip(kit, node, button, "Don’t save", Chip.Look.CHOSEN, bench.question::waive);
        cancel = new Chip(kit, node, button, "Cancel", Chip.Look.CHOSEN, bench.question::cancel);
        save = new Chip(kit, node, button, "", Chip.Look.LIT, this::save);
    }

    void refresh() {
        Path file = bench.file;
        Kit.showIf(bench.question.isOpen(), parent, node);
        if (!bench.question.isOpen() || file == null) {
            return;
        }
        Notice trouble = bench.notice;
        List<String> lines =
                text.wrap(trouble == null ? String.join("\n", bench.question.changes()) : trouble.text(), MOST_LINES);
        double textHeight = lines.size() * text.lineHeight();
        double height = HEAD + textHeight + BUTTON + 2 * PADDING;
        Box box = kit.window.inset((kit.window.width() - WIDTH) / 2, (kit.window.height() - height) / 2);
        kit.place(plate, box);
        heading.moveTo(box.part(PADDING, 12, WIDTH - 2 * PADDING, BUTTON), 1);
        String count = Bench.counted(bench.changes.unsaved().knobs().size());
        heading.show(
                trouble == null ? "Save " + count + " to " + file.getFileName() + "?" : trouble.heading(),
                Palette.AMBER);
        text.moveTo(box.part(PADDING, HEAD, WIDTH - 2 * PADDING, textHeight), lines.size());
        text.show(lines, Palette.TEXT);
        double top = box.bottom() - PADDING - BUTTON;
        waive.moveTo(box.x() + PADDING, top);
        cancel.moveTo(box.right() - PADDING - 2 * BUTTON_WIDTH - 8, top);
        save.moveTo(box.right() - PADDING - BUTTON_WIDTH, top);
        Notice.Offer offer = offer();
        save.show(offer == null ? "Save" : offer.label(), Chip.Look.LIT);
    }

    private void save() {
        Notice.Offer offer = offer();
        if (offer == null) {
            bench.question.save();
        } else {
            bench.question.accept(offer);
        }
    }

    private Notice.@Nullable Offer offer() {
        return bench.notice == null ? null : bench.notice.offer();
    }
}
