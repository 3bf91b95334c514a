package dev.vicinity.internal.stream.procgen;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.Budget;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The generated ids whose entities may have left their layer. Such an entity outlives a {@code clear} of it, and keeps its id when
 * another generator makes the cell again.
 */
public final class TakenIds {
    /** A cell that is no longer wanted never takes its answer, so the oldest are dropped. */
    private static final int MOST_QUESTIONS = 128;

    /** The root of a stored group that lists an id. */
    private record Holder(long id, long root) {}

    /** A look-up of a cell's ids. {@code stood} are those of them, and the roots, that are known to have stood at the time. */
    private record Question(long count, int shelves, LongSet stood, Future<List<Holder>> holders) {}

    private final World world;
    private final Archive archive;
    private final Manifest manifest;

    /** By the first id of their cells. */
    private final Long2ObjectLinkedOpenHashMap<Question> asked = new Long2ObjectLinkedOpenHashMap<>(0);

    private IdSet ids = new IdSet();

    public TakenIds(World world, Archive archive, Manifest manifest) {
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
    }

    void note(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (Ids.isGenerated(each.id)) {
                ids.add(each.id);
            }
        }
    }

    /** A save does not say which of its generated entities have left their layers, so it gives them all. */
    void restore(IdSet saved) {
        ids = saved;
        asked.clear();
    }

    /** Whether the store has yet to answer for the cell with this first id, so that there is no use in generating it. */
    boolean isAsking(long first, Budget budget) {
        Question question = asked.get(first);
        return question != null && !budget.canTake(question.holders);
    }

    /** Whether no more cells should be begun until some have their answers. */
    static boolean areTooMany(int waiting) {
        return waiting >= MOST_QUESTIONS / 2;
    }

    /**
     * The ids for a cell's entities: those from the first on, and a new one in place of each that is in use. Null if only the
     * store can tell, and the budget does not wait for it. A later call then takes the answer. With {@code doubtsAll} any of them may
     * come into use at any time, so it waits.
     */
    long @Nullable [] from(long first, long count, boolean doubtsAll, Budget given) {
        Budget budget = doubtsAll ? Budget.unlimited() : given;
        LongPredicate mayBeTaken = doubtsAll ? id -> true : ids::contains;
        Question question = asked.remove(first);
        if (LongStream.range(first, first + count).allMatch(id -> !mayBeTaken.test(id) || world.has(id))) {
            return replacing(first, count, mayBeTaken, LongSet.of());
        }
        if (question == null || budget.waits() || question.count < count || question.shelves != archive.shelvesMade()) {
            question = ask(first, count, mayBeTaken, LongSet.of());
        }
        while (budget.canTake(question.holders)) {
            LongSet inUse = new LongOpenHashSet(question.stood);
            LongSet standingRoots = new LongOpenHashSet();
            for (Holder holder : Archive.await(question.holders)) {
                if (world.has(holder.root)) {
                    standingRoots.add(holder.root);
                } else if (!question.stood.contains(holder.root)) {
                    inUse.add(holder.id);
                }
            }
            // The copy of a standing group may still list an entity that has left it. If the group has only come to
            // stand since
            // the question, that entity may have been stored elsewhere meanwhile.
            if (budget.waits() || question.stood.containsAll(standingRoots)) {
                return replacing(first, count, mayBeTaken, inUse);
            }
            question = ask(first, count, mayBeTaken, standingRoots);
        }
        if (asked.size() >= MOST_QUESTIONS) {
            asked.removeFirst();
        }
        asked.put(first, question);
        return null;
    }

    private long[] replacing(long first, long count, LongPredicate mayBeTaken, LongSet inUse) {
        return LongStream.range(first, first + count)
                .map(id -> mayBeTaken.test(id) && (world.has(id) || inUse.contains(id)) ? world.ids.take(1) : id)
                .toArray();
    }

    private Question ask(long first, long count, LongPredicate mayBeTaken, LongSet standingRoots) {
        LongSet stood = new LongOpenHashSet(standingRoots);
        LongList away = new LongArrayList();
        LongStream.range(first, first + count).filter(mayBeTaken).forEach(id -> (world.has(id) ? stood : away).add(id));
        int[] shelves = manifest.layers.stream().mapToInt(Layer::contentShelf).toArray();
        archive.noteLookUp();
        return new Question(count, archive.shelvesMade(), stood, archive.submit(all -> {
            List<Holder> holders = new ArrayList<>();
            away.forEach(id -> all.holding(shelves, id)
                    .forEach(group -> holders.add(new Holder(id, group.entry().rootId()))));
            return holders;
        }));
    }
}
