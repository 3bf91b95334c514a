package dev.vicinity.simulation;

import dev.vicinity.TestWorlds;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** What lasts through all runs of one seed: its features, its dice, and the story so far. */
final class Game {
    /** {@code alike} has its hash, and those of the earlier releases that differ from it in nothing that the game changes. */
    record WorldFile(Path path, Set<String> alike, Expected content) {}

    /** Where the game files what it likes. */
    static final List<String> LAYERS = List.of("a", "b");

    static final int SPAN = 160;

    /** Of a map that wraps: a multiple of every cell side that a game uses, at every level. */
    static final double PERIOD = 19_200;

    private static final int ACTIONS_REMEMBERED = Integer.getInteger("simulation.story", 30);

    final long seed;
    final Random random;
    final Set<Feature> features;
    final Faults faults;
    final Path folder;

    /** Null in a game with no generator. */
    final Wilderness wilderness;

    Run run;
    Expected expected;

    /** The world file that each run opens, or null. */
    WorldFile world;

    /** Whether a proxy has been harmed since the last step. It is down until the budget has room for it again. */
    boolean damagedProxy;

    /** Whether two layers may still be changing places, which they do whatever the budget. */
    boolean swapping;

    /** How many steps have ended in each of {@link Census#STATES_OF_ROWS}. */
    final Map<String, Long> statesOfRows = new HashMap<>();

    /** The tags that keyed things have had, whether those still exist or not. */
    final Set<String> keys = new LinkedHashSet<>();

    /** Those of them that were spawned under a parent. */
    final Set<String> keysOfChildren = new HashSet<>();

    /** How many agents have been given a lane. */
    int lanes;

    private final Deque<String> story = new ArrayDeque<>();
    private int tags;

    Game(long seed, Path folder) {
        this.seed = seed;
        this.folder = folder;
        // Random's first numbers are alike for seeds that are.
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.features = Feature.chosenBy(random);
        this.faults = new Faults(features, random.nextLong());
        this.wilderness = has(Feature.GENERATOR) ? new Wilderness(this) : null;
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    /** Whether it is known where a thing is that does not stand. */
    boolean knowsPlaceOf(Thing thing) {
        return thing.kind != Thing.Kind.ROLLING && (thing.kind != Thing.Kind.WALKING || Couriers.isExact(this));
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Remembers an action, for the message of a failure. */
    void did(String action) {
        story.addLast(action);
        if (story.size() > ACTIONS_REMEMBERED) {
            story.removeFirst();
        }
    }

    String story() {
        return "seed " + seed + " " + features + ", after:\n  " + String.join("\n  ", story);
    }

    Vector3d anywhere() {
        return offset(SPAN);
    }

    Vector3d offset(int most) {
        return new Vector3d(random.nextInt(-most, most + 1), 0, random.nextInt(-most, most + 1));
    }

    /** Where its script has the grid begin. */
    Vector3d gridOrigin() {
        return has(Feature.GRIDS) ? new Vector3d((int) (seed % 3) * -19, 0, (int) (seed % 4) * 7) : new Vector3d();
    }

    /** A place, as the repeat of it that lies on the map. */
    Vector3d onTheMap(Vector3dc place) {
        Vector3d along = place.sub(gridOrigin(), new Vector3d());
        return has(Feature.WRAP)
                ? new Vector3d(
                        place.x() - PERIOD * Math.floor(along.x / PERIOD),
                        place.y(),
                        place.z() - PERIOD * Math.floor(along.z / PERIOD))
                : new Vector3d(place);
    }

    String newTag(String prefix) {
        return prefix + tags++;
    }

    /** A small tree of new things for the store. Their names repeat, so that nothing can tell them apart by those. */
    EntityRecord content(Vector3dc at) {
        return record(newTag("e"), at, random, 0);
    }

    /** The same to spawn. Each has a name of its own, since a restore may take a namesake for the same entity. */
    EntityRecord spawnable(Vector3dc at) {
        return record(newTag("own"), at, random, 0);
    }

    /** The same for the same tag and dice. */
    EntityRecord record(String tag, Vector3dc at, Random dice, int depth) {
        EntityRecord record = tagged(tag, tag.startsWith("own") ? tag : "thing " + dice.nextInt(20), at)
                .withModel(TestWorlds.MODELS.get(has(Feature.ART) ? dice.nextInt(TestWorlds.MODELS.size()) : 0));
        if (dice.nextInt(has(Feature.UNTOUCHED) ? 4 : 2) == 0) {
            record = record.withComponent(HookWatch.TYPE, Table.EMPTY);
        }
        if (has(Feature.CULLING) && dice.nextInt(3) == 0) {
            record = record.withComponent("Cullable", Table.EMPTY);
        }
        if (has(Feature.BELLS)) {
            record = Bells.dress(record, dice);
        }
        if (has(Feature.WALKERS)) {
            record = Walkers.dress(record, dice);
        }
        if (has(Feature.BODIES) && dice.nextInt(4) == 0) {
            record = record.withComponent("Collider", Table.of("shape", "sphere", "size", List.of(1, 1, 1)));
        }
        if (has(Feature.NAVIGATION)) {
            record = Roofs.dress(record, tag);
        }
        if (has(Feature.KEYS)) {
            keys.add(tag);
        }
        List<EntityRecord> children = new ArrayList<>();
        while (depth < 2 && dice.nextInt(3) == 0) {
            Vector3d offset = new Vector3d(dice.nextInt(-5, 6), 0, dice.nextInt(-5, 6));
            children.add(record(tag + "." + children.size(), offset, dice, depth + 1));
        }
        return record.withChildren(children).withKey(has(Feature.KEYS) ? tag : null);
    }

    static EntityRecord tagged(String tag, String name, Vector3dc at) {
        return EntityRecord.named(name)
                .at(at.x(), at.y(), at.z())
                .withModel(TestWorlds.MODELS.get(0))
                .withAttribute("tag", tag)
                .withAttribute("mark", 0);
    }
}
