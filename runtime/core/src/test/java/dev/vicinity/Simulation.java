package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Location;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.logging.LogRecord;
import org.joml.Vector3d;

/** One seeded game: random play over a slow and failing store, checked after every step. */
final class Simulation {
    private static final int STEPS = 120;
    private static final Radii RADII = new Radii(40.0, 60.0);

    private final Rig rig;
    private final Random random;
    private final Gameplay game;

    /** Null in a game with no files. */
    private final Persistence persistence;

    /** Whether hooks and events play too, in the middle of steps. */
    private final boolean meddling;

    private final Set<Long> started = new HashSet<>();
    private final Set<Long> activated = new HashSet<>();
    private final Set<String> announced = new HashSet<>();

    /** Whether a callback that runs now was called by the step itself. */
    private boolean mayAct;

    private final boolean twisted;
    private boolean drawn;

    /** Null in a game with none of the rule's further inputs. */
    private Twists twists;

    Simulation(Rig rig, long seed, boolean twisted, Path folder) {
        this.twisted = twisted;
        this.rig = rig;
        this.random = new Random(seed);
        this.game = new Gameplay(rig, random);
        this.meddling = seed % 2 == 1;
        this.persistence = seed % 3 == 0 ? null : new Persistence(rig, game, random, folder);
    }

    void run() {
        setUp();
        if (persistence != null && random.nextInt(3) > 0) {
            persistence.bakeAndOpen();
        }
        for (int step = 0; step < STEPS; step++) {
            upsetTheStore();
            game.moveSources();
            for (int i = random.nextInt(4); i > 0; i--) {
                game.act();
            }
            if (twisted && random.nextInt(4) == 0) {
                twists.act();
            }
            if (persistence != null && random.nextInt(15) == 0) {
                persistence.act();
            }
            if (random.nextInt(20) == 0) {
                rig.streaming.configure(new Settings().artCache(10_000L * random.nextInt(4) * random.nextInt(4)));
            }
            step();
            drawn |= random.nextInt(80) == 0;
            if (drawn) {
                rig.draw();
            }
            ArtCensus art = new ArtCensus(rig);
            art.check();
            art.checkTextures(drawn);
        }
        settle();
        standEverything();
    }

    private void setUp() {
        rig.entities.define(new ComponentType("Watched", Table.EMPTY)
                .onStart(self -> {
                    assertThat(started.add(self.entity().id()))
                            .as("a start follows a stop")
                            .isTrue();
                    meddle(self.entity());
                })
                .onActivate(self -> {
                    assertThat(started.contains(self.entity().id())
                                    && activated.add(self.entity().id()))
                            .as("an activation follows a start or a deactivation")
                            .isTrue();
                    meddleIfTwisted(self.entity());
                })
                .onDeactivate(self -> {
                    assertThat(activated.remove(self.entity().id()))
                            .as("a deactivation follows an activation")
                            .isTrue();
                    meddleIfTwisted(self.entity());
                })
                .onUpdate((self, dt) -> assertThat(self.entity().isActive()
                                && activated.contains(self.entity().id()))
                        .as("only what is active is updated")
                        .isTrue())
                .onStop((self, reason) -> {
                    assertThat(started.remove(self.entity().id()))
                            .as("a stop follows a start")
                            .isTrue();
                    meddle(self.entity());
                }));
        for (CellEvent.Kind kind : List.of(CellEvent.Kind.LOADED, CellEvent.Kind.RELEASED)) {
            rig.streaming.on(kind, event -> {
                String cell = event.layer() + event.key() + event.bounds();
                assertThat(kind == CellEvent.Kind.LOADED ? announced.add(cell) : announced.remove(cell))
                        .as("events alternate")
                        .isTrue();
                meddle(null);
            });
        }
        rig.streaming.configure(
                new Settings().cellSize(32).budget(random.nextInt(1, 20)).store(Store.VFS));
        rig.streaming.deriveProxies(new ProxyOptions());
        for (int i = 0; i < 2; i++) {
            game.sources.add(rig.streaming.addSource(game.anywhere(), RADII));
        }
        game.rises = twisted;
        twists = twisted ? new Twists(rig, game, random) : null;
        for (int i = 0; i < 80; i++) {
            game.add();
        }
    }

