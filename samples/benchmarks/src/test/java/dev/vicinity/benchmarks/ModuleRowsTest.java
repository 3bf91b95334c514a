package dev.vicinity.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes about half of the rows off {@link BenchmarkTest}, so that the two can run side by side. */
@Tag("slow")
class ModuleRowsTest {
    private static final List<Row> IN_THIS_JVM = List.of(
            Row.TILE,
            Row.JOURNEY,
            Row.JUMP,
            Row.NATIVE,
            Row.REST,
            Row.NAVFLIGHT,
            Row.NAVMEMORY,
            Row.NAVPATH,
            Row.NAVSTORED,
            Row.EDITINDEX,
            Row.EDITOPEN,
            Row.EDITSAVE,
            Row.EDITFIND,
            Row.EDITDRAG,
            Row.SERVER,
            Row.SPREAD,
            Row.JOIN,
            Row.WALK,
            Row.CHECKPOINT);

    /** These mostly wait, for a lease to run out, so they run in JVMs of their own beside the others. */
    private static final List<Row> ON_A_DATABASE = List.of(Row.HANDOVER, Row.TAKEOVER, Row.DATABASE);

    static boolean has(Row row) {
        return IN_THIS_JVM.contains(row) || ON_A_DATABASE.contains(row);
    }

    @Test
    void eachRowIsMeasured(@TempDir Path folder, @TempDir Path shards) throws Exception {
        FutureTask<Boolean> aside = new FutureTask<>(() -> {
            BenchmarkTest.assertMeasured(new ProbeRunner(BenchmarkTest.TINY, shards, true, null, null), ON_A_DATABASE);
            return true;
        });
        new Thread(aside).start();
        BenchmarkTest.assertMeasured(new ProbeRunner(BenchmarkTest.TINY, folder, false, null, null), IN_THIS_JVM);
        aside.get();
    }
}
