package dev.vicinity.living;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.audio.AudioContext;
import com.jme3.renderer.Camera;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Listens to what OpenAL mixes. */
class VoicesTest extends InALivingWorld {
    private static final double FRAME = 0.05;

    @AutoClose
    private final Loopback device = new Loopback();

    @BeforeEach
    void writeATone() throws IOException {
        Files.write(folder.resolve("tone.wav"), Waves.tone(1));
    }

    @AfterEach
    void noVoiceIsLeftOver() {
        assertThat(world.errorCount()).isZero();
        world.close();
        if (AudioContext.getAudioRenderer() != null) {
            assertThat(device.voices()).isEmpty();
            assertThat(device.buffers()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "8, false, false",
        "16, false, false",
        "24, false, true",
        "32, false, false",
        "32, true, false",
        "32, true, true"
    })
    void eachKindOfWavSoundsAsItsTone(int bits, boolean floating, boolean extensible) throws IOException {
        Files.write(folder.resolve("kind.wav"), Waves.tone(1, 2, bits, floating, extensible));
        spawn(0, Table.of("file", "kind.wav", "radius", 0));
        assertThat(Waves.level(hear()[0], 440)).isCloseTo(0.5, within(0.02));
    }

    @Test
    void aStereoOggKeepsItsSidesWhenItIsEverywhereAndEndsOnItsLastSample() throws IOException {
        Files.write(folder.resolve("stereo.ogg"), Waves.ogg("stereo.ogg"));
        Component sound =
                spawn(9000, Table.of("file", "stereo.ogg", "radius", 0)).component("Sound");
        float[][] sides = hear();
        assertThat(Waves.level(sides[0], 440)).isCloseTo(0.5, within(0.05));
        assertThat(Waves.level(sides[1], 660)).isCloseTo(0.5, within(0.05));
        assertThat(Waves.level(sides[1], 440)).isLessThan(0.02);
        world.step(0.4999 - sound.number("time"));
        assertThat(sound.get("playing")).isEqualTo(true);
        world.step(0.0002);
        assertThat(sound.get("playing")).isEqualTo(false);
    }

    @Test
    void itComesFromItsSideFadesToItsRadiusAndTakesAPitch() {
        Entity bell = spawn(10, Table.of("file", "tone.wav", "loop", true));
        float[][] near = hear();
        // The listener faces +Z, and so has +X on the left.
        assertThat(Waves.level(near[0], 440)).isGreaterThan(3 * Waves.level(near[1], 440));
        bell.setPosition(20, 0, 0);
        bell.component("Sound").set("pitch", 2);
        assertThat(Waves.level(hear()[0], 880) / Waves.level(near[0], 440)).isCloseTo(0.25, within(0.02));
        bell.setPosition(31, 0, 0);
        hear();
        assertThat(device.voices()).isEmpty();
    }

    @Test
    void theNearestGetTheVoicesAndGiveThemUpWithTheirCell() {
        Table loop = Table.of("file", "tone.wav", "loop", true, "radius", 200);
        world.streaming()
                .add(IntStream.range(0, 100)
                        .mapToObj(i ->
                                EntityRecord.named("bell").at(100 - i, 0, 0).withComponent("Sound", loop))
                        .toList());
        visit(0);
        hear();
        assertThat(device.voices()).hasSize(32).allMatch(x -> x <= 32);
        assertThat(device.buffers()).isEqualTo(1);
        visit(101);
        hear();
        assertThat(device.voices()).hasSize(32).allMatch(x -> x > 68);
        visit(5000);
        assertThat(device.voices()).isEmpty();
        assertThat(device.buffers()).isZero();
        world.origin().moveTo(new Vector3d(512, 0, 0));
        visit(0);
        hear();
        assertThat(device.voices()).hasSize(32).allMatch(x -> x <= 32 - 512);
    }

    @Test
    void anOriginJumpDoesNotBreakASoundThoughTheCameraFollowsAFrameLate() {
        world.aim(new Camera(16, 9));
        spawn(10, Table.of("file", "tone.wav", "loop", true));
        hear();
        world.origin().moveTo(new Vector3d(512, 0, 0));
        world.step(FRAME);
        assertThat(device.voices()).containsExactly(-502f);
    }

    @Test
    void aOneShotRingsOutWhenTheGameRunsAheadAndIsSilentOnReturn() {
        world.streaming().add(List.of(EntityRecord.named("bell").withComponent("Sound", Table.of("file", "tone.wav"))));
        visit(0);
        world.step(2);
        assertThat(Waves.level(hear()[0], 440)).isGreaterThan(0.2);
        device.mix(1);
        world.step(FRAME);
        assertThat(device.buffers()).isZero();
        visit(5000);
        visit(0);
        hear();
        assertThat(device.voices()).isEmpty();
        world.entities().find("bell").component("Sound").set("playing", true);
        assertThat(Waves.level(hear()[0], 440)).isGreaterThan(0.2);
        world.entities().find("bell").component("Sound").set("playing", false);
        assertThat(device.voices()).isEmpty();
    }

    @Test
    void aVoiceStartsAtTheSoundsTime() {
        spawn(0, Table.of("file", "tone.wav", "time", 0.8));
        world.step(0);
        device.mix(0.15);
        assertThat(device.voices()).hasSize(1);
        device.mix(0.1);
        assertThat(device.voices()).isEmpty();
    }

    @Test
    void theWorldMayOutliveTheRenderer() {
        spawn(0, Table.of("file", "tone.wav", "loop", true));
        hear();
        device.renderer.cleanup();
        world.step(FRAME);
        AudioContext.setAudioRenderer(null);
        world.close();
        assertThat(world.errorCount()).isZero();
    }

    private Entity spawn(double x, Table fields) {
        return world.entities().spawn(EntityRecord.named("bell").at(x, 0, 0).withComponent("Sound", fields));
    }

    /** The second of two frames, since OpenAL eases into a change. */
    private float[][] hear() {
        world.step(FRAME);
        device.mix(FRAME);
        world.step(FRAME);
        return device.mix(FRAME);
    }
}
