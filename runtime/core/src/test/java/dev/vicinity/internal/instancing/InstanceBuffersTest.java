package dev.vicinity.internal.instancing;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.ColorRGBA;
import java.nio.FloatBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InstanceBuffersTest {
    /** A spare may be larger than was asked for, so the matrices and the tints of one batch differ in their room. */
    @Test
    void entriesKeepTheirTintsAsBuffersGrowAndShrinkOnSharedSpares() {
        Random random = new Random(1);
        Spares spares = new Spares(bytes -> {});
        List<InstanceBuffers> batches = Stream.generate(() -> new InstanceBuffers(spares, 1024))
                .limit(4)
                .toList();
        int[] sizes = new int[batches.size()];

        for (int round = 0; round < 2000; round++) {
            int which = random.nextInt(sizes.length);
            int size = random.nextInt(20) == 0 ? 1 : Math.max(1, sizes[which] + random.nextInt(-2, 6));
            InstanceBuffers buffers = batches.get(which);
            buffers.resize(size);
            for (int entry = sizes[which]; entry < size; entry++) {
                buffers.putTint(entry, 1, new ColorRGBA(entry, 0, 0, 1));
            }
            sizes[which] = size;

            FloatBuffer tints = (FloatBuffer) buffers.forDrawing(true)[1].getData();
            assertThat(tints.limit()).isEqualTo(size * InstanceBuffers.FLOATS_PER_TINT);
            assertThat(IntStream.range(0, size))
                    .allMatch(entry -> tints.get(entry * InstanceBuffers.FLOATS_PER_TINT) == (float) entry);
        }
        batches.forEach(InstanceBuffers::free);
        spares.free();
    }
}
