package dev.vicinity.benchmarks.network;

import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What a database does from now on, by its own statistics and by its processes' CPU. */
final class DatabaseMeter {
    private static final List<String> COUNTS = List.of("transactions", "rowsRead", "rowsWritten", "logBytes");

    private final TemporaryPostgres postgres;
    private final String name;
    private final ProcessHandle postmaster;
    private final double[] counts;
    private final long cpu;
    private final long began;

    DatabaseMeter(TemporaryPostgres postgres, String url) {
        this.postgres = postgres;
        name = url.substring(url.lastIndexOf('/') + 1);
        postmaster = ProcessHandle.of(Long.parseLong(
                        postgres.administer("SELECT split_part(pg_read_file('postmaster.pid'), E'\\n', 1)")))
                .orElseThrow();
        counts = counts();
        cpu = cpu();
        began = System.nanoTime();
    }

    /** Each count is for one second and one server. "cores" is the CPU that the database used for all of them. */
    Figures read(int servers) {
        double nanos = (double) (System.nanoTime() - began);
        Figures figures = new Figures().put("servers", servers).put("cores", (double) (cpu() - cpu) / nanos);
        double[] now = counts();
        for (int i = 0; i < COUNTS.size(); i++) {
            figures.put(COUNTS.get(i), (now[i] - counts[i]) / nanos * 1e9 / servers);
        }
        return figures.put("connections", now[COUNTS.size()] / servers);
    }

    private double[] counts() {
        return Stream.of(postgres.administer(
                                "SELECT xact_commit + xact_rollback, tup_returned, tup_inserted + tup_updated + tup_deleted,"
                                        + " pg_current_wal_lsn() - '0/0', numbackends FROM pg_stat_database WHERE datname = '"
                                        + name + "'")
                        .split("\\|", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    private long cpu() {
        return postmaster
                .children()
                .mapToLong(process ->
                        process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos())
                .sum();
    }
}
