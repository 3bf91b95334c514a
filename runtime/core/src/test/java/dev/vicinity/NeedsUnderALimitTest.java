package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.Finding;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Groups that need each other, while the memory limit is short of room. */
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

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHolderIsCutIfItsTargetHasNoRoomAndReturnsWhenItHas(boolean isContentHeavy) {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity gate = add(rig, isContentHeavy ? bulky(9) : Town.in(9, 0, "palace.glb"));
            Entity near = add(rig, Town.in(1, 0, "house-near.glb"));
            Entity lever = add(rig, needing(Town.in(2, 0, "house-lever.glb"), gate));
            limitTo(rig, 4);

            settleUnderTheLimit(rig);

            assertThat(List.of(near.exists(), lever.exists(), gate.exists())).containsExactly(true, false, false);
            assertThat(rig.streaming.explain(lever.id()).reason()).isEqualTo("memory");
            assertThat(rig.streaming.stats().released()).isZero();

            rig.streaming.configure(new Settings().memoryLimit(20 * Town.TEXTURE_BYTES));
            settleUnderTheLimit(rig);
            assertThat(List.of(near.exists(), lever.exists(), gate.exists())).containsOnly(true);
        }
    }

    @Test
    void cellsBehindTheHolderGiveWayToAChainOfTargets() {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity far = add(rig, Town.in(2, 0, "palace-far.glb"));
            Entity lever = add(rig, Town.in(1, 0, "house-lever.glb"));
            Entity gate = add(rig, Town.in(9, 0, "palace-gate.glb"));
            Entity rope = add(rig, needing(Rig.rock("rope", 900, 0), gate));
            limitTo(rig, 7);
            settleUnderTheLimit(rig);
            assertThat(far.exists()).isTrue();

            lever.addComponent("Needs", Table.of("targets", List.of(rope)));
            settleUnderTheLimit(rig);

            assertThat(List.of(lever.exists(), gate.exists(), far.exists())).containsExactly(true, true, false);
        }
    }

    @Test
    void theCellOfASourceGetsItsTargetsWhateverTheLimit() {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity gate = add(rig, Town.in(9, 0, "palace.glb"));
            Entity lever = add(rig, needing(Town.in(0, 0, "house-lever.glb"), gate));
            limitTo(rig, 2);

            rig.streaming.flush();

            assertThat(List.of(lever.exists(), gate.exists())).containsOnly(true);
            assertThat(rig.streaming.diagnose()).extracting(Finding::code).contains("memory-overrun");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theTargetOfAHolderThatCannotGoWaitsAndSaysWhy(boolean isSpawned) {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity gate = add(rig, Town.in(9, 0, "palace.glb"));
            Entity near = add(rig, Town.in(1, 0, "house-near.glb"));
            limitTo(rig, 3);
            settleUnderTheLimit(rig);
            Entity holder = isSpawned ? rig.entities.spawn(EntityRecord.named("lever")) : near;
            rig.streaming.configure(new Settings().unloading(isSpawned));

            holder.addComponent("Needs", Table.of("targets", List.of(gate)));
            settleUnderTheLimit(rig);

            assertThat(List.of(near.exists(), gate.exists())).containsExactly(true, false);
            assertThat(rig.streaming.explain(gate.id()).reason()).isEqualTo("memory");
            assertThat(rig.streaming.explain(holder.id()).text()).contains("waits for room under the memory limit");

            rig.streaming.configure(new Settings().memoryLimit(0));
            rig.streaming.flush();
            assertThat(gate.exists()).isTrue();
        }
    }

    @Test
    void cellsGiveWayToTheTargetOfASpawnedHolder() {
        try (Rig rig = new Rig(Town.ASSETS)) {
            Entity gate = add(rig, Town.in(9, 0, "palace-gate.glb"));
            Entity near = add(rig, Town.in(1, 0, "palace-near.glb"));
            limitTo(rig, 6);
            settleUnderTheLimit(rig);

            rig.entities.spawn(needing(EntityRecord.named("lever"), gate));
            settleUnderTheLimit(rig);

            assertThat(List.of(near.exists(), gate.exists())).containsExactly(false, true);
        }
    }

    /** With a source in cell 0:0, which reaches cell 2:0. */
    private static void limitTo(Rig rig, int textures) {
        rig.draw();
        rig.streaming.configure(new Settings().memoryLimit(textures * Town.TEXTURE_BYTES));
        rig.source(32, 32);
    }

    private static void settleUnderTheLimit(Rig rig) {
        for (int step = 0; step < 20; step++) {
            rig.world.step(0.1);
            assertThat(rig.streaming.stats().bytesArt() + rig.streaming.stats().bytesResident())
                    .isLessThanOrEqualTo(rig.streaming.config().memoryLimit());
        }
        rig.streaming.flush();
    }

    private static EntityRecord needing(EntityRecord holder, Entity target) {
        return holder.withComponent("Needs", Table.of("targets", List.of(target)));
    }

    private static EntityRecord bulky(int cell) {
        return EntityRecord.named("book")
                .at(64 * cell, 0, 0)
                .withAttribute("text", "a".repeat(4 * (int) Town.TEXTURE_BYTES));
    }

    private static Entity add(Rig rig, EntityRecord record) {
        return rig.entities.byId(rig.streaming.add(List.of(record)).ids().get(0));
    }
}
