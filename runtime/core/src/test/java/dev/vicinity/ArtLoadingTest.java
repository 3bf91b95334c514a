package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Box;
import dev.vicinity.info.Finding;
import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Art is loaded apart from the store, the nearest first, and running out of memory passes. */
@Timeout(value = 2, unit = TimeUnit.MINUTES)
class ArtLoadingTest {
    @Test
    void aModelThatTakesForEverFartherOutHoldsUpNothingNearer() throws InterruptedException {
        CompletableFuture<Boolean> mayFinish = new CompletableFuture<>();
        Map<String, String> threads = new ConcurrentHashMap<>();
        try (Vicinity world = new Vicinity(Rig.ASSETS)) {
            world.setResolver(boxes(name -> {
                assertThat(threads.put(name, Thread.currentThread().getName()))
                        .as("loaded before")
                        .isNull();
                if (name.equals("huge")) {
                    mayFinish.join();
                }
            }));
            world.streaming().add(List.of(thing("huge", 100), thing("huge", -100), thing("near", 1000)));
            world.streaming().addSource(new Vector3d(), Radii.NONE);
            runUntil(world, () -> threads.containsKey("huge"));

            world.streaming().addSource(new Vector3d(1000, 0, 0), Radii.NONE);
            runUntil(world, () -> world.entities().find("near") != null);
            assertThat(world.entities().find("huge")).isNull();

            mayFinish.complete(true);
            runUntil(world, () -> world.entities().findAll("huge").size() == 2);
            assertThat(threads.values()).containsOnly("vicinity-art");
        } finally {
            mayFinish.complete(true);
        }
    }

    @Test
    void theQueueTakesTheMostUrgentFirstAndSkipsWhatIsCancelled() {
        Deque<Runnable> threads = new ArrayDeque<>();
        ArtQueue queue = new ArtQueue(threads::add);
        List<String> done = new ArrayList<>();
        List<ArtQueue.Urgency> urgencies = new ArrayList<>();
        List<FutureTask<?>> jobs = new ArrayList<>();
        List<String> names = List.of("first", "second", "far", "near", "unwanted", "comes near", "important");
        double[] distances = {0, 0, 90, 20, 10, 95, 99};
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            urgencies.add(new ArtQueue.Urgency());
            urgencies.get(i).set(0, distances[i]);
            jobs.add(queue.submit(urgencies.get(i), () -> done.add(name)));
        }

        jobs.get(4).cancel(false);
        urgencies.get(5).set(0, 5);
        urgencies.get(6).set(1, 99);
        while (!threads.isEmpty()) {
            threads.remove().run();
        }

        assertThat(done).containsExactlyInAnyOrder("first", "second", "important", "comes near", "near", "far");
        assertThat(done).containsSubsequence("important", "comes near", "near", "far");
    }

    @Test
    void aJobThatGivesWayGoesOnWhenTheNearerOnesNeedWhatItLoads() throws Exception {
        ArtQueue queue = new ArtQueue(Executors.newCachedThreadPool());
        CountDownLatch allBegun = new CountDownLatch(3);
        CompletableFuture<String> shared = new CompletableFuture<>();
        List<FutureTask<String>> jobs = new ArrayList<>();
        for (int distance : List.of(90, 20, 10)) {
            ArtQueue.Urgency urgency = new ArtQueue.Urgency();
            urgency.set(0, distance);
            jobs.add(queue.submit(urgency, () -> {
                allBegun.countDown();
                allBegun.await();
                if (distance == 90) {
                    ArtQueue.giveWay();
                    shared.complete("texture");
                }
                return shared.get();
            }));
        }

        for (FutureTask<String> job : jobs) {
            assertThat(job.get(1, TimeUnit.MINUTES)).isEqualTo("texture");
        }
        queue.close();
    }

    @Test
    void aCellWithNoRoomSaysWhatHoldsItAndLoadsAsSoonAsThatGoes() {
        try (Rig rig = withRoomForOneModel()) {
            rig.streaming.add(List.of(thing("first", 0), thing("second", 1000)));
            StreamingPoint one = rig.source(0, 0);
            rig.streaming.flush();
            rig.source(1000, 0);
            rig.streaming.flush();

            assertThat(rig.streaming.stats().failed()).isOne();
            assertThat(rig.messages()).singleElement().asString().contains("not enough memory", "\"first\"");
            assertThat(rig.streaming.diagnose().stream().map(Finding::text))
                    .anyMatch(text -> text.contains("not enough memory") && text.contains("-Xmx"))
                    .noneMatch(text -> text.contains("disk"));

            rig.visit(one, 1000, 0);

            assertThat(rig.streaming.stats().failed()).isZero();
            assertThat(rig.count("second")).isOne();
        }
    }

    @Test
    void aTeleportThatOnlyFitsOnceTheOldCellsHaveGoneIsNoFailure() {
        try (Rig rig = withRoomForOneModel()) {
            rig.streaming.add(List.of(thing("first", 0), thing("second", 1000)));
            StreamingPoint source = rig.source(0, 0);
            for (int x : List.of(0, 1000, 0, 1000)) {
                rig.visit(source, x, 0);
                assertThat(rig.count(x == 0 ? "first" : "second")).isOne();
            }
            assertThat(rig.messages()).isEmpty();
        }
    }

    @Test
    void aSpawnedEntityWithNoRoomStandsAndIsDrawnOnceThereIs() {
        try (Rig rig = withRoomForOneModel()) {
            Entity first = rig.entities.spawn(thing("first", 0));
            rig.entities.spawn(thing("second", 0));
            rig.world.step(0.1);
            assertThat(Drawn.count(rig.world)).isOne();
            assertThat(rig.messages()).singleElement().asString().contains("\"second\"", "not enough memory");

            first.destroy();
            rig.world.step(0.1);

            assertThat(Drawn.count(rig.world)).isOne();
            new ArtCensus(rig.world).checkSettled();
        }
    }

    @Test
    void theCacheGivesWayBeforeAnythingFails() {
        try (Rig rig = withRoomForOneModel()) {
            rig.streaming.configure(new Settings().artCache(1L << 30));
            rig.entities.spawn(thing("kit/0.glb", 0)).destroy();
            assertThat(rig.streaming.stats().models()).isOne();

            rig.entities.spawn(thing("second", 0));

            assertThat(Drawn.count(rig.world)).isOne();
            assertThat(rig.messages()).isEmpty();
        }
    }

    private static Rig withRoomForOneModel() {
        Rig rig = new Rig();
        rig.streaming.configure(new Settings().artCache(0));
        rig.world.setResolver(boxes(name -> {
            if (rig.world.kernel.assets.cache.models() > 0) {
                throw new OutOfMemoryError();
            }
        }));
        return rig;
    }

    private static AssetResolver boxes(Consumer<String> onLoad) {
        return new AssetResolver() {
            @Override
            public Spatial model(String name) {
                onLoad.accept(name);
                return name.startsWith("kit/") ? null : new Geometry(name, new Box(1, 1, 1));
            }
        };
    }

    private static EntityRecord thing(String model, double x) {
        return EntityRecord.named(model).at(x, 0, 0).withModel(model);
    }

    private static void runUntil(Vicinity world, BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            world.update(0.001);
            Thread.sleep(1);
        }
    }
}
