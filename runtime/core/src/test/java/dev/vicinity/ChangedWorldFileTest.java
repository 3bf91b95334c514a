package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A world file that something else writes to while it is open. Cell 0:0 stands, and 30:0 is yet to be read. */
class ChangedWorldFileTest {
    private static final int FAR = 30 * Plain.CELL;

    @AutoClose
    private final Rig rig = new Rig();

    private Path world;
    private Path patched;
    private StreamingPoint source;

    @BeforeEach
    void open(@TempDir Path folder) {
        world = bake(folder.resolve("game.world"), "old");
        patched = bake(folder.resolve("patched.world"), "new");
        rig.streaming.open(world);
        source = rig.source(0, 0);
        rig.streaming.flush();
    }

    private Path bake(Path file, String name) {
        rig.streaming.add(IntStream.range(0, 40 * 50)
                .mapToObj(i -> Rig.rock(name, i / 50 * Plain.CELL + Math.sqrt(i % 50), Math.sqrt(i)))
                .toList());
        rig.streaming.bake(file);
        rig.streaming.clear();
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"whole", "with its old time", "all but its end", "cut off"})
    void cellsFailOnceAnotherWorldIsCopiedOverIt(String how) throws IOException {
        byte[] original = Files.readAllBytes(world);
        byte[] other = Files.readAllBytes(patched);
        FileTime time = Files.getLastModifiedTime(world);
        rig.entities.findAll("old").get(0).setName("mined");
        switch (how) {
            case "cut off" -> Files.write(world, Arrays.copyOf(other, 2048));
            case "all but its end" -> {
                try (FileChannel file = FileChannel.open(world, StandardOpenOption.WRITE)) {
                    int kept = 16 * 1024;
                    file.write(ByteBuffer.wrap(other, kept, other.length - kept - 4096), kept);
                }
            }
            default -> Files.write(world, other);
        }
        if (how.equals("with its old time")) {
            Files.setLastModifiedTime(world, time);
        }
        rig.visit(source, FAR, 0);
        assertThat(rig.count("new")).isZero();
        assertThat(rig.messages())
                .isNotEmpty()
                .allSatisfy(message -> assertThat(message).contains("\"game.world\" has changed since it was opened"));
        assertThatThrownBy(() -> rig.streaming.bake(patched)).hasMessageContaining("has changed");
        Path save = world.resolveSibling("slot.save");
        rig.streaming.save(save);

        Files.write(world, original);
        rig.world.step(60);
        rig.streaming.flush();
        assertThat(rig.streaming.stats().failed()).isZero();
        assertThat(rig.streaming.isReady(new Vector3d(FAR, 0, 0), 10)).isTrue();
        rig.streaming.restore(save);
        rig.visit(source, 0, 0);
        assertThat(rig.count("mined")).isOne();
    }

    @Test
    void aCellOfAPageThatWasReadBeforeIsNotTakenFromTheOtherWorld() throws IOException {
        Files.write(world, Files.readAllBytes(patched));
        rig.visit(source, Plain.CELL, 0);
        assertThat(rig.count("new")).isZero();
        assertThat(rig.messages())
                .isNotEmpty()
                .allSatisfy(message -> assertThat(message).contains("has changed since it was opened"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"touched", "copied over itself", "renamed over", "deleted"})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it neither replaces nor deletes an open file")
    void theWorldThatWasOpenedPlaysOnWhileItsContentIsThere(String how) throws IOException {
        switch (how) {
            case "touched" -> Files.setLastModifiedTime(world, FileTime.fromMillis(0));
            case "copied over itself" -> Files.write(world, Files.readAllBytes(world));
            case "renamed over" -> Files.move(patched, world, StandardCopyOption.ATOMIC_MOVE);
            default -> Files.delete(world);
        }
        rig.visit(source, FAR, 0);
        assertThat(rig.count("old")).isPositive();
        assertThat(rig.count("new")).isZero();
        assertThat(rig.messages()).isEmpty();
    }
}
