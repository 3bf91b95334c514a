package dev.vicinity;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimersTest {
    private final Rig rig = new Rig();
    private final List<String> woken = new ArrayList<>();
    private final List<Double> absences = new ArrayList<>();
    private Consumer<Component> then = self -> {};

    @TempDir
    private Path folder;

    @BeforeEach
    void defineCrop() {
        define(rig);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void oneThatStandsWakesOnceAtItsTime() {
        Component crop = rig.entities.spawn(crop("a", 0)).component("Crop");
        crop.wakeIn(5);
        crop.wakeIn(1);
        play(9, 0.1);
        assertThat(woken).isEmpty();
        play(1, 0.1);
        assertThat(woken).containsExactly("a");
        play(10, 1);
        assertThat(woken).containsExactly("a");
    }

    @Test
    void aTimerGoesWhenItIsCancelledAndWithItsComponentOrGroup() {
        List<Entity> crops = sow(4, i -> 3);
        rig.streaming.edit(crops.get(0), crop -> crop.component("Crop").cancelWake());
        rig.streaming.edit(crops.get(1), crop -> {
            crop.removeComponent("Crop");
            crop.addComponent("Crop", Table.EMPTY);
        });
        rig.streaming.remove(crops.get(2).id());
        play(5, 1);
        assertThat(woken).containsExactly("3");
    }

    @Test
    void releasedOnesWakeInOrderOfTimeAndWithinTheBudget() {
        rig.streaming.configure(new Settings().budget(50));
        sow(3000, i -> 1 + (i * 7919 % 3000) / 1000.0);
        rig.world.step(10);
        assertThat(woken).hasSize(50);
        rig.streaming.flush();
        assertThat(woken)
                .hasSize(3000)
                .isSortedAccordingTo(Comparator.comparingInt(name -> Integer.parseInt(name) * 7919 % 3000));
        assertThat(rig.streaming.stats().spawned()).isZero();
    }

    @Test
    void twoTimersOfOneGroupTakeTheirTurnsAmongOthers() {
        Entity pair = add(crop("first", 0).withChildren(List.of(crop("third", 0))));
        rig.streaming.edit(pair, root -> {
            root.component("Crop").wakeIn(1);
            root.children().get(0).component("Crop").wakeIn(3);
        });
        rig.streaming.edit(
                add(crop("second", 900)), crop -> crop.component("Crop").wakeIn(2));
        rig.world.step(10);
        assertThat(woken).containsExactly("first", "second", "third");
    }

    @Test
    void framesNeverWaitAndReadNothingUntilSomethingIsDue() {
        sow(40_000, i -> 100 + i);
        play(1, 1);
        int waits = rig.worker.waits;
        rig.worker.run(Integer.MAX_VALUE);
        for (int frame = 0; frame < 90; frame++) {
            rig.world.update(1);
            rig.worker.run(frame < 20 ? Integer.MAX_VALUE : 0);
        }
        assertThat(rig.worker.queued()).isZero();
        for (int frame = 0; frame < 200; frame++) {
            rig.world.update(0.1);
            rig.worker.run(Integer.MAX_VALUE);
        }
        assertThat(woken).hasSize(12);
        assertThat(rig.worker.waits).isEqualTo(waits);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneThatSetsItselfForNoTimeOrThrowsWakesOnceAFrame(boolean stands) {
        then = self -> {
            self.wakeIn(0);
            throw new IllegalStateException("blight");
        };
        sow(1, i -> 0);
        rig.visit(rig.source(0, 0), stands ? 0 : 9000, 0);
        for (int frame = 0; frame < 5; frame++) {
            rig.world.step(0.1);
            rig.streaming.flush();
        }
        assertThat(woken).hasSize(5);
        assertThat(rig.messages()).contains("blight (in Crop.wake)");
    }

    @Test
    void aRestoreTakesTheClockBackAndSparesTheTimersOfWhatItLeaves() {
        sow(1, i -> 10);
        play(4, 1);
        rig.streaming.save(folder.resolve("slot"));
        play(20, 1);
        rig.entities.spawn(crop("own", 0)).component("Crop").wakeIn(2);
        rig.streaming.restore(folder.resolve("slot"));
        play(5, 1);
        assertThat(woken).containsExactly("0", "own");
        play(1, 1);
        assertThat(woken).containsExactly("0", "own", "0");
    }

    @Test
    void aBakedTimerHasItsTimeLeftFromWhenTheWorldIsOpened() {
        play(100, 1);
        sow(40, i -> 10);
        play(4, 1);
        rig.streaming.bake(folder.resolve("a.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("a.world"));
        play(3, 1);
        rig.streaming.save(folder.resolve("slot"));
        play(2, 1);
        assertThat(woken).isEmpty();
        play(1, 1);
        assertThat(woken).hasSize(40);
        rig.streaming.save(folder.resolve("later"));

        rig.streaming.restore(folder.resolve("later"));
        play(30, 1);
        assertThat(woken).hasSize(40);
        rig.streaming.restore(folder.resolve("slot"));
        play(3, 1);
        assertThat(woken).hasSize(80);
    }

    @Test
    void aTimerWaitsForItsTypeToBeDefined() {
        sow(1, i -> 1);
        rig.streaming.save(folder.resolve("slot"));
        try (Rig other = new Rig()) {
            other.streaming.restore(folder.resolve("slot"));
            other.world.step(2);
            other.streaming.flush();
            define(other);
            other.world.step(2);
            assertThat(woken).containsExactly("0");
        }
    }

    @Test
    void timersOutlastAnotherCellSizeAndAFailingDisk() {
        sow(30, i -> 5);
        rig.streaming.configure(new Settings().cellSize(50));
        play(1, 1);
        rig.disk.unreadable = address -> true;
        play(10, 1);
        assertThat(woken).isEmpty();
        rig.disk.unreadable = address -> false;
        play(10, 1);
        assertThat(woken).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void aChangeOfCellSizeThatFailsWhileATimerIsBeingReadLosesNone() {
        sow(30, i -> 1);
        rig.world.update(2);
        rig.disk.unreadable = address -> address.key().x() > 0;
        assertThatThrownBy(() -> rig.streaming.configure(new Settings().cellSize(50)))
                .hasMessageContaining("bad sector");
        rig.disk.unreadable = address -> false;
        play(10, 1);
        assertThat(woken).hasSize(30).doesNotHaveDuplicates();
    }

    @Test
    void aRetryThatReadsAStandingGroupDoesNotBringItsOldCopyBack() {
        sow(1, i -> 2);
        rig.disk.unreadable = address -> address.key().x() == 0
                && address.shelf() == rig.world.kernel.manifest.layer("default").contentShelf();
        play(1, 2);
        rig.disk.unreadable = address -> false;
        StreamingPoint source = rig.source(0, 0);
        play(48, 0.1);
        rig.visit(source, 9000, 0);
        play(10, 1);
        assertThat(woken).containsExactly("0");
    }

    @Test
    void oneInALayerThatIsOffRingsButNotOnTheOtherSide() {
        sow(1, i -> 1);
        rig.streaming.setLayer("default", new LayerSettings().enabled(false).side(Side.SERVER));
        play(10, 1);
        assertThat(woken).isEmpty();
        rig.world.setSide(Side.SERVER);
        play(10, 1);
        assertThat(woken).hasSize(1);
    }

    @Test
    void catchingUpCountsFromTheReleaseWhateverHappensMeanwhile() {
        Entity crop = sow(1, i -> 12).get(0);
        play(3, 1);
        StreamingPoint source = rig.source(0, 0);
        rig.streaming.flush();
        assertThat(absences).isEmpty();
        play(5, 1);
        rig.visit(source, 9000, 0);
        play(10, 1);
        rig.streaming.edit(crop, entity -> entity.setAttribute("watered", true));
        play(10, 1);
        rig.visit(source, 0, 0);
        assertThat(woken).hasSize(1);
        assertThat(absences).containsExactly(20.0);
    }

    /** The worker lags at random, so what it has read is often overtaken by edits, landings and removals. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void thousandsRingOnceAndInOrderWhateverIsDoneMeanwhile(int seed) {
        Random random = new Random(seed);
        Map<Entity, Double> due = new HashMap<>();
        double[] lastAway = {0};
        BiConsumer<Component, Double> set = (crop, seconds) -> {
            crop.wakeIn(seconds);
            due.put(crop.entity(), rig.world.time() + seconds);
        };

        then = crop -> {
            double time = due.remove(crop.entity());
            assertThat(time).isLessThanOrEqualTo(rig.world.time() + 1e-6);
            if (rig.entities.find(crop.entity().name()) == null) {
                assertThat(time).isGreaterThanOrEqualTo(lastAway[0]);
                lastAway[0] = time;
            }
            if (random.nextBoolean()) {
                set.accept(crop, random.nextDouble(0.01, 3));
            }
        };
        List<Entity> crops = new ArrayList<>(sow(2500, i -> 1 + i % 500 / 40.0));
        IntStream.range(0, crops.size()).forEach(i -> due.put(crops.get(i), 1 + i % 500 / 40.0));
        StreamingPoint source = rig.source(0, 0);
        for (int frame = 0; frame < 400; frame++) {
            source.setPosition(source.position().add(random.nextInt(-30, 90), 0, 0));
            for (int action = 0; action < 6; action++) {
                Entity crop = crops.get(random.nextInt(crops.size()));
                if (frame % 8 == 0 && action == 0) {
                    rig.streaming.remove(crop.id());
                    crops.remove(crop);
                    due.remove(crop);
                } else if (frame % 4 == 0) {
                    rig.streaming.edit(
                            crop, entity -> set.accept(entity.component("Crop"), random.nextDouble(0.01, 2)));
                }
            }
            rig.worker.run(random.nextInt(3) * random.nextInt(12));
            rig.world.update(random.nextInt(50) == 0 ? 2 : 0.03);
        }
        play(30, 3);
        rig.streaming.flush();
        assertThat(rig.messages()).isEmpty();
        assertThat(due).isEmpty();
        assertThat(woken).hasSizeGreaterThan(4000);
    }

    @Test
    void aWakeThatRestoresASaveDoesNotPutOffItsOwnTimerThere() {
        sow(2, i -> 2);
        rig.streaming.save(folder.resolve("a.save"));
        then = self -> {
            then = later -> {};
            rig.streaming.restore(folder.resolve("a.save"));
        };
        play(4, 1);
        assertThat(woken).containsExactly("0", "0", "1");
    }

    @Test
    void aComponentThatASaveNeverKnewKeepsTheTimeThatItHasLeft() {
        Entity hero = rig.entities.spawn(Rig.rock("hero", 0, 0));
        rig.streaming.save(folder.resolve("a.save"), new SaveOptions().include(List.of(hero)));
        play(3, 1);
        rig.entities.define(
                new ComponentType("Hunger", Table.EMPTY).onWake(self -> woken.add("at " + rig.world.time())));
        hero.addComponent("Hunger", Table.EMPTY).wakeIn(5);
        rig.streaming.restore(folder.resolve("a.save"));
        play(20, 1);
        assertThat(woken).containsExactly("at 8.0");
    }

    @Test
    void aPatchMergesEachTimerByItselfAndReportsNoTime() {
        rig.entities.define(new ComponentType("Oven", Table.EMPTY)
                .onWake(self -> woken.add("oven " + self.entity().name())));
        set(add(bakery("rung")), "Crop", 2);
        set(add(bakery("unset")), "Crop", 8);
        set(add(bakery("both")), "Crop", 8);
        add(bakery("only seen"));
        rig.streaming.bake(folder.resolve("1.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("1.world"));
        set(rig.entities.byKey("unset"), "Oven", 5);
        set(rig.entities.byKey("both"), "Crop", 7);
        StreamingPoint source = rig.source(0, 0);
        rig.visit(source, 0, 0);
        play(3, 1);
        rig.visit(source, 9000, 0);
        rig.streaming.save(folder.resolve("a.save"));
        rig.streaming.close();

        Entity rung = add(bakery("rung"));
        set(rung, "Crop", 2);
        set(rung, "Oven", 6);
        add(bakery("unset"));
        set(add(bakery("both")), "Crop", 4);
        rig.streaming.bake(folder.resolve("2.world"), new BakeOptions().previous(folder.resolve("1.world")));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("2.world"));
        PatchReport report = requireNonNull(
                rig.streaming.restoreWithReport(folder.resolve("a.save")).report());
        play(9, 1);
        assertThat(woken).containsExactly("rung", "oven unset", "oven rung", "both");
        assertThat(report.conflicts()).isEmpty();
        assertThat(report.dropped()).isEmpty();
    }

    /** An index that grew with each restore would spill into the working file. */
    @Test
    void restoresLeaveNoHintsOfTimersThatAreNeverReached() {
        for (long id : rig.streaming.add(Collections.nCopies(600, crop("a", 0))).ids()) {
            set(rig.entities.byId(id), "Crop", 1e6);
        }
        rig.streaming.save(folder.resolve("a.save"));
        int reads = rig.disk.reads;
        for (int i = 0; i < 150; i++) {
            rig.streaming.restore(folder.resolve("a.save"));
            play(1, 1);
        }
        assertThat(rig.disk.reads).isEqualTo(reads);
    }

    @Test
    void badTimersAreRefused() {
        rig.entities.define(new ComponentType("Stone", Table.EMPTY));
        Entity entity = rig.entities.spawn(crop("a", 0).withComponent("Stone", Table.EMPTY));
        assertThatThrownBy(() -> entity.component("Stone").wakeIn(1)).hasMessageContaining("has no wake hook");
        for (double seconds : new double[] {-1, Double.NaN, Double.POSITIVE_INFINITY, 1e13}) {
            assertThatThrownBy(() -> entity.component("Crop").wakeIn(seconds)).hasMessageStartingWith("seconds");
        }
    }

    private void define(Rig in) {
        in.entities.define(new ComponentType("Crop", Table.EMPTY)
                .onWake(self -> {
                    woken.add(self.entity().name());
                    then.accept(self);
                })
                .onCatchUp((self, seconds) -> absences.add(seconds)));
    }

    private static EntityRecord crop(String name, double x) {
        return Rig.rock(name, x, 0).withComponent("Crop", Table.EMPTY);
    }

    private static EntityRecord bakery(String key) {
        return crop(key, 0).withKey(key).withComponent("Oven", Table.EMPTY);
    }

    private void set(@Nullable Entity entity, String type, double seconds) {
        rig.streaming.edit(requireNonNull(entity), away -> away.component(type).wakeIn(seconds));
    }

    private Entity add(EntityRecord record) {
        return rig.entities.byId(
                rig.streaming.add(List.of(record), Rig.vfs()).ids().get(0));
    }

    private List<Entity> sow(int count, IntToDoubleFunction seconds) {
        List<Entity> crops = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            double after = seconds.applyAsDouble(i);
            crops.add(add(crop(String.valueOf(i), 8 * i)));
            rig.streaming.edit(crops.get(i), crop -> crop.component("Crop").wakeIn(after));
        }
        return crops;
    }

    private void play(int frames, double dt) {
        for (int frame = 0; frame < frames; frame++) {
            rig.world.step(dt);
        }
    }
}