    private void meddleIfTwisted(Entity self) {
        if (twisted) {
            meddle(self);
        }
    }

    private void meddle(Entity self) {
        if (mayAct && random.nextInt(4) == 0) {
            mayAct = false;
            if (self != null && random.nextBoolean()) {
                game.nudge(self);
            } else if (twisted && random.nextInt(8) == 0) {
                twists.act();
            } else if (persistence != null && random.nextInt(40) == 0) {
                persistence.act();
            } else {
                game.act();
            }
            mayAct = true;
        }
    }

    private void upsetTheStore() {
        if (random.nextInt(15) == 0) {
            int unlucky = random.nextInt(9);
            rig.disk.unreadable = address -> Math.floorMod(address.hashCode(), 3) == unlucky;
            rig.disk.full = random.nextInt(3) == 0;
        }
        rig.nanosPerReading = random.nextInt(3) * 200_000L;
        rig.worker.run(random.nextInt(40));
    }

    private void step() {
        Census before = new Census(rig, game);
        before.check();
        Set<Entity> stood = new HashSet<>(rig.entities.findAll("*"));
        boolean waits = random.nextInt(4) == 0;
        int waitsBefore = rig.worker.waits;
        mayAct = meddling;
        if (waits) {
            rig.world.step(0.1);
        } else {
            rig.world.update(0.1);
        }
        mayAct = false;
        checkCallbacks();
        Census after = new Census(rig, game);
        after.check();
        if (!meddling) {
            // An open world may wait for its manifest, for a root that has leapt out of every source's reach.
            assertThat(waits || rig.streaming.contentHash() != null || rig.worker.waits == waitsBefore)
                    .as("the frame loop never waits")
                    .isTrue();
            if (!twisted) {
                checkBudget(before, after, stood);
            }
            checkHandover(before, after, waits);
        }
    }

    /** The runtime logs what a callback throws, failed assertions included. */
    private void checkCallbacks() {
        for (LogRecord record : rig.log) {
            if (record.getThrown() != null) {
                throw new AssertionError(record.getMessage(), record.getThrown());
            }
        }
        rig.log.clear();
    }

    private void checkBudget(Census before, Census after, Set<Entity> stood) {
        long content =
                after.stats.spawned() - before.stats.spawned() + after.stats.released() - before.stats.released();
        long ofProxies = rig.entities.findAll("proxy").stream()
                .filter(entity -> !stood.contains(entity))
                .count();
        if (content + ofProxies > rig.streaming.config().budget()) {
            long groupsMoved = game.expected.roots().stream()
                    .map(game::handle)
                    .filter(root -> root.exists() != stood.contains(root))
                    .count();
            boolean oneProxy = after.proxies.values().stream().anyMatch(proxy -> proxy.entities() == ofProxies);
            assertThat(content == 0 ? oneProxy : groupsMoved == 1 && ofProxies == 0)
                    .as("what exceeds the budget goes alone")
                    .isTrue();
        }
    }

    private void checkHandover(Census before, Census after, boolean waited) {
        boolean damaged = game.damagedProxy;
        game.damagedProxy = false;
        after.cells.forEach((name, cell) -> {
            boolean wasShown = before.isLive(name) || before.isCovered(name);
            // A group that is only loaded may have been filed there, and waits its turn.
            boolean joined = twisted
                    && wasShown
                    && before.cells.containsKey(name)
                    && cell.groups() > before.cells.get(name).groups();
            if (wasShown && !joined && !damaged && after.proxies.containsKey(name) && isInTheFarField(cell)) {
                assertThat(after.isLive(name) || after.isCovered(name))
                        .as("%s is still shown: %s, then %s", name, before.cells.get(name), cell)
                        .isTrue();
            }
            if (cell.state() == CellState.RESIDENT && !twisted && (waited || rig.nanosPerReading == 0)) {
                assertThat(after.isCovered(name))
                        .as("%s shows a proxy over its whole content", name)
                        .isFalse();
            }
        });
    }

