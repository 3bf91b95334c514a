package dev.vicinity.living;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.audio.AudioData.DataType;
import com.jme3.audio.AudioNode;
import com.jme3.audio.AudioSource.Status;
import com.jme3.math.Vector3f;
import dev.vicinity.option.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A game's own {@code AudioNode}s, heard through the real renderer. */
class CapturedSoundsTest extends InALivingWorld {
    private static final int RATE = 44_100;
    private static final int SECONDS = 9;

    @AutoClose
    private final Loopback device = new Loopback();

    /** In its nth second, counted from 1, the scale has a tone of n times 300 Hz. */
    @BeforeEach
    void writeAScale() throws IOException {
        int bytes = 2 * RATE * SECONDS;
        ByteBuffer wav = ByteBuffer.allocate(44 + bytes).order(ByteOrder.LITTLE_ENDIAN);
        wav.put("RIFF....WAVEfmt ".getBytes(StandardCharsets.US_ASCII)).putInt(4, 36 + bytes);
        wav.putInt(16).putShort((short) 1).putShort((short) 1).putInt(RATE).putInt(2 * RATE);
        wav.putShort((short) 2).putShort((short) 16);
        wav.put("data".getBytes(StandardCharsets.US_ASCII)).putInt(bytes);
        for (int i = 0; i < RATE * SECONDS; i++) {
            int hertz = 300 * (1 + i / RATE);
            wav.putShort((short) (16_000 * Math.sin(2 * Math.PI * hertz * i / RATE)));
        }
        Files.write(folder.resolve("scale.wav"), wav.array());
    }

    @AfterEach
    void noVoiceIsLeftOver() {
        assertThat(world.errorCount()).isZero();
        world.close();
        assertThat(device.voices()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aLoopResumesWhereItWasThroughAVisitAndASave(DataType type) throws IOException {
        loop(type).play();
        world.streaming().bake(folder.resolve("a.world"));
        reopen("a.world");
        world.streaming().save(folder.resolve("empty.save"));
        device.mix(1.5);
        for (int second = 2; second <= 4; second++) {
            visit(9000);
            assertThat(device.voices()).isEmpty();
            visit(0);
            world.step(0);
            checkItPlaysSecond(second);
            device.mix(0.9);
        }
        world.streaming().save(folder.resolve("a.save"));
        assertThat(Files.size(folder.resolve("a.save"))).isEqualTo(Files.size(folder.resolve("empty.save")));

        reopen("a.world");
        checkItPlaysSecond(1);
        world.streaming().restore(folder.resolve("a.save"));
        visit(0);
        world.step(0);
        assertThat(node().getPlaybackTime()).isCloseTo(4.5f, within(0.05f));
        checkItPlaysSecond(5);
        visit(9000);
        assertThat(device.buffers()).isEqualTo(type == DataType.Buffer ? 1 : 0);
    }

    @Test
    void theGamesOwnOffsetIsKept() {
        AudioNode hum = loop(DataType.Buffer);
        hum.setTimeOffset(2);
        hum.play();
        device.mix(1.5);
        visit(9000);
        visit(0);
        checkItPlaysSecond(4);
        node().stop();
        node().play();
        checkItPlaysSecond(3);
    }

    @ParameterizedTest
    @EnumSource
    void oneThatWasPausedOrStoppedStaysSo(DataType type) {
        AudioNode hum = loop(type);
        hum.play();
        device.mix(1.5);
        hum.pause();
        visit(9000);
        world.streaming().bake(folder.resolve("a.world"));
        reopen("a.world");
        assertThat(node().getStatus()).isEqualTo(Status.Paused);
        assertThat(device.mix(0.1)[0]).containsOnly(new float[] {0}, within(1e-3f));
        node().play();
        checkItPlaysSecond(2);

        node().stop();
        visit(9000);
        visit(0);
        assertThat(node().getStatus()).isEqualTo(Status.Stopped);
        assertThat(device.voices()).isEmpty();
    }

    @Test
    void aLoopIsSilentWhileItsEntityIsOnlyLoaded() {
        world.streaming().configure(new Settings().loadRadius(300).activateRadius(50));
        loop(DataType.Buffer).play();
        device.mix(1.5);
        visit(200);
        assertThat(device.voices()).isEmpty();
        device.mix(1);
        visit(0);
        checkItPlaysSecond(2);

        visit(200);
        visit(9000);
        visit(200);
        assertThat(device.voices()).isEmpty();
        visit(0);
        checkItPlaysSecond(2);
    }

    @Test
    void aJumpMovesTheVoiceAndIsNoSpeed() {
        AudioNode hum = loop(DataType.Buffer);
        hum.setVelocityFromTranslation(true);
        hum.play();
        hum.updateLogicalState(0.1f);
        hum.move(1, 0, 0);
        world.step(0.1);
        world.origin().moveTo(new Vector3d(512, 0, 0));
        world.step(0.1);
        assertThat(device.voices()).containsExactly(-511f);
        assertThat(hum.getVelocity()).isEqualTo(Vector3f.ZERO);
    }

    private AudioNode loop(DataType type) {
        AudioNode hum = new AudioNode(assets, "scale.wav", type);
        hum.setName("hum");
        hum.setLooping(true);
        world.streaming().capture(hum);
        visit(0);
        return hum;
    }

    private AudioNode node() {
        return (AudioNode) world.entities().find("hum").spatial();
    }

    private void checkItPlaysSecond(int second) {
        assertThat(Waves.level(device.mix(0.1)[0], 300 * second))
                .as("the tone of second %d", second)
                .isGreaterThan(0.1);
    }
}
