package dev.vicinity.inspector.internal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.TuningFile;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.Worlds;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangesTest {
    private static final Knob LOAD = Knob.source("hero", "loadRadius");
    private static final Knob UNLOAD = LOAD.beside("unloadRadius");
    private static final Knob STONES = Knob.layer("stones", "loadRadius");

    private final Vicinity world = Worlds.meadow("stones");
    private final Changes changes = new Changes(world.streaming());

    @BeforeEach
    void start() {
        Worlds.source(world, "hero", Radii.of(20, 30));
    }

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void aDragCarriesTheUnloadRadiusOutAndBack() {
        Changes.Drag drag = changes.drag(LOAD);
        drag.moveTo(100);
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY.with(LOAD, 100).with(UNLOAD, 110));
        drag.moveTo(25);
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY.with(LOAD, 25));
        assertThat(Rings.of(world.streaming().sources().get(0))).isEqualTo(new Rings(25, 30));
    }

    @Test
    void aDragCarriesThePinsOutAndBack() {
        world.streaming().configure(new Settings().proxyRadius(200));
        Changes.Drag drag = changes.drag(STONES);
        drag.moveTo(200);
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY.with(STONES, 200).with(Knob.world("proxyRadius"), 330));
        drag.moveTo(25);
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY.with(STONES, 25));
        assertThat(world.streaming().config().proxyRadius()).isEqualTo(200);
    }

    @Test
    void aRadiusThatIsRevertedToBeyondAPinLeavesThePinAlone() {
        world.streaming().configure(new Settings().proxyRadius(200));
        world.streaming().setLayer("stones", new LayerSettings().loadRadius(300));
        Tuning before = world.streaming().tuning();
        changes.set(STONES, 40);
        changes.revert();
        assertThat(world.streaming().tuning()).isEqualTo(before);
    }

    @Test
    void revertingPutsBackWhatWasNamedAndWhatWasInherited() {
        Tuning before = world.streaming().tuning();
        changes.set(LOAD, 50);
        changes.drag(LOAD).moveTo(90);
        changes.inherit(UNLOAD);
        changes.set(STONES, 40);
        changes.set(Knob.world("budget"), 7);
        changes.revert();
        assertThat(world.streaming().tuning()).isEqualTo(before);
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY);
    }

    @Test
    void savingKeepsWhatTheFileHoldsOfOtherKnobsAndOfLayersThatAreGone(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("level.tuning.json");
        Tuning held = Tuning.EMPTY.with(Knob.layer("gone", "loadRadius"), 9).with(Knob.world("budget"), 9);
        TuningFile.write(file, held.with(LOAD, 9));
        changes.set(LOAD, 25);
        changes.inherit(UNLOAD);
        changes.saveInto(file);
        assertThat(TuningFile.read(file)).isEqualTo(held.with(LOAD, 25).inheriting(UNLOAD));
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY);
    }

    @Test
    void anotherWorldGetsTheUnsavedChangesThatFitIt() {
        changes.set(LOAD, 25);
        changes.set(STONES, 40);
        try (Vicinity other = Worlds.meadow("pebbles")) {
            Worlds.source(other, "hero", Radii.of(5, 60));
            changes.carryOverTo(other.streaming());
            assertThat(Rings.of(other.streaming().sources().get(0))).isEqualTo(new Rings(25, 60));
            assertThat(changes.unsaved().knobs()).containsExactlyInAnyOrder(LOAD, STONES);
            changes.revert();
            assertThat(Rings.of(other.streaming().sources().get(0))).isEqualTo(new Rings(5, 60));
        }
    }

    @Test
    void handingBackAnUnloadRadiusTakesTheLoadRadiusThatNoLongerFits() {
        changes.set(LOAD, 100);
        changes.handBack(UNLOAD);
        assertThat(Rings.of(world.streaming().sources().get(0))).isEqualTo(new Rings(20, 30));
        assertThat(changes.count()).isZero();
    }

    @Test
    void handingBackAPinTakesTheRadiusThatWouldCarryItInTheNextRun() {
        world.streaming().configure(new Settings().proxyRadius(200));
        changes.set(STONES, 300);
        changes.set(LOAD, 25);
        changes.handBack(Knob.world("proxyRadius"));
        assertThat(changes.unsaved()).isEqualTo(Tuning.EMPTY.with(LOAD, 25));
        changes.steps.undo();
        assertThat(changes.unsaved().knobs()).hasSize(3);
    }

    @Test
    void aRefusedPartOfADragLeavesItsLastValue() {
        Changes.Drag drag = changes.drag(Knob.world("proxyRadius"));
        drag.moveTo(400);
        assertThatThrownBy(() -> drag.moveTo(10)).isInstanceOf(IllegalArgumentException.class);
        assertThat(world.streaming().config().proxyRadius()).isEqualTo(400);
        changes.steps.undo();
        assertThat(changes.steps.canUndo()).isFalse();
    }

    @Test
    void aNumberThatWasHandedBackStaysSoInAnotherWorld(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("level.tuning.json");
        changes.set(LOAD, 25);
        changes.saveInto(file);
        changes.handBack(LOAD);
        try (Vicinity other = Worlds.meadow()) {
            Worlds.source(other, "hero", Radii.of(5, 60));
            other.streaming().applyTuning(file);
            changes.carryOverTo(other.streaming());
            assertThat(other.streaming().sources().get(0).loadRadius()).isEqualTo(5);
            assertThat(changes.count()).isOne();
            changes.steps.undo();
            assertThat(changes.read().provenance(LOAD)).isEqualTo(Provenance.FILE);
            assertThat(changes.count()).isZero();
        }
    }

    @Test
    void randomChangesAreUndoneAndRedoneAndASaveGivesThemToTheNextRun(@TempDir Path folder) throws Exception {
        List<Knob> knobs = List.of(
                LOAD,
                UNLOAD,
                STONES,
                STONES.beside("unloadRadius"),
                STONES.beside("minRadius"),
                Knob.world("loadRadius"),
                Knob.world("unloadRadius"),
                Knob.world("proxyRadius"),
                Knob.world("proxyUnloadRadius"),
                Knob.world("budget"));
        for (int seed = 0; seed < Integer.getInteger("changes.seeds", 60); seed++) {
            Random random = new Random(seed);
            Path file = folder.resolve(seed + ".json");
            try (Vicinity first = scripted();
                    Vicinity next = scripted()) {
                Changes made = new Changes(first.streaming());
                Tuning start = first.streaming().tuning();
                for (int i = 0; i < 20; i++) {
                    Knob knob = knobs.get(random.nextInt(knobs.size()));
                    try {
                        switch (random.nextInt(9)) {
                            case 0 -> made.handBack(knob);
                            case 1 -> made.inherit(knob);
                            case 2 -> made.revert();
                            case 3 -> made.saveInto(file);
                            case 4 -> random.ints(3, 5, 600).forEach(made.drag(knob)::moveTo);
                            default -> made.set(knob, 5 + random.nextInt(600));
                        }
                    } catch (IllegalArgumentException refused) {
                        assertThat(refused).hasMessageContaining("expected");
                    }
                }
                Tuning end = first.streaming().tuning();
                while (made.steps.canUndo()) {
                    made.steps.undo();
                }
                assertThat(first.streaming().tuning())
                        .as("seed %d undone", seed)
                        .isEqualTo(start);
                assertThat(knobs).noneMatch(knob -> made.read().provenance(knob).isTuned());
                while (made.steps.canRedo()) {
                    made.steps.redo();
                }
                assertThat(first.streaming().tuning())
                        .as("seed %d redone", seed)
                        .isEqualTo(end);
                made.saveInto(file);
                next.streaming().applyTuning(file);
                assertThat(next.streaming().tuning())
                        .as("seed %d saved as %s", seed, TuningFile.read(file))
                        .isEqualTo(end);
            }
        }
    }

    private static Vicinity scripted() {
        Vicinity scripted = Worlds.meadow();
        Worlds.source(scripted, "hero", Radii.of(20, 30));
        scripted.streaming().configure(new Settings().proxyRadius(200).budget(100));
        scripted.streaming().setLayer("stones", new LayerSettings().loadRadius(50));
        return scripted;
    }
}
