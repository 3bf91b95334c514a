package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoundIT {
    private static final String DISPLAY = System.getenv("DISPLAY");

    @TempDir
    Path folder;

    @BeforeEach
    void needsADisplay() {
        assumeTrue(DISPLAY != null && !DISPLAY.isEmpty(), "DISPLAY is not set; xvfb-run gives one");
    }

    @Test
    void aFireFarFromTheOriginIsHeardOnItsSideOfTheCameraUntilItsCellLeaves() throws Exception {
        Path recording = folder.resolve("out.wav");
        play("drivers=wave\nsample-type=int16\nchannels=stereo\n[wave]\nfile=" + recording);

        ShortBuffer samples = ByteBuffer.wrap(Files.readAllBytes(recording))
                .position(100)
                .slice()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asShortBuffer();
        int[] peaks = new int[2];
        int lastLoud = 0;
        for (int i = 0; i < samples.limit(); i++) {
            peaks[i % 2] = Math.max(peaks[i % 2], Math.abs(samples.get(i)));
            // The mixer's dither is not quite silent.
            lastLoud = Math.abs(samples.get(i)) > 4 ? i : lastLoud;
        }
        assertThat(peaks[0]).isGreaterThan(1000).isGreaterThan(3 * peaks[1]);
        assertThat(samples.limit() - lastLoud).as("silent samples at the end").isGreaterThan(20_000);
    }

    @Test
    void withNoDeviceTheGameRunsAndSaysNothing() throws Exception {
        play("drivers=alsa\n[alsa]\ndevice=no-such-card");
    }

    private void play(String settings) throws Exception {
        Files.writeString(folder.resolve(Command.AUDIO_SETTINGS), "[general]\n" + settings + "\n");
        Files.writeString(folder.resolve("level.lua"), Command.STREAMING + """
                local player = entity.find("Player")
                player.position = { x = 9000 }
                player.component.add("StreamingSource")
                streaming.add({ { position = { 9003, 1.7, 0 },
                    components = { Sound = { file = "@builtin::sounds.fire", loop = true } } } })
                streaming.flush()
                component.define("Walk", { update = function()
                    if engine.time() > 2 then engine.quit() elseif engine.time() > 1 then player.position = { x = 0 } end
                end })
                player.component.add("Walk")
                """);
        Command.Result result = new Command(folder, DISPLAY, "run", "level.lua").finish();
        assertThat(result.err()).isEmpty();
        assertThat(result.status()).isZero();
    }
}
