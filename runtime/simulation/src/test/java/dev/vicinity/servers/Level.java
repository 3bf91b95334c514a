package dev.vicinity.servers;

import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.network.Admission;
import dev.vicinity.network.Peer;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The script that every process of a seeded game runs. */
final class Level {
    static final String SCRIPT = "Thing";
    static final String TIMER = "timer";
    static final String SAY = "say";
    static final int CELL = 16;
    static final int SPAN = 80;
    static final double SIGHT = 30;
    private static final int ADDED_GROUPS = 25;

    private final Game game;
    private final Rig rig;
    private final Model model;
    private boolean isFounded;

    Level(Game game) {
        this.game = game;
        rig = game.rig;
        model = game.model;
    }

    /** Half of all coordinates are near a line that may be a border. */
    static Vector3d anywhere(Random dice) {
        DoubleSupplier coordinate = () -> dice.nextBoolean()
                ? dice.nextInt(-SPAN, SPAN) + 0.5
                : 4 * CELL * dice.nextInt(-1, 2) + dice.nextInt(-6, 7);
        return new Vector3d(coordinate.getAsDouble(), 0, coordinate.getAsDouble());
    }

    static EntityRecord record(String tag, Vector3dc at, Random dice) {
        EntityRecord record = plain(tag, at);
        record = dice.nextInt(4) == 0 ? record : record.withComponent(SCRIPT, Table.EMPTY);
        return dice.nextInt(4) == 0
                ? record.withChildren(List.of(record(tag + "'", new Vector3d(1, 0, 0), dice)))
                : record;
    }

    static Filing filing(Game game, Random dice) {
        List<String> layers = List.of("large", "lasting", Filing.DEFAULT_LAYER, Filing.DEFAULT_LAYER);
        return game.has(Feature.LAYERS) ? new Filing().layer(layers.get(dice.nextInt(layers.size()))) : new Filing();
    }

    void setUp(Machine machine) {
        if (game.has(Feature.BAKED)) {
            game.atlas.open(machine.streaming);
        }
        machine.streaming.configure(new Settings().cellSize(CELL).shardSize(game.has(Feature.SMALL_SHARDS) ? 2 : 4));
        if (game.has(Feature.LAYERS)) {
            machine.streaming.setLayer("large", new LayerSettings().level(1));
            machine.streaming.setLayer("lasting", new LayerSettings().persistent(true));
        }
        if (game.has(Feature.GENERATED)) {
            Atlas.generate(machine.streaming);
        }
        if (machine instanceof ServerMachine server) {
            setUpServer(server);
        } else {
            machine.entities.define(new ComponentType(SCRIPT, Table.of(TIMER, "")));
        }
        if (machine instanceof ClientMachine || game.has(Feature.SOURCES_ON_SERVERS)) {
            machine.entities.spawn(EntityRecord.named("Player")
                    .withComponent("StreamingSource", Table.of("loadRadius", SIGHT, "unloadRadius", SIGHT + 10)));
        }
        Random dice = new Random(game.seed);
        for (int i = 0; game.has(Feature.ADDED) && i < ADDED_GROUPS; i++) {
            EntityRecord record = record("a" + i, anywhere(dice), dice);
            long id = i % 5 == 0
                    ? machine.entities.spawn(record, null, true).id()
                    : machine.streaming
                            .add(List.of(record), filing(game, dice))
                            .ids()
                            .get(0);
            if (!isFounded) {
                model.expect(record, id, 0);
            }
        }
        isFounded = true;
    }

    private static EntityRecord plain(String tag, Vector3dc at) {
        return EntityRecord.named(tag).at(at.x(), at.y(), at.z()).withAttribute(Model.MARKS, " ");
    }

    private void setUpServer(ServerMachine server) {
        server.entities.define(new ComponentType(SCRIPT, Table.of(TIMER, ""))
                .onUpdate((self, dt) -> game.watch.simulated(self.entity(), server))
                .onWake(self -> {
                    model.change(self.entity(), server, (String) self.get(TIMER));
                    self.set(TIMER, "");
                })
                .on("told", (self, arguments) -> model.change(self.entity(), server, (String) arguments.get(0))));
        server.network.onJoin(peer -> Admission.as(admit(peer, server)));
        server.network.onLeave((peer, reason) -> game.players.left(peer, server));
        server.network.onShardEvent(event -> game.players.hear(event, server));
        server.network.on(SAY, (message, peer) -> {
            game.players.heard((String) message.get("cause"));
            model.change(peer.avatar(), server, (String) message.get("cause"));
        });
        server.world.onUpdate(dt -> game.scripts.play(server));
    }

    private Entity admit(Peer peer, ServerMachine server) {
        Entity avatar = peer.avatar();
        if (avatar == null) {
            for (Thing thing : model.things.values()) {
                rig.check(
                        !peer.name().equals(thing.player) || !thing.mustExist(),
                        "a player gets the avatar from the last time",
                        thing);
            }
            EntityRecord record =
                    plain(game.newTag(peer.name()), anywhere(rig.random)).withComponent(SCRIPT, Table.EMPTY);
            avatar = server.entities.spawn(record);
            Thing thing = model.expect(record, avatar.id(), 0).get(0);
            thing.player = peer.name();
            model.note(Deed.Kind.CREATE, thing, server);
        }
        rig.check(peer.name().equals(model.things.get(avatar.id()).player), "an avatar is its player's", avatar);
        game.players.joined(peer, avatar, model.change(avatar, server, null));
        return avatar;
    }
}
