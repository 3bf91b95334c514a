package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveAsideTest {
    @TempDir
    Path folder;

    @Test
    void aSaveHoldsTheMomentAtWhichItWasTaken() {
        try (Rig rig = new Rig()) {
            long far = rig.streaming
                    .add(List.of(Rig.rock("far", 5000, 0), Rig.rock("near", 0, 0)), Rig.vfs())
                    .ids()
                    .get(0);
            rig.source(0, 0);
            rig.streaming.flush();
            rig.entities.find("near").setAttribute("hits", 1);

            Future<?> written = rig.world.kernel.saver.saveAside(folder.resolve("slot"), Table.of("day", 1), List.of());
            // The store's worker has not run, so nothing has waited for it.
            assertThat(written).isNotDone();
            rig.entities.find("near").setAttribute("hits", 2);
            rig.streaming.remove(far);
            rig.streaming.add(List.of(Rig.rock("late", 5000, 0)), Rig.vfs());

            assertThat(rig.streaming.restore(folder.resolve("slot"))).isEqualTo(Table.of("day", 1));
            rig.source(5000, 0);
            rig.streaming.flush();
            assertThat(List.of(rig.count("far"), rig.count("late"))).containsExactly(1, 0);
            assertThat(rig.entities.find("near").attribute("hits")).isEqualTo(1.0);
        }
    }

    @Test
    void closingWaitsForTheLastSave() {
        try (Rig rig = new Rig()) {
            for (int day = 1; day <= 3; day++) {
                var unused = rig.world.kernel.saver.saveAside(folder.resolve("slot"), Table.of("day", day), List.of());
            }
        }
        try (Rig rig = new Rig()) {
            assertThat(rig.streaming.restore(folder.resolve("slot"))).isEqualTo(Table.of("day", 3));
        }
    }

    @Test
    void aFailureIsItsOwnAndHoldsUpNoOtherSave() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        try (Rig rig = new Rig()) {
            Future<?> refused = rig.world.kernel.saver.saveAside(notes, null, List.of());
            rig.streaming.save(folder.resolve("slot"), new SaveOptions());
            assertThatThrownBy(refused::get).hasMessageContaining("notes.txt");
        }
        assertThat(notes).hasContent("mine");
        assertThat(folder.resolve("slot")).exists();
    }
}
