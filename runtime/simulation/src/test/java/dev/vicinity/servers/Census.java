package dev.vicinity.servers;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import dev.vicinity.network.internal.database.Content;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.database.Mail;
import dev.vicinity.network.internal.server.Avatars;
import dev.vicinity.record.EntityRecord;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.LongStream;
import org.joml.Vector3dc;

/** All entities of a shared world: the database's rows and mail, over the world file and the generator. */
final class Census {
    /** {@code root} is where the root of its group or tree is in the world. */
    record Stored(String tag, String marks, Thing.Place place, Vector3dc root, boolean isAway) {}

    private final Rig rig;
    private final Database.Snapshot snapshot;
    private final Map<Long, Stored> all = new LinkedHashMap<>();

    Census(Rig rig, List<Atlas.Group> given) {
        this.rig = rig;
        snapshot = rig.database.snapshot();
        Map<CellAddress, Overlay> cells = new HashMap<>();
        for (Content.CellRows cell : snapshot.content().cells()) {
            cells.put(cell.cell(), cell.overlay());
            cell.overlay()
                    .entries
                    .values()
                    .forEach(entry -> add(entry, cell.cell().layer().equals(Avatars.LAYER)));
        }
        snapshot.content().trees().forEach(tree -> add(tree.entry(), false));
        cargo().forEach(mail -> mail.cargo().entries().forEach(entry -> add(entry, false)));
        for (Atlas.Group group : given) {
            Overlay home = cells.getOrDefault(group.home(), Overlay.ofSome());
            if (!home.isGenerated() && !home.entries.containsKey(group.id())) {
                add(
                        group.record(),
                        LongStream.iterate(group.id(), id -> id + 1).iterator(),
                        0,
                        group.record().transform().position(),
                        false);
            }
        }
    }

    Stored get(long id) {
        return all.get(id);
    }

    Set<Long> ids() {
        return all.keySet();
    }

    List<Mail> cargo() {
        return snapshot.mail().stream().filter(mail -> !mail.isTell()).toList();
    }

    boolean hasTell(String name) {
        return snapshot.mail().stream()
                .anyMatch(mail -> mail.isTell() && mail.note().name().equals(name));
    }

    private void add(LogEntry entry, boolean isAway) {
        if (!entry.isTombstone()) {
            add(
                    new RecordReader().group(entry),
                    Arrays.stream(entry.ids()).iterator(),
                    0,
                    entry.rootTransform().position(),
                    isAway);
        }
    }

    private void add(EntityRecord record, PrimitiveIterator.OfLong ids, long parent, Vector3dc root, boolean isAway) {
        long id = ids.nextLong();
        Stored stored = new Stored(
                record.name(),
                String.valueOf(record.attributes().get(Model.MARKS)),
                new Thing.Place(parent, record.transform().position()),
                root,
                isAway);
        Stored twin = all.put(id, stored);
        if (twin != null) {
            rig.check(false, "nothing is stored twice", stored + " and " + twin);
        }
        record.children().forEach(child -> add(child, ids, id, root, isAway));
    }
}
