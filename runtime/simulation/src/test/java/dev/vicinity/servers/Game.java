package dev.vicinity.servers;

import dev.vicinity.network.internal.database.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One seeded game of several servers and players. */
final class Game {
    private static final double PLAY_SECONDS = 30;

    final long seed;
    final Atlas atlas;
    final Rig rig;
    final Model model;
    final Set<Feature> features = EnumSet.noneOf(Feature.class);
    final Scripts scripts;
    final Players players;
    final Mishaps mishaps;
    final Watch watch;

    private final Map<String, Long> counts;
    private final List<Atlas.Group> given = new ArrayList<>();
    private int lastTag;

    Game(long seed, Atlas atlas, Map<String, Long> counts) {
        this.seed = seed;
        this.atlas = atlas;
        this.counts = counts;
        rig = new Rig(seed);
        Arrays.stream(Feature.values())
                .filter(feature -> rig.random.nextBoolean())
                .forEach(features::add);
        features.addAll(named("servers.with"));
        features.removeAll(named("servers.without"));
        model = new Model(rig);
        scripts = new Scripts(this);
        players = new Players(this);
        mishaps = new Mishaps(this);
        watch = new Watch(this);
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    String newTag(String prefix) {
        return prefix + ++lastTag;
    }

    void count(String what) {
        counts.merge(what, 1L, Long::sum);
    }

    Census census() {
        return new Census(rig, given);
    }

    void play() {
        setUp();
        while (rig.now() < PLAY_SECONDS) {
            step();
        }
        scripts.isOn = false;
        players.isOn = false;
        mishaps.isOn = false;
        settle();
        Census census = census();
        watch.checkSettled(census);
        players.checkSettled();
        model.checkAgainst(census, true);
        rig.tick();
        rig.clients().forEach(ClientMachine::leave);
        rig.servers().forEach(mishaps::stop);
        model.checkAgainst(census(), false);
        rig.tick();
        counts.merge("deeds", (long) model.deeds.size(), Long::sum);
    }

    private void setUp() {
        given.addAll(has(Feature.BAKED) ? atlas.baked : List.of());
        given.addAll(has(Feature.GENERATED) ? atlas.generated : List.of());
        given.forEach(group -> model.expect(group.record(), group.id(), 0));
        rig.checkpoint = rig.oneIn(3) ? 5 : 1;
        rig.slowestJob = has(Feature.SLOW_MACHINES) ? 0.12 : 0;
        rig.wires.delay(() -> has(Feature.SLOW_NETWORK) ? rig.random.nextDouble(0.15) : 0);
        rig.level = new Level(this)::setUp;
        rig.tap = (server, method, argument, hasTakenEffect) -> {
            if (hasTakenEffect && argument instanceof Batch) {
                count("commits");
                watch.checkStored();
            }
            mishaps.tap(server, argument);
        };
        rig.afterTick = () -> {
            model.settleFates();
            watch.checkTick();
        };
    }

    private void step() {
        mishaps.play();
        players.play();
        rig.tick();
    }

    /** Until all servers and players are in, and nothing has happened for as long as a timer and a checkpoint take. */
    private void settle() {
        double calm = Math.max(has(Feature.TIMERS) ? Scripts.LONGEST_TIMER : 0, rig.checkpoint) + 2;
        long told = -1;
        double calmSince = rig.now();
        for (double until = rig.now() + 90; rig.now() - calmSince < calm; step()) {
            long now = model.deeds.size()
                    + rig.servers().stream()
                            .mapToLong(server -> server.events.size())
                            .sum();
            if (now != told || !players.areAllIn() || !mishaps.areOver()) {
                told = now;
                calmSince = rig.now();
            }
            rig.check(rig.now() < until, "a game comes to rest", rig.servers());
        }
    }

    private static List<Feature> named(String property) {
        return Pattern.compile(",")
                .splitAsStream(System.getProperty(property, ""))
                .filter(name -> !name.isEmpty())
                .map(Feature::valueOf)
                .toList();
    }
}
