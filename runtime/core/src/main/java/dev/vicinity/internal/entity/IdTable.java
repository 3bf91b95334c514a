package dev.vicinity.internal.entity;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Entities by id. A cell's ids are mostly consecutive, so they are kept in short runs and most need no hashing. */
final class IdTable {
    private static final int RUN_BITS = 4;
    private static final int LAST = (1 << RUN_BITS) - 1;

    private static final class Run {
        final @Nullable LiveEntity[] entities = new LiveEntity[LAST + 1];
        int count;
    }

    private final Long2ObjectOpenHashMap<Run> runs = new Long2ObjectOpenHashMap<>();
    private long latestKey = -1;
    private @Nullable Run latest;

    @Nullable
    LiveEntity get(long id) {
        Run run = run(id);
        return run == null ? null : run.entities[(int) id & LAST];
    }

    void put(LiveEntity entity) {
        Run run = run(entity.id);
        if (run == null) {
            run = new Run();
            runs.put(latestKey, run);
            latest = run;
        }
        run.count += run.entities[(int) entity.id & LAST] == null ? 1 : 0;
        run.entities[(int) entity.id & LAST] = entity;
    }

    void remove(LiveEntity entity) {
        Run run = run(entity.id);
        if (run != null && run.entities[(int) entity.id & LAST] == entity) {
            run.entities[(int) entity.id & LAST] = null;
            if (--run.count == 0) {
                runs.remove(latestKey);
                latest = null;
            }
        }
    }

    /** In no order. */
    Stream<LiveEntity> stream() {
        return runs.values().stream()
                .flatMap(run -> Arrays.stream(run.entities))
                .filter(Objects::nonNull);
    }

    private @Nullable Run run(long id) {
        if (id >> RUN_BITS != latestKey) {
            latestKey = id >> RUN_BITS;
            latest = runs.get(latestKey);
        }
        return latest;
    }
}
