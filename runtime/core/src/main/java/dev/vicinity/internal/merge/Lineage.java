package dev.vicinity.internal.merge;

import dev.vicinity.internal.entity.Ids;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;

/** Decides which entities are left after a merge, and under which parents. */
final class Lineage {
    private static final long GONE = -1;

    private final Sides sides;
    private final LongSet indispensable;

    /** For each entity that the player has not destroyed, the parent that it gets if that is left. */
    private final Long2LongMap wanted = new Long2LongLinkedOpenHashMap();

    private final Long2LongMap decided = new Long2LongOpenHashMap();

    /** {@code indispensable} are saved entities that are never lost with their parents. */
    Lineage(Sides sides, LongSet indispensable) {
        this.sides = sides;
        this.indispensable = indispensable;
        for (long id : sides.saved().ids()) {
            Forest side = sides.playerReparented(id) || !sides.patched().has(id) ? sides.saved() : sides.patched();
            wanted.put(id, side.require(id).parent());
        }
        for (long id : sides.patched().ids()) {
            if (!sides.saved().has(id) && !sides.original().has(id)) {
                wanted.put(id, sides.patched().require(id).parent());
            }
        }
        breakLoops();
    }

    /** The saved entities first, and then those that only the patch has. */
    LongList survivors() {
        return LongArrayList.toList(wanted.keySet().longStream().filter(this::survives));
    }

    boolean survives(long id) {
        return parentOf(id) != GONE;
    }

    long parentOf(long id) {
        if (decided.containsKey(id)) {
            return decided.get(id);
        }
        // From the top down, since the two sides' trees together may be deeper than the stack.
        LongArrayList undecided = new LongArrayList();
        for (long each = id; wanted.containsKey(each) && !decided.containsKey(each); each = wanted.get(each)) {
            undecided.push(each);
        }
        while (!undecided.isEmpty()) {
            decided.put(undecided.topLong(), decide(undecided.popLong()));
        }
        return decided.getOrDefault(id, GONE);
    }

    private long decide(long id) {
        long parent = wanted.get(id);
        boolean isRoot = parent == FlatEntity.NO_PARENT;
        boolean hasPlace = isRoot || decided.getOrDefault(parent, GONE) != GONE;
        if (!sides.saved().has(id)) {
            return hasPlace ? parent : GONE;
        }
        if (hasPlace) {
            boolean goesWithItsParent = !isRoot && sides.patchDeleted(parent);
            return !sides.patchDeleted(id) || sides.playerMoved(id) || goesWithItsParent || indispensable.contains(id)
                    ? parent
                    : GONE;
        }
        return outlivesItsParent(id) ? refuge(id) : GONE;
    }

    /** What the player has brought from elsewhere in the world is set down. What was made in its parent, or was only shifted there, is not. */
    private boolean outlivesItsParent(long id) {
        return indispensable.contains(id)
                || (Ids.isLasting(id) && sides.playerReparented(id) && !isPartOfGeneratedGroup(id))
                || (wanted.get(id) != sides.saved().require(id).parent() && sides.playerMoved(id));
    }

    private boolean isPartOfGeneratedGroup(long id) {
        return Ids.isGenerated(id) && Ids.isGenerated(sides.saved().require(id).parent());
    }

    /** In a tree that lies in no group, an entity stays in that tree. */
    private long refuge(long id) {
        long root = sides.saved().rootOf(id);
        return sides.saved().require(root).isLoose() ? root : FlatEntity.NO_PARENT;
    }

    /** Where the player put one thing into another and the patch did the reverse, the patch gives way. */
    private void breakLoops() {
        LongSet sound = new LongOpenHashSet();
        for (long id : wanted.keySet().toLongArray()) {
            if (wanted.get(id) == FlatEntity.NO_PARENT) {
                continue;
            }
            LongSet path = new LongOpenHashSet(2);
            long each = id;
            while (wanted.containsKey(each) && !sound.contains(each)) {
                if (path.add(each)) {
                    each = wanted.get(each);
                } else {
                    undoPatchInLoopOf(each);
                    path.clear();
                    each = id;
                }
            }
            sound.addAll(path);
        }
    }

    /** Neither side has a loop, so a loop has a saved entity under the patch's parent. */
    private void undoPatchInLoopOf(long member) {
        long each = member;
        while (!sides.saved().has(each)
                || wanted.get(each) == sides.saved().require(each).parent()) {
            each = wanted.get(each);
        }
        wanted.put(each, sides.saved().require(each).parent());
    }
}
