package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Vector3f;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL15;

/** What the graphics card holds follows what stands. */
@Tag("window")
class ArtOnTheCardTest {
    private static final int HIGHEST_NAME = 50_000;

    @Test
    void aFlightLeavesNothingBehindAndWhatReturnsIsDrawnAgain() {
        try (Rig rig = new Rig();
                Screen screen = new Screen(rig.world, Rig.ASSETS)) {
            rig.streaming.configure(new Settings().artCache(0));
            for (int i = 0; i < 12; i++) {
                rig.streaming.add(
                        List.of(EntityRecord.named("it").at(1000 * i, 0, 0).withModel("kit/" + i + ".glb")));
            }
            StreamingPoint source = rig.source(0, 0);
            Picture first = visit(screen, source, 0);
            long textures = alive(GL11::glIsTexture);
            long buffers = alive(GL15::glIsBuffer);

            for (int i = 11; i > 0; i--) {
                Picture.Pixel middle = visit(screen, source, i).at(1000 * i, 0, 0);
                assertThat(middle.r() > middle.b())
                        .as("whether model %d is orange", i)
                        .isEqualTo(i % 2 == 0);
            }

            assertThat(visit(screen, source, 0).differences(first, 0)).isZero();
            assertThat(alive(GL11::glIsTexture)).isLessThanOrEqualTo(textures);
            assertThat(alive(GL15::glIsBuffer))
                    .as("with one spare for instances")
                    .isLessThanOrEqualTo(buffers + 1);
        }
    }

    private static Picture visit(Screen screen, StreamingPoint source, int stop) {
        source.setPosition(new Vector3d(1000 * stop, 0, 0));
        return screen.look(new Vector3f(1000 * stop, 0, 3), new Vector3f(1000 * stop, 0, 0))
                .shoot();
    }

    private static long alive(IntPredicate exists) {
        return IntStream.rangeClosed(1, HIGHEST_NAME).filter(exists).count();
    }
}
