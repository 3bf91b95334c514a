package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Compares seeded webs of needs with a brute-force statement of the rule. {@code -Dneeds.seeds=COUNT} plays more. */
class NeedsOracleTest {
    private static final int SEEDS = Integer.getInteger("needs.seeds", 40);
    private static final int GROUPS = 30;
    private static final int ROUNDS = 60;
    private static final int LOAD = 100;
    private static final int ACTIVATE = 40;
    private static final int RELEASED = 0;
    private static final int LOADED = 1;
    private static final int ACTIVE = 2;
    private static final List<String> LAYERS = List.of("a", "b");

    /** A root and its child, either of which may need and be needed. */
    private static final class Pair {
        final Map<Entity, List<Entity>> needs = new HashMap<>();
        Entity root;
        Entity child;
        String layer;
        double x;
    }

    @Test
    void whatStandsAndTheOrderOfHooksFollowTheRule() {
        int held = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            try (Rig rig = new Rig()) {
                held += new Game(rig, seed).play();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(held).as("groups that stood only for a need").isGreaterThan(SEEDS * ROUNDS);
    }

    private static final class Game {
        private final Rig rig;
        private final Random random;
        private final List<Pair> pairs = new ArrayList<>();
        private final Map<String, Integer> ceilings = new HashMap<>(Map.of("a", ACTIVE, "b", ACTIVE));
        private final List<String> faults = new ArrayList<>();
        private final StreamingPoint source;

        /** Whether nothing has changed since the last flush but the source's place, so that the order of hooks is promised. */
        private boolean onlyMoved;

        Game(Rig rig, int seed) {
            this.rig = rig;
            random = new Random(new SplittableRandom(seed).nextLong());
            rig.streaming.configure(new Settings()
                    .loadRadius(LOAD)
                    .unloadRadius(LOAD)
                    .activateRadius(ACTIVATE)
                    .deactivateRadius(ACTIVATE)
                    .budget(1 + random.nextInt(12)));
            rig.entities.define(new ComponentType("Probe", Table.EMPTY)
                    .onStart(self -> checkTargetsStand(self.entity(), "start"))
                    .onStop((self, reason) -> checkTargetsStand(self.entity(), "stop")));
            IntStream.range(0, GROUPS).forEach(i -> add());
            IntStream.range(0, random.nextInt(15, 45)).forEach(i -> setNeeds());
            if (random.nextBoolean()) {
                rig.streaming.deriveProxies(new ProxyOptions());
            }
            source = rig.source(0, 32);
        }

        int play() {
            int held = 0;
            for (int round = 0; round < ROUNDS; round++) {
                onlyMoved = random.nextBoolean();
                for (int turn = random.nextInt(1, 6); turn > 0; turn--) {
                    act();
                    for (int frame = random.nextInt(4); frame > 0; frame--) {
                        int waits = rig.worker.waits;
                        rig.world.update(0.1);
                        assertThat(rig.worker.waits).as("waits of frames").isEqualTo(waits);
                        rig.worker.run(random.nextInt(8));
                    }
                }
                rig.streaming.flush();
                held += check();
            }
            assertThat(rig.world.errorCount()).isZero();
            return held;
        }

        private void act() {
            Pair pair = pick();
            switch (onlyMoved ? 0 : random.nextInt(8)) {
                case 0, 1 -> source.setPosition(new Vector3d(anywhere(), 0, 32));
                case 2, 3, 4 -> setNeeds();
                case 5 -> {
                    pair.x = anywhere();
                    // A root that has left a wanted cell stays filed there, so it is captured afresh.
                    boolean stands = pair.root.exists();
                    if (stands) {
                        rig.streaming.detach(List.of(pair.root));
                    }
                    rig.streaming.edit(pair.root, root -> root.setPosition(pair.x, 0, 32));
                    if (stands) {
                        rig.streaming.capture(List.of(pair.root), new Filing().layer(pair.layer));
                    }
                }
                case 6 -> {
                    rig.streaming.remove(pair.root.id());
                    pairs.remove(pair);
                    add();
                }
                default -> {
                    ceilings.put("b", random.nextInt(3));
                    rig.streaming.setLayer(
                            "b",
                            new LayerSettings()
                                    .state(List.of(LayerState.UNLOADED, LayerState.LOADED, LayerState.ACTIVATED)
                                            .get(ceilings.get("b"))));
                }
            }
        }

        private int check() {
            Map<Pair, Integer> aims = new HashMap<>();
            pairs.forEach(pair -> aims.put(pair, own(pair)));
            for (int pass = 0; pass < pairs.size(); pass++) {
                for (Pair pair : pairs) {
                    targetsOf(pair)
                            .forEach(target -> aims.merge(
                                    target, Math.min(aims.get(pair), ceilings.get(target.layer)), Math::max));
                }
            }
            for (Pair pair : pairs) {
                assertThat(!pair.root.exists() ? RELEASED : pair.root.isActive() ? ACTIVE : LOADED)
                        .as(() -> rig.streaming.explain(pair.root.id()).text())
                        .isEqualTo(aims.get(pair));
                if (aims.get(pair) > own(pair)) {
                    assertThat(rig.streaming.explain(pair.root.id()).reason()).isEqualTo("needed");
                }
            }
            assertThat(faults).isEmpty();
            assertThat(rig.streaming.stats().pending()).isZero();
            return (int)
                    pairs.stream().filter(pair -> aims.get(pair) > own(pair)).count();
        }

        private int own(Pair pair) {
            double west = 64 * Math.floor(pair.x / 64);
            double x = source.position().x;
            double distance = Math.max(0, Math.max(west - x, x - west - 64));
            return Math.min(
                    ceilings.get(pair.layer), distance <= ACTIVATE ? ACTIVE : distance <= LOAD ? LOADED : RELEASED);
        }

        private void checkTargetsStand(Entity root, String hook) {
            Pair pair = holding(root).findFirst().orElse(null);
            if (onlyMoved && pair != null) {
                targetsOf(pair)
                        .filter(target -> ceilings.get(target.layer) != RELEASED && !target.root.exists())
                        .filter(target -> !reaches(target, pair, new HashSet<>()))
                        .forEach(target -> faults.add(hook + " of " + root + " without " + target.root));
            }
        }

        private boolean reaches(Pair from, Pair to, Set<Pair> seen) {
            return from == to || (seen.add(from) && targetsOf(from).anyMatch(next -> reaches(next, to, seen)));
        }

        private Stream<Pair> targetsOf(Pair pair) {
            return pair.needs.values().stream().flatMap(List::stream).flatMap(this::holding);
        }

        private Stream<Pair> holding(Entity entity) {
            return pairs.stream().filter(pair -> pair.root.equals(entity) || pair.child.equals(entity));
        }

        private void add() {
            Pair pair = new Pair();
            pair.x = anywhere();
            pair.layer = LAYERS.get(pairs.size() < 2 ? pairs.size() : random.nextInt(2));
            EntityRecord record = Rig.rock("root", pair.x, 32).withChildren(List.of(Rig.rock("child", 0, 0)));
            long id = rig.streaming
                    .add(
                            List.of(random.nextInt(3) == 0 ? record : record.withComponent("Probe", Table.EMPTY)),
                            new Filing().layer(pair.layer))
                    .ids()
                    .get(0);
            pair.root = rig.entities.byId(id);
            pair.child = rig.entities.byId(id + 1);
            pairs.add(pair);
        }

        private void setNeeds() {
            Pair pair = pick();
            Entity needer = either(pair);
            List<Entity> targets = Stream.generate(() -> either(pick()))
                    .limit(random.nextInt(3))
                    .toList();
            pair.needs.put(needer, targets);
            rig.streaming.edit(needer, entity -> entity.addComponent("Needs", Table.of("targets", targets)));
        }

        private Entity either(Pair pair) {
            return random.nextBoolean() ? pair.root : pair.child;
        }

        private Pair pick() {
            return pairs.get(random.nextInt(pairs.size()));
        }

        private double anywhere() {
            return random.nextInt(-600, 600) + 0.5;
        }
    }
}
