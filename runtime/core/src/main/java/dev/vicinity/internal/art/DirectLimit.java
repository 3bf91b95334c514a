package dev.vicinity.internal.art;

import com.jme3.util.BufferUtils;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;

/** The JVM's limit on direct memory, as it bears on jME's buffers. Finding it takes a while, so only large art asks. */
final class DirectLimit {
    /** {@code Long.MAX_VALUE} under an allocator that has no limit. */
    static final long BYTES = findLimit();

    /** What art leaves for all else that needs direct memory, such as instance buffers and terrain. */
    static final long RESERVE = Math.min(BYTES / 8, 16L << 20);

    private static final BufferPoolMXBean POOL = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .filter(pool -> pool.getName().equals("direct"))
            .findFirst()
            .orElseThrow();

    private DirectLimit() {}

    /** What art could still take. Buffers that await the collector count as taken. */
    static long room() {
        return BYTES - RESERVE - POOL.getTotalCapacity();
    }

    private static long findLimit() {
        if (!NativeMemory.isOfTheJvm(BufferUtils.createByteBuffer(1))) {
            return Long.MAX_VALUE;
        }
        HotSpotDiagnosticMXBean options = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        long named = options == null
                ? 0
                : Long.parseLong(options.getVMOption("MaxDirectMemorySize").getValue());
        return named > 0 ? named : Runtime.getRuntime().maxMemory();
    }
}
