package dev.vicinity.inspector;

import com.jme3.scene.Node;
import com.simsilica.lemur.Panel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A notice over the 3D view, as high as its text needs. */
final class Card {
    private static final double PADDING = 12;
    private static final double HEAD = 36;
    private static final double BUTTON = 26;
    private static final double ACTION_WIDTH = 110;

    private final Kit kit;
    private final Node parent;
    private final Node node = new Node("card");
    private Box room;
    private final boolean hangsFromTheTop;
    private final Panel plate;
    private final Words heading;
    private final Words text;
    private final Chip close;
    private final Chip action;
    private @Nullable Notice shown;
    private Box box;

    Card(Kit kit, Node parent, Box room, boolean hangsFromTheTop, Runnable closed) {
        this.kit = kit;
        this.parent = parent;
        this.room = room;
        this.hangsFromTheTop = hangsFromTheTop;
        box = room;
        plate = kit.plate(node, room, Palette.PANEL, 2 * Kit.CORNER);
        heading = new Words(kit, node, room, kit.strong);
        text = new Words(kit, node, room.inset(PADDING, 0), kit.body);
        close = new Chip(kit, node, room.part(0, 0, BUTTON, BUTTON), "×", Chip.Look.QUIET, closed);
        action = new Chip(kit, node, room.part(0, 0, ACTION_WIDTH, BUTTON), "", Chip.Look.LIT, () -> {
            if (shown != null && shown.offer() != null) {
                shown.offer().action().run();
            }
        });
    }

    boolean covers(double x, double y) {
        return shown != null && box.contains(x, y);
    }

    void show(@Nullable Notice notice, double lowest) {
        Kit.showIf(notice != null, parent, node);
        Box newRoom = room.part(0, 0, room.width(), lowest - room.y());
        if (notice != null && !(notice.equals(shown) && newRoom.equals(room))) {
            room = newRoom;
            layOut(notice);
        }
        shown = notice;
    }

    private void layOut(Notice notice) {
        String unbroken = notice.text().replaceAll("(\\d) ((?:ms?|s)\\b)", "$1\u00a0$2");
        List<String> lines =
                text.wrap(unbroken, (int) Math.max(1, (room.height() - HEAD - PADDING) / text.lineHeight()));
        double textHeight = lines.size() * text.lineHeight();
        Notice.Offer offer = notice.offer();
        double height = HEAD + textHeight + PADDING + (offer == null ? 0 : BUTTON + 8);
        box = room.part(0, hangsFromTheTop ? 0 : room.height() - height, room.width(), height);
        kit.place(plate, box);
        heading.moveTo(box.part(PADDING, 6, box.width() - 2 * PADDING - BUTTON, BUTTON), 1);
        heading.show(notice.heading(), notice.isTrouble() ? Palette.AMBER : Palette.ACCENT);
        text.moveTo(box.part(PADDING, HEAD, box.width() - 2 * PADDING, textHeight), lines.size());
        text.show(lines, Palette.TEXT);
        close.moveTo(box.right() - BUTTON - 6, box.y() + 6);
        action.setVisible(offer != null);
        if (offer != null) {
            action.moveTo(box.right() - PADDING - ACTION_WIDTH, box.bottom() - PADDING - BUTTON);
            action.show(offer.label(), Chip.Look.LIT);
        }
    }
}
