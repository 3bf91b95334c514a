package dev.vicinity.servers;

import dev.vicinity.Entity;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** What the servers' games do to the world. */
final class Scripts {
    static final double LONGEST_TIMER = 6;

    boolean isOn = true;
    private final Game game;
    private final Rig rig;
    private final Model model;

    Scripts(Game game) {
        this.game = game;
        rig = game.rig;
        model = game.model;
    }

    /** In each frame of a server, even one that is suspended. */
    void play(ServerMachine server) {
        while (isOn && rig.oneIn(5)) {
            act(server);
        }
    }

    void act(ServerMachine server) {
        List<Thing> all = List.copyOf(model.things.values());
        List<Thing> standing =
                all.stream().filter(thing -> server.has(thing.id)).toList();
        if (all.isEmpty() || rig.oneIn(10)) {
            create(server);
            return;
        }
        Thing thing = rig.pick(standing.isEmpty() || rig.oneIn(3) ? all : standing);
        // The search for a generated id takes long.
        if (Ids.isGenerated(thing.id) && !standing.contains(thing) && !rig.oneIn(5)) {
            return;
        }
        if (thing.hasScript && rig.oneIn(3)) {
            tell(server, thing);
            return;
        }
        boolean[] hasRun = {false};
        try {
            server.streaming.edit(server.entities.byId(thing.id), entity -> {
                hasRun[0] = true;
                alter(server, thing, entity, standing);
            });
        } catch (IllegalStateException refusal) {
            if (hasRun[0]) {
                throw refusal;
            }
            game.count("refused edits");
            rig.log(server + " cannot edit " + thing + ": " + refusal.getMessage());
        }
    }

    private void create(ServerMachine server) {
        EntityRecord record = Level.record(game.newTag("t"), Level.anywhere(rig.random), rig.random);
        long id = rig.oneIn(3)
                ? server.entities.spawn(record, null, true).id()
                : server.streaming
                        .add(List.of(record), Level.filing(game, rig.random))
                        .ids()
                        .get(0);
        model.expect(record, id, 0).forEach(thing -> model.note(Deed.Kind.CREATE, thing, server));
        rig.log("  at " + record.transform().position() + (server.has(id) ? " as a tree" : ""));
    }

    private void tell(ServerMachine server, Thing thing) {
        Deed deed = model.note(Deed.Kind.TELL, thing, server);
        deed.promise = "tell " + deed.number;
        server.network.tell(server.entities.byId(thing.id), deed.promise, Table.EMPTY);
    }

    private void alter(ServerMachine server, Thing thing, Entity entity, List<Thing> standing) {
        Deed deed = model.change(entity, server, null);
        int choice = rig.random.nextInt(12);
        List<Entity> tree = treeOf(entity).toList();
        boolean hasAvatar = tree.stream().anyMatch(each -> model.things.get(each.id()).player != null);
        if (choice == 0 && !hasAvatar) {
            tree.forEach(each -> model.note(Deed.Kind.DESTROY, model.things.get(each.id()), server));
            entity.destroy();
            return;
        } else if (choice == 1
                && thing.hasScript
                && game.has(Feature.TIMERS)
                && "".equals(entity.component(Level.SCRIPT).get(Level.TIMER))) {
            deed.promise = "timer " + deed.number;
            entity.component(Level.SCRIPT).set(Level.TIMER, deed.promise);
            entity.component(Level.SCRIPT).wakeIn(rig.random.nextDouble(LONGEST_TIMER));
        } else if (choice <= 3 && standing.contains(thing)) {
            relink(server, thing, entity, rig.pick(standing), tree, hasAvatar);
        } else if (choice <= 9 && entity.parent() == null) {
            entity.setPosition(
                    choice <= 5
                            ? Level.anywhere(rig.random)
                            : entity.position().add(rig.random.nextInt(-7, 8), 0, rig.random.nextInt(-7, 8)));
        }
        deed.place = Model.placeOf(entity);
        rig.log("  at " + deed.place + (standing.contains(thing) ? "" : " while away")
                + (entity.isReplicated() ? ", replicated" : ""));
    }

    /** Sets down what is carried or rides, and has anything else be carried or ride. */
    private void relink(
            ServerMachine server, Thing thing, Entity entity, Thing other, List<Entity> tree, boolean hasAvatar) {
        Entity parent = server.entities.byId(other.id);
        if (!game.has(hasAvatar ? Feature.RIDING : Feature.CARRYING)) {
            return;
        }
        if (entity.parent() != null) {
            Vector3d at = entity.worldPosition();
            entity.setParent(null);
            entity.setPosition(at);
            if (hasAvatar || entity.isReplicated() || rig.oneIn(2)) {
                entity.setReplicated(true);
            } else {
                server.streaming.capture(entity);
            }
        } else if (!tree.contains(parent)
                && (!hasAvatar || (thing.player != null && parent.parent() == null && other.player == null))) {
            entity.setParent(parent);
            entity.setPosition(0, 0, 1);
            game.count(hasAvatar ? "rides" : "things picked up");
        }
    }

    private static Stream<Entity> treeOf(Entity entity) {
        return Stream.concat(Stream.of(entity), entity.children().stream().flatMap(Scripts::treeOf));
    }
}
