package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Explanation;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A game's needs. With {@link Feature#NEEDS}, each thing needs its friend. */
final class Ties {
    private static final String TYPE = "Needs";

    private Ties() {}

    /** Null for no friend. */
    static void set(Game game, Entity entity, Entity friend) {
        entity.setAttribute("friend", friend);
        if (game.has(Feature.NEEDS)) {
            entity.addComponent(TYPE, Table.of("targets", friend == null ? List.of() : List.of(friend)));
        }
    }

    /** Whether anything needs a member of a group. */
    static boolean isNamed(Game game, Thing root) {
        return game.has(Feature.NEEDS)
                && game.expected.all().stream().anyMatch(thing -> topOfFriend(game, thing) == root);
    }

    /** Once nothing is due or paused: all that a wanted thing needs stands, and nothing stands that no such thing leads to. */
    static void checkSettled(Game game, Rule rule, Census census) {
        if (!game.has(Feature.NEEDS)) {
            return;
        }
        for (Thing thing : game.expected.where(thing -> thing.friend != null && thing.stands())) {
            Object named =
                    ((Table) ((Table) Glance.at(thing.handle).components().get(TYPE)).get("targets")).valueAt(0);
            Check.equal(named, Glance.at(thing.handle).attributes().get("friend"), "the target", thing);
            Entity friend = game.run.entities.byId(((EntityRef) named).id());
            if (!friend.exists()) {
                Explanation why = game.run.streaming.explain(friend.id());
                Check.that(
                        why.layer() == null
                                || rule.mayBar(why.layer())
                                || (why.reason().equals("memory") && anyHolderCannotBeCut(game)),
                        "what is needed stands",
                        thing + ": " + why.text());
            }
        }
        Set<Thing> held = new HashSet<>(
                game.expected.where(thing -> thing.stands() && standsByItself(game, thing.top(), census)).stream()
                        .map(Thing::top)
                        .toList());
        for (int before = -1; before != held.size(); ) {
            before = held.size();
            game.expected.where(thing -> held.contains(thing.top())).stream()
                    .map(thing -> topOfFriend(game, thing))
                    .filter(Objects::nonNull)
                    .forEach(held::add);
        }
        census.standing.keySet().forEach(root -> Check.that(held.contains(root), "what nothing holds goes", root));
    }

    /** Whether any holder stands apart from the cells. Any other holder goes if its need has no room. */
    private static boolean anyHolderCannotBeCut(Game game) {
        return game.expected.all().stream()
                .anyMatch(each -> each.friend != null
                        && each.stands()
                        && (each.top().layer == null
                                || game.expected.tree(each.top()).stream().anyMatch(member -> member.hasSource)));
    }

    private static boolean standsByItself(Game game, Thing top, Census census) {
        return top.layer == null
                || census.cells.get(census.standing.get(top)).state() == CellState.RESIDENT
                || game.expected.tree(top).stream().anyMatch(thing -> thing.hasSource);
    }

    private static Thing topOfFriend(Game game, Thing thing) {
        Thing friend = thing.friend == null ? null : game.expected.get(thing.friend);
        return friend == null ? null : friend.top();
    }
}
