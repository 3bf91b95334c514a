package dev.vicinity.servers;

import dev.vicinity.Entity;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** What the games have done, and how much of it must have lasted. It knows nothing of cells, shards or batches. */
final class Model {
    static final String MARKS = "marks";

    /** Seconds that a checkpoint may take, over the time between two. */
    private static final double SLACK = 1.5;

    final Map<Long, Thing> things = new LinkedHashMap<>();
    final List<Deed> deeds = new ArrayList<>();

    private final Rig rig;
    private final List<Deed> pending = new ArrayList<>();

    Model(Rig rig) {
        this.rig = rig;
    }

    static String marksOf(Entity entity) {
        return String.valueOf(entity.attribute(MARKS));
    }

    static Thing.Place placeOf(Entity entity) {
        return new Thing.Place(entity.parent() == null ? 0 : entity.parent().id(), entity.position());
    }

    /** Expects a record's tree, whose ids follow from its root's. Returns its things. */
    List<Thing> expect(EntityRecord record, long id, long parent) {
        Thing thing = new Thing(
                record.name(),
                id,
                new Thing.Place(parent, record.transform().position()),
                record.components().get(Level.SCRIPT) != null);
        Thing clash = things.put(id, thing);
        rig.check(clash == null, "ids never clash", thing + " and " + clash);
        List<Thing> all = new ArrayList<>(List.of(thing));
        record.children().forEach(child -> all.addAll(expect(child, id + all.size(), id)));
        return all;
    }

    Deed note(Deed.Kind kind, Thing thing, ServerMachine server) {
        Deed deed = new Deed(deeds.size(), kind, thing, server);
        deeds.add(deed);
        pending.add(deed);
        thing.deeds.add(deed);
        rig.log(deed.toString());
        return deed;
    }

    /** Marks an entity, which must have all the marks that are safe, and none from the same cause. */
    Deed change(Entity entity, ServerMachine server, String cause) {
        Thing thing = things.get(entity.id());
        String marks = marksOf(entity);
        if (server.hasRun()) {
            checkUpToDate(thing, marks, server);
        }
        for (Deed earlier : thing.deeds) {
            rig.check(
                    cause == null || !cause.equals(earlier.cause) || !earlier.isIn(marks),
                    "a cause has one effect",
                    earlier);
        }
        Deed deed = note(Deed.Kind.CHANGE, thing, server);
        deed.cause = cause;
        entity.setAttribute(MARKS, marks + deed.number + " ");
        return deed;
    }

    /** Only a crash takes anything back. */
    void checkUpToDate(Thing thing, String marks, ServerMachine server) {
        for (Deed deed : thing.deeds) {
            if (deed.isMissingFrom(marks)
                    && (deed.fate == Deed.Fate.SAFE
                            || (deed.fate == Deed.Fate.PENDING && deed.server.hasRun() && !deed.server.isDead))) {
                rig.check(false, "a server has all that was done to a thing", server + " lacks " + deed);
            }
        }
    }

    /** After each tick. */
    void settleFates() {
        Set<ServerMachine> ended = new HashSet<>();
        pending.stream()
                .map(deed -> deed.server)
                .distinct()
                .filter(server -> server.isDead || !server.hasRun())
                .forEach(ended::add);
        for (Deed deed : pending) {
            if (ended.contains(deed.server) || deed.run != deed.server.run) {
                deed.fate = Deed.Fate.DOUBTFUL;
            } else if (rig.now() - Math.max(deed.time, deed.server.hinderedAt) > rig.checkpoint + SLACK) {
                deed.fate = Deed.Fate.SAFE;
            }
        }
        pending.removeIf(deed -> deed.fate != Deed.Fate.PENDING);
    }

    void noteCleanStop(ServerMachine server) {
        deeds.stream()
                .filter(deed -> deed.server == server && deed.run == server.run && deed.run != 0)
                .forEach(deed -> deed.fate = Deed.Fate.SAFE);
        pending.removeIf(deed -> deed.fate != Deed.Fate.PENDING);
    }

    /** Holds all that is stored against all that was done, once every server has stored what it has. */
    void checkAgainst(Census census, boolean hasSettled) {
        Map<Long, Double> lastedUpTo = new HashMap<>();
        Predicate<Deed> hasLasted = deed -> {
            Census.Stored stored = census.get(deed.thing.id);
            return stored != null && (deed.kind == Deed.Kind.CREATE || deed.isIn(stored.marks()));
        };
        deeds.stream()
                .filter(deed -> deed.run != 0 && hasLasted.test(deed))
                .forEach(deed -> lastedUpTo.put(deed.run, deed.time));
        // What a server stores is all that it had done by the end of some tick.
        Predicate<Deed> mustLast = deed -> deed.fate == Deed.Fate.SAFE
                || (deed.kind != Deed.Kind.TELL && deed.time < lastedUpTo.getOrDefault(deed.run, 0.0) - 1.5 * Rig.TICK);
        for (Thing thing : things.values()) {
            Census.Stored stored = census.get(thing.id);
            if (stored == null) {
                rig.check(
                        thing.deeds(Deed.Kind.DESTROY).findAny().isPresent()
                                || !thing.deeds(Deed.Kind.CREATE).allMatch(mustLast),
                        "nothing is lost",
                        thing);
                continue;
            }
            rig.check(thing.tag.equals(stored.tag()), "an id keeps its entity", thing + " is " + stored.tag());
            Thing.Place place = thing.firstPlace;
            for (Deed deed : thing.deeds) {
                if (deed.kind == Deed.Kind.DESTROY || deed.kind == Deed.Kind.CHANGE) {
                    rig.check(hasLasted.test(deed) || !mustLast.test(deed), "at most a checkpoint is lost", deed);
                }
                place = deed.place != null && hasLasted.test(deed) ? deed.place : place;
                if (deed.promise != null && (mustLast.test(deed) || hasLasted.test(deed))) {
                    long effects = thing.deeds.stream()
                            .filter(effect -> deed.promise.equals(effect.cause) && hasLasted.test(effect))
                            .count();
                    rig.check(
                            effects == 1
                                    || (!hasSettled
                                            && effects == 0
                                            && (deed.kind != Deed.Kind.TELL || census.hasTell(deed.promise))),
                            "a tell or a timer has one effect",
                            deed + " has " + effects);
                }
            }
            rig.check(
                    thing.player != null
                            || (place.parent() == stored.place().parent()
                                    && place.position().distance(stored.place().position()) < 1e-3),
                    "a thing is where it was left",
                    thing + " is at " + stored.place() + ", not " + place);
        }
        census.ids().forEach(id -> rig.check(things.containsKey(id), "nothing comes from nowhere", id));
    }
}
