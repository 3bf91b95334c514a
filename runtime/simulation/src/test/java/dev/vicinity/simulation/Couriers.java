package dev.vicinity.simulation;

import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A game's agents. Each goes to and fro in a lane of its own, watched or not, and arrives once and on time. In a game with bodies
 * something may be in the way, so there one only has to arrive once, and at its target.
 */
final class Couriers {
    private static final String TYPE = "Courier";
    private static final String AGENT = "NavAgent";
    private static final double ROUNDING = 1e-3;

    /** Metres between lanes, which is more than agents keep from each other. */
    private static final int LANE = 5;

    private static final int MOST = 6;

    /** Where one is going along its lane, and how fast. */
    record Errand(double x, double speed) {}

    private Couriers() {}

    static void defineIn(Game game) {
        game.run.entities.define(new ComponentType(TYPE, Table.EMPTY).on("arrived", (self, none) -> {
            Thing thing = game.expected.get(Thing.tagOf(self.entity()));
            Check.that(thing != null && thing.errand != null, "an agent arrives once", thing);
            double x = thing.errand.x;
            Check.that(
                    gap(self.entity().position().x, x) < (isExact(game) ? ROUNDING : 2 * LANE)
                            && (!isExact(game) || gap(thing.worldPosition.x, x) < ROUNDING),
                    "an agent arrives at its target, and not early",
                    thing + " is at " + self.entity().position() + ", going to " + x);
            game.did("  arrival of " + thing);
            thing.errand = null;
            if (game.oneIn(2)) {
                send(game, thing, self.entity());
            }
            game.faults.inCallback("hook");
        }));
    }

    static boolean isExact(Game game) {
        return !game.has(Feature.BODIES);
    }

    static void act(Game game) {
        List<Thing> all = game.expected.where(thing -> thing.kind == Thing.Kind.WALKING);
        if (all.size() < MOST && game.lanes < 2 * Game.SPAN / LANE && (all.isEmpty() || game.oneIn(2))) {
            add(game);
        } else if (!all.isEmpty()) {
            Thing thing = game.pick(all);
            if (thing.handle != null && game.oneIn(6)) {
                stop(game, thing);
            } else if (thing.handle != null) {
                game.run.streaming.edit(thing.handle, entity -> send(game, thing, entity));
            }
        }
    }

    /** Returns false if one is under way that the game has not met. */
    static boolean stopAll(Game game) {
        game.expected
                .where(thing -> thing.errand != null && thing.handle != null)
                .forEach(thing -> stop(game, thing));
        return game.expected.where(thing -> thing.errand != null).isEmpty();
    }

    /** Just before a frame of that length. */
    static void pass(Game game, double seconds) {
        for (Thing thing : game.expected.where(thing -> thing.errand != null)) {
            double most = thing.errand.speed * seconds;
            double way = Math.IEEEremainder(thing.errand.x - thing.worldPosition.x, Game.PERIOD);
            thing.worldPosition.x += Math.max(-most, Math.min(way, most));
            thing.worldPosition.y = ground(game, thing.worldPosition.x, thing.worldPosition.z);
        }
    }

    /** Of one that stands. */
    static void checkPlace(Game game, Thing thing, Vector3dc at) {
        if (isExact(game)) {
            Check.that(
                    gap(at.x(), thing.worldPosition.x) + gap(at.z(), thing.worldPosition.z) < ROUNDING
                            && Math.abs(at.y() - thing.worldPosition.y) < 0.2,
                    "an agent is where its speed has taken it",
                    thing + " is at " + at);
        } else {
            Check.that(
                    at.y() > ground(game, at.x(), at.z()) - 1, "no agent is under the ground", thing + " is at " + at);
            thing.worldPosition.set(at);
        }
    }

    /** Once nothing fails and nothing is due. */
    static void checkNoneIsOverdue(Game game) {
        for (Thing thing : game.expected.where(thing -> thing.kind == Thing.Kind.WALKING && isExact(game))) {
            Check.that(
                    thing.errand == null || gap(thing.worldPosition.x, thing.errand.x) > 0,
                    "no arrival is lost",
                    thing);
            if (thing.handle != null) {
                checkPlace(
                        game,
                        thing,
                        game.run.streaming.locate(thing.handle.id()).position());
            }
        }
    }

    private static void add(Game game) {
        // Lanes lie on no border of a cell, and the first ones are in the middle.
        double z = (game.lanes % 2 == 0 ? 1 : -1) * LANE * Math.floorDiv(game.lanes + 1, 2) + 0.37;
        double x = game.random.nextDouble(-Game.SPAN, Game.SPAN);
        game.lanes++;
        Errand errand = errand(game);
        String tag = game.newTag("courier");
        EntityRecord record = Game.tagged(tag, tag, new Vector3d(x, ground(game, x, z), z))
                .withComponent(AGENT, fields(errand, z))
                .withComponent(TYPE, Table.EMPTY);
        if (game.has(Feature.BODIES) && game.has(Feature.TERRAIN)) {
            record = record.withComponent("Character", Table.EMPTY);
        }
        Thing thing = EntityPlay.add(game, record, new Filing().layer(game.pick(Game.LAYERS)));
        thing.kind = Thing.Kind.WALKING;
        thing.errand = errand;
        game.did("add " + thing + " with " + errand);
    }

    private static void send(Game game, Thing thing, Entity entity) {
        thing.errand = errand(game);
        game.did("send on " + thing.errand + " " + thing);
        entity.addComponent(AGENT, fields(thing.errand, thing.worldPosition.z));
    }

    private static void stop(Game game, Thing thing) {
        game.did("stop " + thing);
        game.run.streaming.edit(thing.handle, entity -> {
            entity.component(AGENT).set("target", null);
            thing.errand = null;
        });
    }

    /** Some are so slow that they are still on their way after a game has settled. */
    private static Errand errand(Game game) {
        return new Errand(
                game.random.nextDouble(-Game.SPAN, Game.SPAN), game.random.nextDouble(0.1, game.oneIn(3) ? 1 : 30));
    }

    private static Table fields(Errand errand, double z) {
        return Table.of("target", Table.of("x", errand.x, "z", z), "speed", errand.speed);
    }

    private static double ground(Game game, double x, double z) {
        return Objects.requireNonNullElse(game.run.ground.terrain().heightAt(x, z), 0.0);
    }

    private static double gap(double one, double other) {
        return Math.abs(Math.IEEEremainder(one - other, Game.PERIOD));
    }
}
