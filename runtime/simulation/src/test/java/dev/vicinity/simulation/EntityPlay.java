package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.Streaming;
import dev.vicinity.TestWorlds;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.Location;
import dev.vicinity.internal.stream.report.CellOccupants;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.joml.Vector3d;

/** Random things that a game does to its entities, each done to the world and to what is expected of it. */
final class EntityPlay {
    private final Game game;

    EntityPlay(Game game) {
        this.game = game;
    }

    static Thing add(Game game, EntityRecord record, Filing filing) {
        long first = game.run.streaming.add(List.of(record), filing).ids().get(0);
        Thing root = game.expected.add(record, null, place -> game.run.entities.byId(first + place));
        game.expected.file(root, filing.layer());
        game.expected.tree(root).forEach(thing -> game.run.handles.putIfAbsent(thing.handle, thing.tag));
        return root;
    }

    static Thing spawn(Game game, EntityRecord record, Thing parent) {
        if (parent != null && record.key() != null) {
            game.keysOfChildren.add(record.key());
        }
        long first = game.run
                .entities
                .spawn(record, parent == null ? null : parent.handle, false)
                .id();
        return game.expected.add(record, parent, place -> game.run.entities.byId(first + place));
    }

    void act() {
        if (!game.keys.isEmpty() && game.oneIn(3)) {
            new KeyPlay(game).act();
        }
        if (game.has(Feature.CAPTURED) && game.oneIn(4)) {
            new CapturedPlay(game).act();
        }
        switch (game.random.nextInt(14)) {
            case 0, 1 -> add();
            case 2 -> spawn(null);
            case 3, 4 -> withAny(thing -> thing.kind == Thing.Kind.PLAIN && thing.handle != null, this::reachFromAfar);
            case 5 -> withAny(thing -> thing.kind == Thing.Kind.PLAYER, this::board);
            case 6, 7 -> withStanding(this::look);
            default -> withStanding(this::change);
        }
    }

    void add() {
        List<Thing> neighbours = game.has(Feature.UNTOUCHED) && !game.oneIn(3)
                ? game.expected.where(root ->
                        root.layer != null && Game.LAYERS.contains(root.layer) && root.kind != Thing.Kind.WALKING)
                : List.of();
        Vector3d at = neighbours.isEmpty() ? game.anywhere() : game.offset(6).add(game.pick(neighbours).worldPosition);
        Thing root = add(game, game.content(at), filing());
        game.did("add " + root);
    }

    /** What may be done in the middle of a destruction or an edit without the expectation losing track. */
    void nudge(Entity entity) {
        Thing thing = game.expected.get(Thing.tagOf(entity));
        if (thing != null && entity.equals(thing.handle)) {
            Vector3d by = game.offset(game.oneIn(40) ? 2000 : game.oneIn(4) ? 120 : 12);
            by.y = game.has(Feature.GRIDS) && !carries(thing, Thing.Kind.PLAYER) ? game.random.nextInt(-12, 13) : 0;
            game.did("move by " + by + " " + thing);
            entity.setPosition(entity.position().add(by));
            game.expected.move(thing, by);
            thing.mark = game.random.nextDouble();
            entity.setAttribute("mark", thing.mark);
        }
    }

    /** Builds an entity that stands as a row, which must change nothing about it. */
    void touch(Entity entity) {
        Glance before = Glance.at(entity);
        if (before.isRow()) {
            Check.equal(entity.name(), before.name(), "the name", entity);
            Check.equal(Glance.at(entity).facts(), before.facts(), "what is built", entity);
        }
    }

    private void look(Thing thing) {
        game.did("look at " + thing);
        Glance glance = Glance.at(thing.handle);
        Entity first = game.run.entities.findAll("*").stream()
                .filter(entity -> Glance.at(entity).name().equals(glance.name()))
                .findFirst()
                .orElseThrow();
        Check.equal(game.run.entities.find(glance.name()), first, "the first namesake", thing);
        if (glance.has("Collider") && glance.isActive()) {
            Vector3d at = glance.worldPosition();
            Check.that(
                    game.run
                                    .ground
                                    .physics()
                                    .raycast(
                                            new Vector3d(0, 2 + (game.has(Feature.NAVIGATION) ? Roofs.TOP : 0), 0)
                                                    .add(at),
                                            at)
                            != null,
                    "a ray meets a collider",
                    thing);
            return;
        }
        touch(thing.handle);
        if (thing.layer != null) {
            Location at = streaming().locate(thing.handle.id());
            Check.equal(new CellOccupants.CellName(at.key(), at.layer()), glance.cell(), "the cell", thing);
        }
    }

    private void change(Thing thing) {
        int choice = game.random.nextInt(18);
        switch (thing.kind == Thing.Kind.PLAIN || choice == 1 ? choice : -1) {
            case 0 -> destroy(thing);
            case 1 -> spawn(thing);
            case 2, 3 -> withStanding(parent -> reparent(thing, parent));
            case 4 -> withAny(each -> each.kind == Thing.Kind.PLAYER, player -> reparent(thing, player));
            case 5 -> reparent(thing, null);
            case 6, 7, 8 -> capture(thing);
            case 9 -> detach(thing);
            case 10 -> replicate(thing);
            case 11 -> toggleSource(thing);
            case 12 -> thing.handle.spatial();
            case 13 -> {
                if (!Walkers.play(game, thing.handle)) {
                    thing.handle.component("Model").set("model", game.pick(TestWorlds.MODELS));
                }
            }
            case 14, 15 -> withAny(friend -> friend.handle != null, friend -> befriend(thing, friend));
            default -> nudge(thing.handle);
        }
    }

