package dev.vicinity.lua.vm;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Utf8;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Calls {@code __gc}. Java's collector finds the tables on its own thread, and they wait here for the script's. */
public final class Finalizers {
    private static final LuaString GC = LuaValue.valueOf("__gc");

    /** Java has one thread for finalizers, which other code may be holding up. */
    private static final int LONGEST_WAIT_SECONDS = 2;

    private final FrameStack stack;
    private final Calls calls;

    /** The last to be marked comes first. */
    private final Queue<Mark> due = new PriorityBlockingQueue<>(1, Comparator.comparingLong(mark -> -mark.order));

    /** For each mark, a reference that the collector clears at once, and what completes when the mark is due. */
    private final Map<Reference<Mark>, CompletableFuture<Boolean>> notDue = new ConcurrentHashMap<>();

    private long marked;
    private volatile boolean anyDue;

    /** What follows the finalizer that was called last. While that one runs, no other starts. */
    private @Nullable UnaryOperator<Varargs> afterCurrent;

    Finalizers(FrameStack stack, Calls calls) {
        this.stack = stack;
        this.calls = calls;
    }

    /** For a table that has just got its metatable. Gives the outcome of {@code setmetatable}. */
    public Varargs markIfAsked(ScriptTable table) {
        if (table.metatag(GC).isnil() || table.finalizerMark() != null) {
            return table;
        }
        table.setFinalizerMark(new Mark(table, ++marked));
        return runDue(table);
    }

    /** Waits until the tables that the last collection found are due. */
    void awaitCollected() {
        CompletableFuture<?>[] collected = notDue.entrySet().stream()
                .filter(mark -> mark.getKey().refersTo(null))
                .map(Map.Entry::getValue)
                .toArray(CompletableFuture<?>[]::new);
        CompletableFuture.allOf(collected)
                .thenApply(all -> true)
                .completeOnTimeout(false, LONGEST_WAIT_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    boolean areDue() {
        return anyDue;
    }

    /** An outcome (see {@link Calls}) that calls those that are due, and then gives these results. */
    public Varargs runDue(Varargs results) {
        if (!anyDue || (afterCurrent != null && stack.isAwaiting(afterCurrent))) {
            return results;
        }
        return runNext(results);
    }

    private Varargs runNext(Varargs results) {
        anyDue = false;
        for (Mark mark = due.poll(); mark != null; mark = due.poll()) {
            mark.table.setFinalizerMark(null);
            LuaValue finalizer = mark.table.metatag(GC);
            if (finalizer.isfunction()) {
                afterCurrent = ignored -> runNext(results);
                calls.await(afterCurrent, this::fail);
                return calls.begin(finalizer, mark.table);
            }
        }
        afterCurrent = null;
        return results;
    }

    private Varargs fail(Thrown error) {
        anyDue = true;
        throw stack.error(Utf8.encode("error in __gc metamethod (" + error.getMessage() + ")"), 0);
    }

    /** Only its table refers to it. */
    private final class Mark {
        final ScriptTable table;
        final long order;
        private final Reference<Mark> reference = new WeakReference<>(this);
        private final CompletableFuture<Boolean> becomesDue = new CompletableFuture<>();

        Mark(ScriptTable table, long order) {
            this.table = table;
            this.order = order;
            notDue.put(reference, becomesDue);
        }

        // A finalizer is given its table, and nothing else in Java brings back an object that has become garbage.
        @SuppressWarnings({"deprecation", "Finalize"})
        @Override
        protected void finalize() {
            due.add(this);
            anyDue = true;
            notDue.remove(reference);
            becomesDue.complete(true);
        }
    }
}
