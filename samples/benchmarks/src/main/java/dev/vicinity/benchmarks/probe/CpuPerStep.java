package dev.vicinity.benchmarks.probe;

import java.util.List;
import java.util.function.LongSupplier;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Gives JMH the CPU time of all threads. Its own figure is by the clock, and so counts waits for a busy core. */
public final class CpuPerStep implements InternalProfiler {
    static final String LABEL = "cpu";

    private LongSupplier cpu = Meters.cpuFromNow();

    @Override
    public String getDescription() {
        return "CPU time of all threads";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        cpu = Meters.cpuFromNow();
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        double nanos = (double) cpu.getAsLong();
        return List.of(
                new ScalarResult(LABEL, nanos / result.getMetadata().getAllOps(), "ns/op", AggregationPolicy.AVG));
    }
}
