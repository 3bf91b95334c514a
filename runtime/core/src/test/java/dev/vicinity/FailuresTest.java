package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Radii;
import dev.vicinity.record.DamagedFileException;
import dev.vicinity.record.IncompatibleFileException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StorageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a Java game can catch, and which threads may call. */
class FailuresTest {
    @TempDir
    private Path folder;

    @AutoClose
    private final Vicinity world = new Vicinity(Rig.ASSETS);

    @AutoClose("shutdownNow")
    private final ExecutorService other = Executors.newSingleThreadExecutor(job -> new Thread(job, "loader"));

    private final Streaming streaming = world.streaming();

    @Test
    void eachFailureOfAFileHasItsType() throws IOException {
        Path file = folder.resolve("town.world");
        Path slot = folder.resolve("slot.save");
        streaming.add(List.of(Rig.rock("rock", 0, 0)));
        streaming.bake(file);
        streaming.save(slot);
        streaming.clear();
        Path cut = Files.write(folder.resolve("cut.world"), Arrays.copyOf(Files.readAllBytes(file), 3000));

        assertThatThrownBy(() -> streaming.open(cut)).isInstanceOf(DamagedFileException.class);
        assertThatThrownBy(() -> streaming.open(slot)).isInstanceOf(DamagedFileException.class);
        assertThatThrownBy(() -> streaming.open(folder.resolve("none"))).isExactlyInstanceOf(InputException.class);
        streaming.open(file);
        assertThatThrownBy(() -> streaming.restore(slot)).isInstanceOf(IncompatibleFileException.class);
        assertThatThrownBy(() -> streaming.save(cut.resolve("under a file"))).isInstanceOf(StorageException.class);
    }

    @Test
    void aCallFromAnotherThreadFailsAndChangesNothing() {
        Entity rock = world.entities().spawn(Rig.rock("rock", 0, 0));
        StreamingPoint source = streaming.addSource(new Vector3d(), Radii.NONE);
        Component model = rock.component("Model");
        world.step(0);
        List<Runnable> calls = List.of(
                () -> world.entities().spawn("stray"),
                rock::destroy,
                () -> model.set("color", "#ff0000"),
                source::remove,
                streaming::flush,
                () -> world.origin().moveTo(new Vector3d(512, 0, 0)),
                () -> world.update(0));
        for (Runnable call : calls) {
            assertThatThrownBy(() -> other.submit(call).get())
                    .hasMessageContaining("the thread \"loader\" does not hold this world");
        }
        assertThat(world.entities().findAll("*")).containsExactly(rock);
    }

    @Test
    void theWorldPassesWithTheFirstFrameAndWhenItIsTakenOver() throws Exception {
        other.submit(() -> world.step(0)).get();
        assertThatThrownBy(streaming::stats).hasMessageContaining("\"loader\" does");

        world.takeOver();
        world.entities().spawn("mine");
        VicinityState unused = new VicinityState(world);
        assertThat(other.submit(() -> world.entities().find("mine")).get()).isNotNull();
    }
}
