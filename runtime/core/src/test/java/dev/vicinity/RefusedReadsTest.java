package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Settings;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads that the memory limit has broken off go on once there is room, in whatever order their cells wait. */
class RefusedReadsTest {
    @ParameterizedTest
    @CsvSource({"1, true", "-1, true", "1, false", "-1, false"})
    void twoThatWaitForTheSameModelNeedRoomForItOnlyOnce(int firstCell, boolean flushes) {
        try (Rig rig = new Rig(Town.ASSETS)) {
            rig.draw();
            rig.streaming.configure(new Settings().memoryLimit(2 * Town.TEXTURE_BYTES));
            rig.visit(rig.source(32, 32), 32, 32);
            rig.streaming.add(List.of(Town.in(firstCell, 0, "palace.glb")));
            rig.streaming.add(List.of(Town.in(-firstCell, 0, "palace.glb")));
            frame(rig);
            assertThat(rig.count("palace*")).isZero();

            rig.streaming.configure(new Settings().memoryLimit(6 * Town.TEXTURE_BYTES));
            if (flushes) {
                rig.streaming.flush();
            }
            for (int frame = 0; frame < 10 && !flushes; frame++) {
                frame(rig);
            }
            assertThat(rig.count("palace*")).isEqualTo(2);
        }
    }

    private static void frame(Rig rig) {
        rig.world.update(0.02);
        rig.worker.run(100);
    }
}
