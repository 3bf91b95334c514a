package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Groups that need each other, while the memory limit has no room for a further proxy. */
class NeedsUnderALimitTest {
    @ParameterizedTest
    @CsvSource({"1, 2", "2, 1"})
    void aTargetThatWaitsForItsHolderDoesNotKeepTheHoldersProxyOut(int holderCell, int targetCell) {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity gate = add(rig, Town.in(targetCell, 0, "house-gate.glb"));
            Entity lever = add(
                    rig,
                    Town.in(holderCell, 0, "house-lever.glb")
                            .withComponent("Needs", Table.of("targets", List.of(gate))));
            rig.draw();
            rig.visit(rig.source(32, 32), 32, 32);
            rig.streaming.setProxy(holderCell + ":0", List.of(Town.in(holderCell, 0, "palace.glb")));
            assertThat(List.of(gate.exists(), lever.exists())).containsOnly(true);

            rig.streaming.configure(new Settings().memoryLimit(1000));
            rig.streaming.flush();
            assertThat(List.of(gate.exists(), lever.exists())).containsOnly(false);
            assertThat(rig.streaming.stats().proxiesResident()).isOne();
        }
    }

    @Test
    void noRoomIsKeptForTheProxyThatATargetsCellShowsAlready() {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity gate = add(rig, Town.in(5, 0, "house-gate.glb"));
            Entity lever = add(
                    rig, Town.in(1, 0, "house-lever.glb").withComponent("Needs", Table.of("targets", List.of(gate))));
            add(rig, Town.in(5, 0, "house-wall.glb"));
            rig.streaming.setProxy("5:0", List.of(Town.in(5, 0, "palace.glb")));
            rig.draw();
            rig.visit(rig.source(32, 32), 32, 32);
            long used = rig.streaming.stats().bytesArt() + rig.streaming.stats().bytesResident();

            rig.streaming.configure(new Settings().memoryLimit(used + Town.TEXTURE_BYTES));
            rig.streaming.flush();
            assertThat(List.of(gate.exists(), lever.exists())).containsOnly(true);
            assertThat(rig.streaming.stats().released()).isZero();
        }
    }

    private static Entity add(Rig rig, EntityRecord record) {
        return rig.entities.byId(rig.streaming.add(List.of(record)).ids().get(0));
    }
}
