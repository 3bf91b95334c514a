package dev.vicinity.network.internal.tree;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What travels with a tree besides its record, as a hidden component of the root. The record has the root's place in the world.
 *
 * @param parent the entity that the root is under, if that travels too; otherwise 0
 * @param mount for a root under an entity of the level's set-up that does not travel: what names that in every run; otherwise empty
 * @param own the members that did not come from the store
 * @param always the members that every client is to have
 * @param origin for a tree that a level's set-up has made: what names it in every run; otherwise empty
 */
public record TreeNotes(
        long parent,
        String mount,
        Transform local,
        List<EntityRef> replicated,
        List<EntityRef> own,
        List<EntityRef> always,
        String origin,
        @Nullable Seat seat) {
    public static final String TYPE = Builtin.HIDDEN + "net";

    private static final int NUMBERS_OF_A_TRANSFORM = 10;

    /**
     * Whose avatar a tree is.
     *
     * @param session names one time of play; 0 once that has ended
     * @param said the number of the last of the player's messages that was heard
     * @param placed whether the server has moved it since the client last did
     * @param hasLentSource whether its source was added for the client's sake, and follows the client's radii
     */
    public record Seat(String name, long session, long said, boolean placed, boolean hasLentSource) {
        public Seat having(long newSaid) {
            return new Seat(name, session, newSaid, placed, hasLentSource);
        }

        public Seat placed(boolean isPlaced) {
            return new Seat(name, session, said, isPlaced, hasLentSource);
        }

        public Seat lent(boolean isLent) {
            return new Seat(name, session, said, placed, isLent);
        }

        public Seat ended() {
            return new Seat(name, 0, 0, false, hasLentSource);
        }
    }

    public static TreeNotes of(LogEntry tree) {
        return in(new RecordReader().group(tree).components(), tree.rootId());
    }

    /** A file or another process may have written anything there, so what does not fit is passed over. */
    public static TreeNotes in(Table components, long root) {
        boolean isTree = components.get(TYPE) != null;
        Table notes = components.get(TYPE) instanceof Table table ? table : Table.EMPTY;
        List<Double> n = items(notes, "local", Double.class);
        boolean rides = n.size() == NUMBERS_OF_A_TRANSFORM;
        return new TreeNotes(
                rides && notes.get("parent") instanceof EntityRef parent ? parent.id() : 0,
                rides && notes.get("mount") instanceof String mount ? mount : "",
                rides
                        ? new Transform(
                                n.get(0), n.get(1), n.get(2), n.get(3), n.get(4), n.get(5), n.get(6), n.get(7),
                                n.get(8), n.get(9))
                        : Transform.IDENTITY,
                isTree ? members(notes, "replicated", root) : List.of(),
                isTree ? members(notes, "own", root) : List.of(),
                items(notes, "always", EntityRef.class),
                notes.get("origin") instanceof String origin ? origin : "",
                seatIn(components));
    }

    public static @Nullable Seat seatIn(Table components) {
        return components.get(TYPE) instanceof Table notes && notes.get("player") instanceof String name
                ? new Seat(
                        name,
                        whole(notes, "session"),
                        whole(notes, "said"),
                        notes.get("placed") != null,
                        notes.get("lent") != null)
                : null;
    }

    /** A list of the root alone is left out, since most trees have only such, and are encoded in every tick. */
    public Table table(long root) {
        Table.Builder notes = new Table.Builder();
        putUnlessRoot(notes, "own", own, root);
        putUnlessRoot(notes, "replicated", replicated, root);
        if (parent != 0 || !mount.isEmpty()) {
            Transform t = local;
            notes.put(parent != 0 ? "parent" : "mount", parent != 0 ? new EntityRef(parent) : mount)
                    .put(
                            "local",
                            Values.of(List.of(
                                    t.x(), t.y(), t.z(), t.qx(), t.qy(), t.qz(), t.qw(), t.sx(), t.sy(), t.sz())));
        }
        Table all = notes.build()
                .with("always", always.isEmpty() ? null : Values.of(always))
                .with("origin", origin.isEmpty() ? null : origin);
        return seat == null
                ? all
                : all.with("player", seat.name)
                        .with("session", (double) seat.session)
                        .with("said", (double) seat.said)
                        .with("placed", seat.placed ? true : null)
                        .with("lent", seat.hasLentSource ? true : null);
    }

    /** Marks the members of a tree as they were marked where it came from. */
    public void mark(LiveEntity root, World world, LongSet members) {
        Set<EntityRef> areOwn = Set.copyOf(own);
        Set<EntityRef> areReplicated = Set.copyOf(replicated);
        for (LiveEntity each = root; each != null; each = each.next(root)) {
            if (members.contains(each.id)) {
                each.setFromStore(!areOwn.contains(new EntityRef(each.id)));
                if (each.isReplicated() != areReplicated.contains(new EntityRef(each.id))) {
                    world.setReplicated(each, !each.isReplicated());
                }
            }
        }
    }

    private static void putUnlessRoot(Table.Builder notes, String name, List<EntityRef> members, long root) {
        if (members.size() != 1 || members.get(0).id() != root) {
            notes.put(name, members);
        }
    }

    private static List<EntityRef> members(Table notes, String name, long root) {
        return notes.get(name) == null ? List.of(new EntityRef(root)) : items(notes, name, EntityRef.class);
    }

    private static long whole(Table notes, String name) {
        return notes.get(name) instanceof Double number ? number.longValue() : 0;
    }

    private static <T> List<T> items(Table notes, String name, Class<T> type) {
        Table list = notes.get(name) instanceof Table table ? table : Table.EMPTY;
        return IntStream.range(0, list.size())
                .mapToObj(list::valueAt)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
