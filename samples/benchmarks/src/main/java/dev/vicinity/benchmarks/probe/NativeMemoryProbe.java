package dev.vicinity.benchmarks.probe;

import dev.vicinity.benchmarks.content.Hills;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.VicinityWay;
import java.io.IOException;

/** Whether memory outside the heap levels off. Nothing here asks for a collection. */
final class NativeMemoryProbe {
    private static final double METRES_PER_FRAME = 5;

    /** In the small land, wide enough for the origin to jump. */
    private static final double SHARE_OF_HALF_WIDTH = 0.35;

    private NativeMemoryProbe() {}

    /** The peaks in the second and in the last quarter of the laps, since memory falls with each collection. */
    static Figures nativeMemory(Job job) throws IOException {
        int laps = job.scale().laps();
        double radius = SHARE_OF_HALF_WIDTH * job.land().halfWidth();
        long[] outside = {Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE};
        long[] direct = new long[4];
        try (VicinityWay way = new VicinityWay(VicinityWay.emptyWorld(), Flight.LOAD_RADIUS)) {
            Hills.raise(way.world(), Hills.WIDE);
            Hills.furnish(way.world(), job.land(), prop -> prop == 0 ? Hills.BODY : prop <= 5 ? Hills.MESH : Hills.BOX);
            way.world().origin().followFirstSource();
            for (int lap = 0; lap < laps; lap++) {
                for (int frame = 0; frame * METRES_PER_FRAME < 2 * Math.PI * radius; frame++) {
                    double angle = frame * METRES_PER_FRAME / radius;
                    way.step(radius * Math.cos(angle), radius * Math.sin(angle));
                }
                int quarter = 4 * lap / laps;
                outside[quarter] = Math.max(outside[quarter], Meters.outsideTheHeap());
                direct[quarter] = Math.max(direct[quarter], Meters.direct());
            }
        }
        return new Figures()
                .put("earlyNative", (double) outside[1])
                .put("lateNative", (double) outside[3])
                .put("earlyDirect", (double) direct[1])
                .put("lateDirect", (double) direct[3]);
    }
}
