package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The "vfs" store on real SQLite and a real thread. */
class WorkingFileTest {
    @TempDir
    private Path folder;

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private static Vicinity worldIn(Path directory) {
        Vicinity world = new Vicinity(Rig.ASSETS);
        world.streaming().configure(new Settings().directory(directory));
        return world;
    }

    private static long addAndLocate(Vicinity world, Store store) {
        long id = world.streaming()
                .add(List.of(Rig.rock("rock", 70, 0)), new Filing().store(store))
                .ids()
                .get(0);
        assertThat(world.streaming().locate(id).key()).isEqualTo("1:0");
        return id;
    }

    @Test
    void theFileOnlyExistsFromTheFirstWriteUntilTheWorldCloses() throws IOException {
        try (Vicinity world = worldIn(folder.resolve("odd ?name=%20#"))) {
            addAndLocate(world, Store.MEMORY);
            world.streaming().clear();
            addAndLocate(world, Store.MEMORY);
            assertThat(files(folder)).isEmpty();
            addAndLocate(world, Store.VFS);
            assertThat(files(folder))
                    .singleElement()
                    .satisfies(file -> assertThat(file).isNotEmptyFile());
        }
        assertThat(files(folder)).isEmpty();
    }

    @Test
    void contentMovesWithTheDirectoryAndAnUnusableOneIsRefused() throws IOException {
        try (Vicinity world = worldIn(folder.resolve("first"))) {
            long id = addAndLocate(world, Store.VFS);
            world.streaming().configure(new Settings().directory(folder.resolve("second")));
            assertThat(files(folder))
                    .singleElement()
                    .satisfies(file -> assertThat(file).hasParentRaw(folder.resolve("second")));

            Path plainFile = Files.createFile(folder.resolve("file"));
            assertThatThrownBy(() -> world.streaming().configure(new Settings().directory(plainFile)))
                    .hasMessageStartingWith("directory: ");
            assertThat(world.streaming().locate(id).key()).isEqualTo("1:0");
        }
    }

    @Test
    void aLogKeepsItsOrderWhenTheDirectoryMoves() {
        try (Vicinity world = worldIn(folder.resolve("first"))) {
            Entity rock = world.entities().byId(addAndLocate(world, Store.VFS));
            world.streaming().add(Collections.nCopies(50, Rig.rock("ballast", 70, 0)), Rig.vfs());
            for (int edit = 1; edit <= 6; edit++) {
                int count = edit;
                world.streaming().edit(rock, it -> it.setAttribute("edits", count));
                world.streaming().configure(new Settings().directory(folder.resolve("move " + edit / 3)));
            }
            Plain.everything(world);
            assertThat(rock.attribute("edits")).isEqualTo(6.0);
        }
    }

    @Test
    void scatteredAddsAndRepeatedChangesComeBack() {
        try (Vicinity world = worldIn(folder)) {
            Streaming streaming = world.streaming();
            Random random = new Random(3);
            for (int call = 0; call < 40; call++) {
                streaming.add(
                        Stream.generate(() -> Rig.rock("rock", random.nextInt(2000), random.nextInt(2000)))
                                .limit(1000)
                                .toList(),
                        Rig.vfs());
            }
            Entity first = world.entities().byId(1);
            for (int visit = 1; visit <= 200; visit++) {
                int count = visit;
                streaming.edit(first, rock -> rock.setAttribute("edits", count));
            }
            streaming.configure(new Settings().cellSize(100));
            streaming.addSource(new Vector3d(), new Radii(5000.0, null));
            streaming.flush();
            assertThat(world.entities().findAll("rock")).hasSize(40_000);
            assertThat(first.attribute("edits")).isEqualTo(200.0);
        }
    }
}