    private void reachFromAfar(Thing thing) {
        int choice = game.random.nextInt(10);
        game.did("reach for " + thing);
        if (choice == 0) {
            game.did("  remove");
            Check.equal(streaming().remove(thing.handle.id()), thing.layer != null, "whether it is removed", thing);
            if (thing.layer != null) {
                game.expected.drop(thing);
            }
        } else if (choice == 1) {
            Explanation why = streaming().explain(thing.handle.id());
            Check.that(
                    Objects.equals(why.layer(), thing.top().layer)
                            || why.reason().equals("failed"),
                    "explain knows where it is: " + why.text(),
                    thing);
        } else {
            List<Thing> others = game.expected.where(other -> other.kind == Thing.Kind.PLAIN && other.stands());
            streaming().edit(thing.handle, entity -> {
                switch (others.isEmpty() ? 0 : choice) {
                    case 2 -> destroy(thing);
                    case 3 -> spawn(thing);
                    case 4 -> reparent(thing, game.pick(others));
                    case 5 -> reparent(game.pick(others), thing);
                    default -> nudge(entity);
                }
            });
        }
    }

    void clear() {
        String layer = game.pick(Game.LAYERS);
        game.did("clear " + layer);
        streaming().clear(layer);
        game.expected.where(root -> layer.equals(root.layer)).forEach(game.expected::drop);
    }

    private void spawn(Thing parent) {
        game.did("spawn " + spawn(game, game.spawnable(parent == null ? game.anywhere() : game.offset(5)), parent));
    }

    private void destroy(Thing thing) {
        if (!carries(thing, Thing.Kind.PLAYER)) {
            game.did("destroy " + thing);
            thing.handle.destroy();
            game.expected.destroy(thing);
        }
    }

    private void board(Thing player) {
        if (player.parent != null && game.oneIn(2)) {
            reparent(player, null);
        } else {
            withStanding(vehicle -> reparent(player, vehicle));
        }
    }

    private void reparent(Thing thing, Thing parent) {
        boolean bringsSource = game.expected.tree(thing).stream().anyMatch(each -> each.hasSource);
        if (parent == thing.parent
                || (parent != null && (parent.isUnder(thing) || (bringsSource && !isAllStored(parent))))) {
            return;
        }
        game.did("put " + thing + " under " + parent);
        if (parent == null || parent.top() != thing.top()) {
            game.expected.takeOut(thing);
        }
        thing.parent = parent;
        thing.handle.setParent(parent == null ? null : parent.handle);
    }

    private void capture(Thing thing) {
        Filing filing = filing();
        game.did("capture into " + filing.layer() + " " + thing);
        boolean taken = !filing.layer().equals(thing.top().layer)
                && game.expected.members(thing).stream().noneMatch(each -> each.replicated);
        Check.count(streaming().capture(List.of(thing.handle), filing).groups(), taken ? 1 : 0, "what was captured");
        if (taken) {
            game.expected.file(thing, filing.layer());
        }
    }

    private void detach(Thing thing) {
        game.did("detach " + thing);
        Check.count(streaming().detach(List.of(thing.handle)), thing.layer == null ? 0 : 1, "what was detached");
        if (thing.layer != null) {
            game.expected.takeOut(thing);
        }
    }

    private void replicate(Thing thing) {
        thing.replicated = game.oneIn(3);
        game.did("replicated " + thing.replicated + " " + thing);
        thing.handle.setReplicated(thing.replicated);
    }

    private void toggleSource(Thing thing) {
        game.did("toggle the source of " + thing);
        thing.hasSource = !thing.handle.removeComponent("StreamingSource") && isAllStored(thing) && game.oneIn(2);
        if (thing.hasSource) {
            thing.handle.addComponent("StreamingSource", Table.of("enabled", false));
        }
    }

    private void befriend(Thing thing, Thing friend) {
        game.did("befriend " + thing + " and " + friend);
        thing.friend = friend.tag;
        Ties.set(game, thing.handle, friend.handle);
    }

    /** Sources only go under such things, which keeps the Player the only rider. */
    private static boolean isAllStored(Thing thing) {
        return thing == null || (thing.fromStore && isAllStored(thing.parent));
    }

    private boolean carries(Thing top, Thing.Kind kind) {
        return game.expected.tree(top).stream().anyMatch(thing -> thing.kind == kind);
    }

    private Filing filing() {
        return new Filing().layer(game.pick(Game.LAYERS)).store(game.oneIn(4) ? Store.MEMORY : Store.VFS);
    }

    private void withStanding(Consumer<Thing> action) {
        withAny(thing -> thing.stands() && !thing.kind.isLeftAlone(), action);
    }

    private void withAny(Predicate<Thing> which, Consumer<Thing> action) {
        List<Thing> choices = game.expected.where(which);
        if (!choices.isEmpty()) {
            action.accept(game.pick(choices));
        }
    }

    private Streaming streaming() {
        return game.run.streaming;
    }
}
