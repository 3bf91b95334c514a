package dev.vicinity.navigation.internal.mesh;

import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.store.Worker;
import dev.vicinity.navigation.internal.make.TileInput;
import dev.vicinity.navigation.internal.make.TileMaker;
import dev.vicinity.navigation.internal.search.Tile;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One tile on its way: the store's worker reads its cells, and then the mesh's worker makes it. */
final class TileJob {
    /** The tile is null if the one that stands still fits. */
    record Result(TileMaker.Made made, @Nullable Tile tile) {}

    private final TileInput input;
    private final TileMaker maker;
    private final OptionalLong known;
    private @Nullable Future<Result> making;

    TileJob(TileInput input, TileMaker maker, OptionalLong known) {
        this.input = input;
        this.maker = maker;
        this.known = known;
    }

    /** Hands it to the worker, if its read can be taken. Returns whether it did so now. */
    boolean advance(Worker worker, boolean waits) {
        if (making != null || !(waits || input.found().isDone())) {
            return false;
        }
        try {
            Archive.await(input.found());
            making = worker.submit(this::make);
        } catch (StoreException e) {
            making = CompletableFuture.failedFuture(e);
        }
        return true;
    }

    boolean isDone() {
        return making != null && making.isDone();
    }

    /** Waits for it, and makes it on this thread if the worker does not have it. Any failure is a {@link StoreException}. */
    Result take() {
        if (making == null) {
            FutureTask<Result> here = new FutureTask<>(this::make);
            making = here;
            here.run();
        }
        return Archive.await(making);
    }

    void cancel() {
        input.found().cancel(false);
        if (making != null) {
            making.cancel(false);
        }
    }

    private Result make() {
        TileMaker.Made made = maker.make(input, known);
        return new Result(
                made,
                made.polygons() == null
                        ? null
                        : new Tile(input.key(), made.polygons(), made.terrain(), made.interiors()));
    }
}
