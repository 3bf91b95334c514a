package dev.vicinity.simulation;

import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.record.Table;
import java.util.List;

/** A game's timers. Each rings once, not early, and only for a thing that still has it, whatever befalls that. */
final class Alarms {
    private static final String TYPE = "Alarm";
    private static final double ROUNDING = 1e-5;

    private Alarms() {}

    static void defineIn(Game game) {
        game.run.entities.define(new ComponentType(TYPE, Table.EMPTY).onWake(self -> {
            Thing thing = game.expected.get(Thing.tagOf(self.entity()));
            Check.that(
                    thing != null && thing.alarmIn != null && thing.alarmIn <= ROUNDING,
                    "a timer rings once, and not early",
                    self + " in " + (thing == null ? null : thing.alarmIn));
            thing.alarmIn = null;
            thing.mark = game.random.nextDouble();
            self.entity().setAttribute("mark", thing.mark);
            if (game.oneIn(4)) {
                set(game, thing, self);
            }
            game.faults.inCallback("hook");
        }));
    }

    static void act(Game game) {
        List<Thing> things = game.expected.where(thing -> thing.kind == Thing.Kind.PLAIN && thing.handle != null);
        if (!things.isEmpty()) {
            Thing thing = game.pick(things);
            if (thing.alarmIn != null && game.oneIn(3)) {
                cancel(game, thing);
            } else {
                game.run.streaming.edit(
                        thing.handle, entity -> set(game, thing, entity.addComponent(TYPE, Table.EMPTY)));
            }
        }
    }

    /** Returns false if one is on a thing that the game has not met. */
    static boolean cancelAll(Game game) {
        game.expected
                .where(thing -> thing.alarmIn != null && thing.handle != null)
                .forEach(thing -> cancel(game, thing));
        return game.expected.where(thing -> thing.alarmIn != null).isEmpty();
    }

    /** Just before a frame of that length. */
    static void pass(Game game, double seconds) {
        game.expected.where(thing -> thing.alarmIn != null).forEach(thing -> thing.alarmIn -= seconds);
    }

    /** Once nothing fails and nothing is due. */
    static void checkNoneIsOverdue(Game game) {
        for (Thing thing : game.expected.all()) {
            Check.that(
                    thing.alarmIn == null || thing.alarmIn > -ROUNDING,
                    "no timer is lost",
                    thing + " in " + thing.alarmIn);
        }
    }

    private static void set(Game game, Thing thing, Component alarm) {
        thing.alarmIn = game.random.nextDouble(game.oneIn(5) ? 900 : 20);
        game.did("wake in " + thing.alarmIn + " " + thing);
        alarm.wakeIn(thing.alarmIn);
    }

    private static void cancel(Game game, Thing thing) {
        game.did("cancel the timer of " + thing);
        game.run.streaming.edit(thing.handle, entity -> {
            entity.component(TYPE).cancelWake();
            thing.alarmIn = null;
        });
    }
}
