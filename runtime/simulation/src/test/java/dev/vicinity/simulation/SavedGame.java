package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.SaveOptions;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.joml.Vector3d;

/** A save, and what the manual says that restoring it gives. */
final class SavedGame {
    /** Where a loose thing hung on one of the game's own that the save does not hold. */
    private record Hold(String holder, Vector3d offset) {}

    final Path path;

    private final Run run;
    private final String contentHash;
    private final Set<String> included;
    private final Expected held;
    private final Map<String, Hold> holds = new HashMap<>();
    private final Map<String, Entity> handles = new HashMap<>();

    /** Saves. The game's data is a handle to each thing that is saved. */
    SavedGame(Game game, Path path, List<Thing> included) {
        this.path = path;
        this.run = game.run;
        this.contentHash = run.streaming.contentHash();
        this.included = included.stream().map(thing -> thing.tag).collect(Collectors.toSet());
        held = game.expected.copy(
                thing -> thing.isInGroup() || thing.isAtOrBelow(above -> above.fromStore || included.contains(above)));
        Table.Builder data = new Table.Builder();
        for (Thing thing : game.expected.where(thing -> held.get(thing.tag) != null)) {
            if (thing.handle != null) {
                data.put(thing.tag, thing.handle);
                handles.put(thing.tag, thing.handle);
            }
            if (thing.fromStore && thing.parent != null && held.get(thing.parent.tag) == null) {
                holds.put(
                        thing.tag,
                        new Hold(thing.parent.tag, new Vector3d(thing.worldPosition).sub(thing.parent.worldPosition)));
            }
        }
        run.streaming.save(
                path,
                new SaveOptions()
                        .data(data.build())
                        .include(included.stream().map(thing -> thing.handle).toList()));
    }

    /** Whether it is known what restoring it gives. */
    boolean fits(Game game) {
        return game.world == null
                ? contentHash == null
                : contentHash != null && game.world.alike().contains(contentHash);
    }

    void restore(Game game) {
        long faultsBefore = game.faults.total();
        Table data = game.run.streaming.restore(path);
        Expected expected = game.expected;
        Map<String, Entity> scripted = new HashMap<>();
        expected.where(thing -> thing.kind == Thing.Kind.SCRIPTED || thing.kind == Thing.Kind.PLAYER)
                .forEach(thing -> scripted.put(thing.tag, thing.handle));
        takeAwayWhatGoes(expected);
        expected.stamps.clear();
        expected.stamps.addAll(held.stamps);
        for (Thing thing : held.copy(each -> true).all()) {
            expected.add(thing);
            if (data != null && data.get(thing.tag) instanceof EntityRef ref) {
                thing.handle = game.run.entities.byId(ref.id());
                Check.equal(game.run.handles.getOrDefault(thing.handle, thing.tag), thing.tag, "the tag", thing);
                game.run.handles.put(thing.handle, thing.tag);
            }
            Entity lasting = game.run == run ? handles.get(thing.tag) : scripted.get(thing.tag);
            Check.that(lasting == null || lasting.equals(thing.handle), "the handle " + lasting + " lasts", thing);
            // Which of the game's own are replicated is the run's business.
            thing.replicated = thing.fromStore ? thing.replicated : thing.stands() && thing.handle.isReplicated();
        }
        expected.where(Thing::isInGroup).forEach(thing -> thing.fromStore = true);
        if (game.faults.total() > faultsBefore) {
            new IdentityCheck(game, game.run, expected).meetWhatStands();
            allowForFailedReads(expected);
        }
        holds.forEach((tag, hold) -> {
            Thing thing = expected.get(tag);
            thing.parent = expected.get(hold.holder());
            if (thing.parent != null) {
                expected.move(
                        thing,
                        new Vector3d(thing.parent.worldPosition)
                                .add(hold.offset())
                                .sub(thing.worldPosition));
            }
        });
    }

    /** A group that cannot be read back at once waits like any other, with no rider and nothing replicated. */
    private static void allowForFailedReads(Expected expected) {
        for (Thing thing : expected.all()) {
            thing.replicated &= thing.stands();
            thing.parent = thing.kind == Thing.Kind.PLAYER && thing.parent != null && !thing.parent.stands()
                    ? null
                    : thing.parent;
        }
    }

    private boolean isUnderIncluded(Thing thing) {
        return included.contains(thing.tag)
                || (thing != thing.top() && !thing.fromStore && isUnderIncluded(thing.parent));
    }

    private void takeAwayWhatGoes(Expected expected) {
        Set<Thing> going = Set.copyOf(expected.where(thing ->
                thing.fromStore || thing.isInGroup() || held.get(thing.tag) != null || isUnderIncluded(thing)));
        expected.all()
                .forEach(thing ->
                        thing.parent = thing.parent != null && going.contains(thing.parent) ? null : thing.parent);
        going.forEach(expected::remove);
    }
}
