package dev.vicinity;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.info.CellInfo;
import dev.vicinity.info.Location;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class JourneysTest {
    private final Rig rig = new Rig();
    private final Map<String, Double> arrivals = new LinkedHashMap<>();
    private Consumer<Entity> then = entity -> {};
    private int starts;

    @TempDir
    private Path folder;

    @BeforeEach
    void defineMerchant() {
        Courier.install(rig.world);
        rig.entities.define(new ComponentType("Merchant", Table.EMPTY)
                .onStart(self -> starts++)
                .on("arrived", (self, none) -> {
                    assertThat(arrivals.put(self.entity().name(), rig.world.time()))
                            .isNull();
                    then.accept(self.entity());
                }));
    }

    @AfterEach
    void close() {
        assertThat(rig.world.errorCount()).isZero();
        rig.close();
    }

    @Test
    void oneThatNeverStoodSetsOutWhenItIsAddedAndArrivesOnTime() {
        play(7);
        Entity merchant = add("a", 0, 0, Courier.to(300, 400, 10));
        play(25);
        assertThat(rig.streaming.locate(merchant.id()))
                .isEqualTo(new Location("2:3", "default", new Vector3d(150, 0, 200), false));
        assertThat(rig.streaming.explain(merchant.id()).text()).contains("on a journey", "25 s");
        play(40);
        assertThat(arrivals).containsExactly(Map.entry("a", 57.0));
        assertThat(rig.streaming.locate(merchant.id()).position()).isEqualTo(new Vector3d(300, 0, 400));
        assertThat(starts).isZero();
    }

    @Test
    void itIsNotFoundWhereItSetOut() {
        Entity merchant = add("a", 0, 0, Courier.to(5000, 0, 10));
        play(100);
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(merchant.exists()).isFalse();
        assertThat(starts).isZero();
        assertThat(rig.streaming.stats().spawned()).isZero();
        play(400);
        assertThat(arrivals).containsExactly(Map.entry("a", 500.0));
    }

    @Test
    void itLandsAsItEntersAWantedCellWithoutAFrameWaiting() {
        Entity merchant = add("a", 0, 10, Courier.to(9000, 10, 10));
        rig.visit(rig.source(4000, 10), 4000, 10);
        int waits = rig.worker.waits;
        while (!merchant.exists() && rig.world.time() < 500) {
            rig.world.update(0.1);
            rig.worker.run(Integer.MAX_VALUE);
        }
        assertThat(merchant.position().x).isBetween(3840.0, 3846.0);
        assertThat(rig.worker.waits).isEqualTo(waits);
    }

    /** The far field shows each where it was last filed. A cell that has nothing else has nothing to show in between. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aProxyStaysForWhatStaysWhileOneLeavesItsCellAsAnotherComes(boolean hasHouse) {
        Entity coming = add("coming", 510, 10, Courier.to(-9000, 10, 98));
        Entity leaving = add("leaving", 10, 10, Courier.to(9000, 10, 100));
        rig.streaming.add(hasHouse ? List.of(Rig.rock("house", 30, 30)) : List.of());
        rig.streaming.configure(new Settings().proxyRadius(5000).budget(1));
        rig.streaming.deriveProxies(new ProxyOptions());
        StreamingPoint source = rig.source(500, 2000);
        rig.streaming.flush();
        play(5);
        assertThat(showsProxy("0:0")).isTrue();

        source.setPosition(new Vector3d(510, 0, 10));
        rig.world.step(0);

        assertThat(rig.streaming.cells(new CellQuery()))
                .extracting(CellInfo::key, CellInfo::groups)
                .containsExactly(tuple("0:0", hasHouse ? 2L : 1L), tuple("7:0", 1L));
        assertThat(showsProxy("0:0")).isEqualTo(hasHouse);
        rig.streaming.flush();
        assertThat(showsProxy("0:0")).isTrue();
        assertThat(List.of(leaving.exists(), coming.exists())).containsExactly(true, false);
    }

    @Test
    void anEditFindsItOnItsWayAndMayTurnItRound() {
        Entity merchant = add("a", 0, 0, Courier.to(1000, 0, 10));
        play(30);
        rig.streaming.edit(merchant, entity -> {
            assertThat(entity.position().x).isEqualTo(300);
            entity.addComponent(Courier.TYPE, Courier.to(0, 0, 20));
        });
        play(200);
        assertThat(arrivals).containsExactly(Map.entry("a", 45.0));
    }

    @Test
    void oneThatKeepsArrivingWhereItIsDoesSoOnceAFrame() {
        int[] times = {0};
        then = entity -> {
            times[0]++;
            arrivals.clear();
            entity.addComponent(Courier.TYPE, Courier.to(0, 0, 1));
        };
        add("a", 0, 0, Courier.to(0, 0, 1));
        rig.streaming.flush();
        play(5);
        rig.streaming.flush();
        assertThat(times[0]).isEqualTo(6);
    }

    @Test
    void itFollowsAnEntityThatIsAwayAndGivesUpOnOneThatIsGone() {
        Entity slow = add("slow", 100, 0, Courier.to(200, 0, 5));
        Entity inn = add("inn", 0, 900, Table.EMPTY);
        Entity hunter = add("hunter", 0, 0, Table.of("to", slow));
        Entity guest = add("guest", 0, 0, Table.of("to", inn));
        play(5);
        rig.streaming.remove(inn.id());
        play(100);
        assertThat(arrivals).containsOnlyKeys("slow", "hunter");
        assertThat(rig.streaming.locate(hunter.id()).position().x()).isCloseTo(200, within(15.0));
        rig.streaming.edit(
                guest,
                entity -> assertThat(entity.component(Courier.TYPE).get("lost")).isEqualTo(true));
    }

    @Test
    void twoThatGoToEachOtherMeetHalfway() {
        Entity one = add("a", 0, 0, Table.EMPTY);
        Entity other = add("b", 500, 0, Table.of("to", new EntityRef(one.id())));
        rig.streaming.edit(one, away -> away.component(Courier.TYPE).set("to", new EntityRef(other.id())));
        play(60);
        assertThat(arrivals).containsOnly(Map.entry("a", 26.0), Map.entry("b", 26.0));
        assertThat(rig.streaming.locate(one.id()).position().x()).isBetween(249.0, 250.0);
    }

    @ParameterizedTest
    @CsvSource({"3, 0", "4, 0", "7, 0", "3, 4", "1, 5"})
    void aRingOfFollowersClosesAndThoseWhoFollowItArriveToo(int ring, int tail) {
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < ring + tail; i++) {
            Vector3d place = new Vector3d(i < ring ? 300 : 100 * i, 0, 0).rotateY(2 * Math.PI * i / ring);
            all.add(add("m" + i, place.x, place.z, Table.EMPTY));
        }
        for (int i = 0; i < all.size(); i++) {
            EntityRef next =
                    new EntityRef(all.get(i < ring ? (i + 1) % ring : i - 1).id());
            rig.streaming.edit(all.get(i), away -> away.component(Courier.TYPE).set("to", next));
        }

        play(200);

        assertThat(arrivals).hasSize(ring + tail);
    }

    @Test
    void aJourneyGoesOnThroughABakeAndASave() {
        add("a", 0, 0, Courier.to(1000, 0, 10));
        play(20);
        rig.streaming.bake(folder.resolve("a.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("a.world"));
        play(30);
        rig.streaming.save(folder.resolve("slot"));
        play(7);
        rig.streaming.restore(folder.resolve("slot"));
        play(100);
        assertThat(arrivals).containsExactly(Map.entry("a", 107.0));
    }

    @Test
    void noFrameWaitsForTheManifestOfAnOpenWorld() {
        IntStream.range(0, 20).forEach(i -> add("m" + i, 3000 * i, 0, Courier.to(3000 * i, 2000, 100 + i)));
        rig.streaming.bake(folder.resolve("a.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("a.world"));
        int waits = rig.worker.waits;
        for (int frame = 0; frame < 210; frame++) {
            rig.world.update(0.1);
            rig.worker.run(Integer.MAX_VALUE);
        }
        assertThat(arrivals).hasSize(20);
        assertThat(rig.worker.waits).isEqualTo(waits);
    }

    @Test
    void noFrameWaitsForThePageOfOneWhoseFirstCellLoadsAfterItHasLeft() {
        IntStream.range(0, 5).forEach(i -> add("m" + i, i, 0, Courier.to(0, 1e6, 100 + 100 * i)));
        rig.streaming.add(List.of(Rig.rock("inn", 9, 9)));
        rig.streaming.bake(folder.resolve("a.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("a.world"));
        play(50);
        rig.source(0, 0);
        int waits = rig.worker.waits;
        for (int frame = 0; frame < 30; frame++) {
            rig.world.update(0.01);
            rig.worker.run(Integer.MAX_VALUE);
        }
        assertThat(rig.worker.waits).isEqualTo(waits);
        assertThat(rig.streaming.stats().entitiesResident()).isEqualTo(1);
        assertThat(rig.streaming.isReady(new Vector3d(), 120)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(doubles = {50, 1000})
    void itIsMetInALayerThatCountsByItsContent(double x) {
        rig.streaming.setLayer("default", new LayerSettings().contentBounds(true));
        Entity merchant = add("a", 0, 32, Courier.to(4000, 32, 10));
        rig.streaming.addSource(new Vector3d(x, 0, 32), Radii.of(15));
        play((int) x / 10 - 2);
        assertThat(merchant.exists()).isFalse();
        play(1);
        rig.world.step(0);
        assertThat(merchant.exists()).isTrue();
    }

    @Test
    void itIsMetInTheStoreyToWhichTheGroundHasTakenIt() {
        rig.streaming.setLayer("default", new LayerSettings().cellHeight(8));
        rig.world.kernel.world.relief = (x, z) -> x / 2;
        Entity merchant = add("a", 0, 32, Courier.to(4000, 32, 10));
        rig.streaming.addSource(new Vector3d(1000, 500, 32), Radii.of(10));
        play(100);
        assertThat(merchant.exists()).isTrue();
        assertThat(merchant.position().y()).isBetween(485.0, 500.0);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 50})
    void onePatchedAwayIsGoneHoweverFarItHadGot(int seconds) {
        add("a", 0, 0, Courier.to(200, 0, 10));
        rig.streaming.bake(folder.resolve("1.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("1.world"));
        play(seconds);
        rig.visit(rig.source(0, 0), 0, 0);
        rig.streaming.save(folder.resolve("a.save"));
        rig.streaming.close();
        rig.streaming.add(List.of(Rig.rock("inn", 9, 9)));
        rig.streaming.bake(folder.resolve("2.world"), new BakeOptions().previous(folder.resolve("1.world")));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("2.world"));
        assertThat(requireNonNull(rig.streaming
                                .restoreWithReport(folder.resolve("a.save"))
                                .report())
                        .dropped())
                .isEmpty();
        rig.streaming.flush();
        assertThat(Plain.everything(rig.world)).singleElement().asString().startsWith("inn");
    }

    @Test
    void aTravellerThatIsBakedAtOnceHasNoStampInItsFile() {
        add("a", 0, 0, Courier.to(1000, 0, 10));
        String unseen = rig.streaming.bake(folder.resolve("a.world")).contentHash();
        rig.visit(rig.source(0, 0), 0, 0);
        play(3);
        assertThat(rig.streaming.bake(folder.resolve("b.world")).contentHash()).isEqualTo(unseen);
    }

    @ParameterizedTest
    @EnumSource(ProxyOptions.Granularity.class)
    void noProxyShowsItWhereItSetOut(ProxyOptions.Granularity granularity) {
        add("a", 10, 10, Courier.to(5000, 0, 1));
        rig.streaming.add(List.of(Rig.rock("rock", 50, 50)));
        rig.streaming.configure(new Settings().proxyRadius(1000));
        rig.streaming.deriveProxies(new ProxyOptions().granularity(granularity));
        rig.visit(rig.source(500, 0), 500, 0);
        rig.world.step(0);
        assertThat(rig.entities.pick(new Vector3d(50, 9, 50), new Vector3d(50, -9, 50)))
                .isNotNull();
        assertThat(rig.entities.pick(new Vector3d(10, 9, 10), new Vector3d(10, -9, 10)))
                .isNull();
    }

    /** Whoever stands is stopped by the test, since a courier does not walk. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void exactlyThoseStandWhoseWayHasLedIntoAWantedCell(int seed) {
        Random random = new Random(seed);
        double period = seed % 2 == 0 ? 6400 : 0;
        double origin = seed % 3 * -20.5;
        rig.streaming.configure(new Settings().wrap(period, period).gridOrigin(origin, -origin));
        record Way(Entity entity, Vector3d from, Vector3d velocity, double seconds) {}
        List<Way> ways = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            Vector3d from = new Vector3d(random.nextDouble(-3000, 3000), 0, random.nextDouble(-3000, 3000));
            double length = Math.pow(3000, random.nextDouble());
            Vector3d velocity = new Vector3d(random.nextDouble(1, 20), 0, 0).rotateY(random.nextDouble(7));
            Vector3d to = new Vector3d(velocity).normalize(length).add(from);
            ways.add(new Way(
                    add("m" + i, from.x, from.z, Courier.to(to.x, to.z, velocity.length())),
                    from,
                    velocity,
                    length / velocity.length()));
        }
        StreamingPoint source = rig.streaming.addSource(new Vector3d(), new Radii(150.0, 151.0));
        int met = 0;
        for (int step = 0; step < 80; step++) {
            source.setPosition(
                    step % 8 == 0
                            ? new Vector3d(
                                    random.nextDouble(-2000, 2000),
                                    0,
                                    step % 16 == 0 ? 0 : random.nextDouble(-2000, 2000))
                            : source.position().add(30, 0, 0));
            rig.world.step(step % 20 == 19 ? 70 : 1.7);
            rig.streaming.flush();
            for (Way way : List.copyOf(ways)) {
                Vector3d at = new Vector3d(way.velocity)
                        .mul(Math.min(way.seconds, rig.world.time()))
                        .add(way.from);
                double distance = Math.hypot(
                        gap(at.x - origin, source.position().x() - origin, period),
                        gap(at.z + origin, source.position().z() + origin, period));
                if (distance < 150 || distance > 151) {
                    assertThat(way.entity.exists())
                            .as("%s at %s in step %d", way.entity, at, step)
                            .isEqualTo(distance < 150);
                }
                if (way.entity.exists()) {
                    met++;
                    ways.remove(way);
                    way.entity.destroy();
                } else {
                    assertThat(arrivals.containsKey("m" + (way.entity.id() - 1)))
                            .isEqualTo(way.seconds <= rig.world.time());
                }
            }
        }
        assertThat(met).isGreaterThan(50);
    }

    /** Along one axis, from a source to the cell of a place. */
    private static double gap(double place, double source, double period) {
        double middle = (Math.floor(place / 64) + 0.5) * 64 - source;
        return Math.max(0, Math.abs(period == 0 ? middle : Math.IEEEremainder(middle, period)) - 32);
    }

    private Entity add(String name, double x, double z, Table fields) {
        EntityRecord record =
                Rig.rock(name, x, z).withComponent(Courier.TYPE, fields).withComponent("Merchant", Table.EMPTY);
        return rig.entities.byId(
                rig.streaming.add(List.of(record), Rig.vfs()).ids().get(0));
    }

    private boolean showsProxy(String key) {
        return rig.streaming.proxies().stream().anyMatch(proxy -> proxy.key().equals(key) && proxy.entities() > 0);
    }

    private void play(int seconds) {
        for (int frame = 0; frame < seconds; frame++) {
            rig.world.step(1);
        }
    }
}