    private boolean isInTheFarField(CellInfo cell) {
        return twisted
                ? rig.streaming.layers().stream()
                                .anyMatch(layer -> layer.name().equals(cell.layer()) && Twists.showsAll(layer))
                        && !twists.hasSwapped
                : isCertain(cell, true, true);
    }

    /** Whether the rule gives that aim whatever the cell's aim was. */
    private boolean isCertain(CellInfo cell, boolean ofProxy, boolean wanted) {
        boolean enabled =
                rig.streaming.layers().stream().anyMatch(layer -> layer.name().equals(cell.layer()) && layer.enabled());
        List<Oracle.Circle> circles = game.sources.stream()
                .filter(source -> enabled)
                .map(source -> Oracle.content(source.position(), Radii.NONE, RADII, Radii.NONE))
                .map(circle -> ofProxy ? Oracle.far(circle) : circle)
                .toList();
        return Oracle.wanted(!wanted, cell.key(), rig.streaming.config().cellSize(), circles) == wanted;
    }

    private void settle() {
        rig.disk.unreadable = address -> false;
        rig.disk.full = false;
        if (twisted) {
            twists.resume();
        }
        // Reads that failed on the worker are only noticed in the first round.
        for (int round = 0; round < 2; round++) {
            rig.world.step(60);
            rig.streaming.flush();
        }
        Census settled = new Census(rig, game);
        settled.check();
        new ArtCensus(rig).checkSettled();
        assertThat(List.of(settled.stats.pending(), settled.stats.failed()))
                .as("pending and failed")
                .containsOnly(0L);
        settled.cells.forEach((name, cell) -> {
            assertThat(cell.state()).as(name).isIn(CellState.RESIDENT, CellState.RELEASED);
            if (twisted) {
                assertThat(cell.active() && settled.isCovered(name) && cell.state() == CellState.RESIDENT)
                        .as("%s shows both", name)
                        .isFalse();
                return;
            }
            boolean resident = cell.state() == CellState.RESIDENT;
            assertThat(isCertain(cell, false, !resident))
                    .as("%s is %s against the rule", name, cell.state())
                    .isFalse();
            if (settled.proxies.containsKey(name) && !settled.isWhole(name)) {
                assertThat(isCertain(cell, true, !settled.isCovered(name)))
                        .as("the proxy of %s is against the rule", name)
                        .isFalse();
            }
        });
        if (twisted) {
            twists.checkGround(settled);
        }
        for (Expected.Thing root : game.expected.roots()) {
            if (!game.handle(root).exists()) {
                assertThat(rig.streaming.locate(root.id))
                        .isEqualTo(new Location(
                                rig.streaming.cellAt(root.worldPosition, root.layer),
                                root.layer,
                                game.expected.onTheMap(root.worldPosition),
                                false));
            }
        }
    }

    private void standEverything() {
        if (twisted) {
            twists.end();
        }
        Gameplay.LAYERS.forEach(layer -> rig.streaming.setLayer(layer, new LayerSettings().enabled(true)));
        rig.streaming.addSource(new Vector3d(), new Radii(1e9, 1e9));
        rig.streaming.flush();
        Census all = new Census(rig, game);
        all.check();
        new ArtCensus(rig).checkSettled();
        assertThat(rig.count("e*")).as("nothing is lost").isEqualTo(game.expected.things.size());
        assertThat(all.stats.bytesResident()).isEqualTo(all.stats.bytesStored());
        assertThat(all.stats.proxiesResident()).isZero();
        assertThat(all.stats.entitiesActive()).isEqualTo(all.stats.entitiesTotal());
        assertThat(activated).isEqualTo(started);
        checkCallbacks();
    }
}
