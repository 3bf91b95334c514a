package dev.vicinity.inspector.internal.screen;

import com.simsilica.lemur.Panel;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.model.SaveQuestion;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The {@link SaveQuestion}, in front of all other widgets, which it dims and keeps from the mouse. */
final class QuestionView {
    private static final double WIDTH = 420;
    private static final double PADDING = 18;
    private static final double BUTTON = 28;
    private static final double BUTTON_WIDTH = 100;
    private static final int MOST_LINES = 12;

    final Overlay panel;

    private final Workspace workspace;
    private final Panel veil;
    private final Strip centred;
    private final Caption heading;
    private final Caption text;
    private final Chip save;

    QuestionView(WidgetKit kit, Workspace workspace) {
        this.workspace = workspace;
        veil = kit.plate(Palette.faded(Palette.WELL, 0.8), 0);
        kit.listen(veil, new Gesture() {});
        heading = new Caption(kit, kit.title);
        text = new Caption(kit, kit.body);
        save = new Chip(kit, "", Chip.Look.LIT, this::save);
        Strip buttons = kit.row()
                .add(new Chip(kit, "Don’t save", Chip.Look.CHOSEN, workspace.question::waive), BUTTON_WIDTH)
                .fillingGap()
                .add(new Chip(kit, "Cancel", Chip.Look.CHOSEN, workspace.question::cancel), BUTTON_WIDTH)
                .gap(8)
                .add(save, BUTTON_WIDTH);
        Strip plate = kit.column().plate(Palette.RAISED, 2 * WidgetKit.CORNER).padding(12, PADDING, PADDING, PADDING);
        plate.add(heading, BUTTON).gap(8).add(text).gap(PADDING).add(buttons, BUTTON);
        Strip middle = kit.column().fillingGap().add(plate).fillingGap();
        centred = kit.row().fillingGap().add(middle, WIDTH).fillingGap();
        panel = new Overlay(veil, centred);
    }

    void refresh() {
        Path file = workspace.file;
        panel.setVisible(veil, workspace.question.isOpen());
        panel.setVisible(centred, workspace.question.isOpen());
        if (!workspace.question.isOpen() || file == null) {
            return;
        }
        Notice trouble = workspace.notice;
        String count = Workspace.counted(workspace.changes.count());
        heading.show(
                trouble == null ? "Save " + count + " to " + file.getFileName() + "?" : trouble.heading(),
                Palette.AMBER);
        String details = trouble == null ? workspace.question.changes() : trouble.text();
        text.showWrapped(details, WIDTH - 2 * PADDING, MOST_LINES, Palette.TEXT);
        Notice.Offer offer = offer();
        save.show(offer == null ? "Save" : offer.label(), Chip.Look.LIT);
    }

    private void save() {
        Notice.Offer offer = offer();
        if (offer == null) {
            workspace.question.save();
        } else {
            workspace.question.accept(offer);
        }
    }

    private Notice.@Nullable Offer offer() {
        return workspace.notice == null ? null : workspace.notice.offer();
    }
}
