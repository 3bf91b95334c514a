package dev.vicinity.inspector.internal.screen;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.widget.Caption;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import org.jspecify.annotations.Nullable;

/** A notice over the 3D view, as high as its text needs, in the top or the bottom right corner of its panel. */
final class NoticeCard {
    private static final double WIDTH = 380;
    private static final double MARGIN = 10;
    private static final double PADDING = 12;
    private static final double HEAD = 36;
    private static final double BUTTON = 26;

    final Overlay panel;

    private final Strip corner;
    private final Strip plate;
    private final Strip actions;
    private final Caption heading;
    private final Caption text;
    private final Chip action;
    private @Nullable Notice shown;
    private int mostLines;

    NoticeCard(WidgetKit kit, boolean atTheTop, Runnable closed) {
        heading = new Caption(kit, kit.strong);
        text = new Caption(kit, kit.body);
        action = new Chip(kit, "", Chip.Look.LIT, () -> {
            if (shown != null && shown.offer() != null) {
                shown.offer().action().run();
            }
        });
        Chip close = new Chip(kit, "×", Chip.Look.QUIET, closed);
        Strip head = kit.row().padding(6, 0, 4, 6).fill(heading).gap(6).add(close, BUTTON);
        actions = kit.row().padding(8, 0, 0, PADDING).fillingGap().add(action, 110);
        plate = kit.column().plate(Palette.PANEL, 2 * WidgetKit.CORNER).padding(0, PADDING, PADDING, 0);
        plate.add(head, HEAD).add(text).add(actions, 0);
        Strip side =
                atTheTop ? kit.column().add(plate) : kit.column().fillingGap().add(plate);
        corner = kit.row().padding(MARGIN, MARGIN).fillingGap().add(side, WIDTH);
        panel = new Overlay(corner);
    }

    boolean covers(int x, int y) {
        return shown != null && WidgetKit.covers(plate, x, y);
    }

    /** {@code room} is the height that the panel is about to have, in points. */
    void show(@Nullable Notice notice, double room) {
        panel.setVisible(corner, notice != null);
        int lines = (int) Math.max(1, (room - 2 * MARGIN - HEAD - PADDING) / text.lineHeight());
        if (notice != null && !(notice.equals(shown) && lines == mostLines)) {
            mostLines = lines;
            heading.show(notice.heading(), notice.isTrouble() ? Palette.AMBER : Palette.ACCENT);
            String unbroken = notice.text().replaceAll("(\\d) ((?:ms?|s)\\b)", "$1\u00a0$2");
            text.showWrapped(unbroken, WIDTH - 2 * PADDING, lines, Palette.TEXT);
            Notice.Offer offer = notice.offer();
            plate.resize(actions, offer == null ? 0 : BUTTON + 8);
            action.setVisible(offer != null);
            action.show(offer == null ? "" : offer.label(), Chip.Look.LIT);
        }
        shown = notice;
    }
}
