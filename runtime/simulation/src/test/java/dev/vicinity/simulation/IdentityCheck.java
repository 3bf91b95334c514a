package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.record.EntityRef;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;

/** Checks who is who: each thing stands at most once and as it was left, and no handle leads to a stranger. */
final class IdentityCheck {
    /** How far the physics may leave a body from where it was put to rest, in metres. */
    private static final double SETTLING = 0.05;

    private final Game game;
    private final Run run;
    private final Expected expected;

    IdentityCheck(Game game, Run run, Expected expected) {
        this.game = game;
        this.run = run;
        this.expected = expected;
    }

    /** Also takes note of what the game could not know: generated things that have come, and releases. */
    void check() {
        meetWhatStands();
        noticeReleases(run, expected);
        for (Thing thing : expected.all()) {
            Thing top = thing.top();
            Check.equal(thing.stands(), top.layer == null || top.stands(), "whether it stands", thing);
            if (thing.stands()) {
                checkState(thing);
                checkPlace(thing);
                checkFriend(thing);
            }
        }
        run.handles.forEach(
                (handle, tag) -> Check.equal(handle.exists() ? Thing.tagOf(handle) : tag, tag, "the tag", handle));
        Check.that(
                run.terrain == null || (run.terrain.exists() && run.terrain.hasComponent("TerrainStream")),
                "the terrain lasts",
                run.terrain);
    }

    /** A release takes into the store what was put into a group, or detaches a group that has a replicated entity. */
    static void noticeReleases(Run run, Expected expected) {
        expected.all().forEach(thing -> thing.fromStore |= thing.isInGroup() && !thing.stands());
        for (Thing thing : expected.where(thing -> thing.replicated)) {
            Thing top = thing.top();
            if (top.layer != null && top.stands() && Glance.at(top.handle).cell() == null) {
                expected.takeOut(top);
            }
        }
    }

    void meetWhatStands() {
        Map<String, Entity> seen = new HashMap<>();
        for (Entity entity : run.entities.findAll("*")) {
            String tag = Thing.tagOf(entity);
            if (tag != null) {
                Thing thing = expected.get(tag);
                Check.that(seen.put(tag, entity) == null, "nothing is doubled", tag);
                Check.that(thing != null, "nothing is back from the dead", tag);
                thing.handle = thing.handle == null ? entity : thing.handle;
                Check.equal(thing.handle, entity, "the handle", thing);
                run.handles.putIfAbsent(entity, tag);
                if (game.wilderness != null) {
                    game.wilderness.checkId(tag, entity.id());
                }
            }
        }
    }

    private void checkState(Thing thing) {
        Glance entity = Glance.at(thing.handle);
        Thing root = thing.root();
        Check.equal(
                entity.isActive(),
                root.layer == null || Glance.at(root.handle).isActive(),
                "whether it is active",
                thing);
        Check.equal(entity.attributes().get("mark"), thing.mark, "the mark", thing);
        Check.equal(entity.has("StreamingSource"), thing.hasSource, "whether it has a source", thing);
        Check.equal(entity.isReplicated(), thing.replicated, "whether it is replicated", thing);
        Check.equal(entity.parent(), thing.parent == null ? null : thing.parent.handle, "the parent", thing);
    }

    private void checkPlace(Thing thing) {
        Vector3d at = Glance.at(thing.handle).worldPosition();
        if (thing.kind == Thing.Kind.WALKING) {
            Couriers.checkPlace(game, thing, at);
            return;
        }
        if (thing.kind == Thing.Kind.ROLLING) {
            Double ground = run.ground.terrain().heightAt(at.x, at.z);
            Check.that(ground == null || at.y >= ground, "no body is under the ground", thing.tag + " " + at);
            thing.worldPosition.set(at);
            return;
        }
        Vector3d off = at.sub(thing.worldPosition);
        if (game.has(Feature.WRAP)) {
            off.set(Math.IEEEremainder(off.x, Game.PERIOD), off.y, Math.IEEEremainder(off.z, Game.PERIOD));
        }
        if (off.length() > (thing.kind == Thing.Kind.RESTING ? SETTLING : 0)) {
            throw new AssertionError(thing + " is off its place by " + off);
        }
    }

    private void checkFriend(Thing thing) {
        Object kept = Glance.at(thing.handle).attributes().get("friend");
        Check.equal(kept != null, thing.friend != null, "whether it has a friend", thing);
        if (kept instanceof EntityRef ref && run.entities.byId(ref.id()).exists()) {
            Check.equal(Thing.tagOf(run.entities.byId(ref.id())), thing.friend, "the friend", thing);
        }
    }
}
