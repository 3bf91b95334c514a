package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveAsideTest {
    @TempDir
    Path folder;

    @Test
    void aSaveHoldsTheMomentAtWhichItWasTaken() {
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            long far = world.streaming()
                    .add(List.of(Rig.rock("far", 5000, 0), Rig.rock("near", 0, 0)), Rig.vfs())
                    .ids()
                    .get(0);
            world.streaming().addSource(new Vector3d(0, 0, 0), Radii.NONE);
            world.streaming().flush();
            world.entities().find("near").setAttribute("hits", 1);

            CompletableFuture<Boolean> diskIsFree = new CompletableFuture<>();
            var unused = world.kernel.archive.submit(shelves -> diskIsFree.join());
            Future<?> written =
                    world.kernel.files.saver.saveAside(folder.resolve("slot"), Table.of("day", 1), List.of());

            assertThat(written).isNotDone();
            diskIsFree.complete(true);
            world.entities().find("near").setAttribute("hits", 2);
            world.streaming().remove(far);
            world.streaming().add(List.of(Rig.rock("late", 5000, 0)), Rig.vfs());

            assertThat(world.streaming().restore(folder.resolve("slot"))).isEqualTo(Table.of("day", 1));
            world.streaming().addSource(new Vector3d(5000, 0, 0), Radii.NONE);
            world.streaming().flush();
            assertThat(List.of(
                            world.entities().findAll("far").size(),
                            world.entities().findAll("late").size()))
                    .containsExactly(1, 0);
            assertThat(world.entities().find("near").attribute("hits")).isEqualTo(1.0);
        }
    }

    @Test
    void closingWaitsForTheLastSave() {
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            for (int day = 1; day <= 3; day++) {
                var unused =
                        world.kernel.files.saver.saveAside(folder.resolve("slot"), Table.of("day", day), List.of());
            }
        }
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            assertThat(world.streaming().restore(folder.resolve("slot"))).isEqualTo(Table.of("day", 3));
        }
    }

    @Test
    void aFailureIsItsOwnAndHoldsUpNoOtherSave() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            Future<?> refused = world.kernel.files.saver.saveAside(notes, null, List.of());
            world.streaming().save(folder.resolve("slot"), new SaveOptions());
            assertThatThrownBy(refused::get).hasMessageContaining("notes.txt");
        }
        assertThat(notes).hasContent("mine");
        assertThat(folder.resolve("slot")).exists();
    }
}
