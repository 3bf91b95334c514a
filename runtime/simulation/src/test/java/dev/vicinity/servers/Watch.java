package dev.vicinity.servers;

import dev.vicinity.Entity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.shard.ShardInfo;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The checks of servers and clients: some in every tick, and some once all is calm. */
final class Watch {
    private static final double TAKEOVER = 10;

    /** With nothing amiss, a client learns of a change within so many seconds, or gives up what it has. */
    private static final double LAG = 3.5;

    /** What comes to stand on a client may lack only the changes of so many seconds. */
    private static final double LAG_AT_LANDING = 2;

    /** Seconds for which a client may keep what a dead server has said. */
    private static final double AFTERMATH = 17;

    private static final double MARGIN = 4;

    private final Game game;
    private final Rig rig;
    private final Model model;
    private final Map<String, Double> heldAt = new HashMap<>();
    private final Map<ClientMachine, Set<Long>> seen = new HashMap<>();

    Watch(Game game) {
        this.game = game;
        rig = game.rig;
        model = game.model;
    }

    void simulated(Entity entity, ServerMachine server) {
        rig.check(server.run == 0 || server.hasRun() || server.isDead, "an evicted server simulates nothing", entity);
    }

    /** After each commit: the database alone must have everything once, whoever dies now. */
    void checkStored() {
        Census census = game.census();
        for (Thing thing : model.things.values()) {
            rig.check(census.get(thing.id) != null || !thing.mustExist(), "the database has everything", thing);
        }
    }

    void checkTick() {
        Map<Long, ServerMachine> standing = new HashMap<>();
        for (ServerMachine server : rig.servers()) {
            server.hinderedAt = server.isHindered() ? rig.now() : server.hinderedAt;
            rig.check(server.network.failure() == null, "a server goes on", server.network.failure());
            if (server.isSimulating()) {
                server.shards.forEach(shard -> heldAt.put(shard, rig.now()));
                things(server).forEach((id, entity) -> {
                    rig.check(standing.put(id, server) == null, "a thing stands on one server", entity);
                    model.checkUpToDate(model.things.get(id), Model.marksOf(entity), server);
                });
            }
        }
        if (!game.mishaps.isRecent(TAKEOVER) && !rig.servers().isEmpty()) {
            heldAt.forEach(
                    (shard, time) -> rig.check(rig.now() - time < TAKEOVER, "a shard is taken over in time", shard));
        }
        rig.clients().forEach(this::checkSight);
    }

    /** Once nothing has happened for a while. */
    void checkSettled(Census census) {
        rig.check(census.cargo().isEmpty(), "no handover is left", census.cargo());
        for (ServerMachine server : rig.servers()) {
            for (ShardInfo shard : server.network.shards()) {
                boolean owns = rig.database.ownerOf(CellKey.parse(shard.key())) == server.run;
                rig.check(
                        owns == server.name.equals(shard.owner()) && owns == server.shards.contains(shard.key()),
                        "a server knows its shards",
                        server + " " + shard);
            }
            rig.check(server.shards.containsAll(server.fixedShards), "a server has its fixed shards", server);
            things(server).forEach((id, entity) -> {
                checkSame(server, entity, census.get(id));
                rig.check(
                        entity.parent() != null || isInOwnShard(server, entity.position(), MARGIN),
                        "only the owner simulates",
                        server + " " + entity);
            });
        }
        for (long id : census.ids()) {
            Vector3dc root = census.get(id).root();
            rig.servers().stream()
                    .filter(server -> isInOwnShard(server, root, -MARGIN - 1)
                            && !model.things.get(id).deeds.isEmpty())
                    .forEach(server -> server.streaming.edit(
                            server.entities.byId(id),
                            entity -> rig.check(
                                    Model.marksOf(entity).equals(census.get(id).marks()),
                                    "an owner finds all that it has",
                                    entity)));
        }
        for (ClientMachine client : rig.clients()) {
            Map<Long, Entity> has = things(client);
            has.forEach((id, entity) -> checkSame(client, entity, census.get(id)));
            Vector3d eye = client.avatar().worldPosition();
            rig.check(client.streaming.isReady(eye, Level.SIGHT), "a client has its cells", client);
            for (long id : census.ids()) {
                Census.Stored stored = census.get(id);
                boolean isNear = !stored.isAway() && stored.root().distance(eye) < Level.SIGHT - 2 * MARGIN;
                rig.check(!isNear || has.containsKey(id), "a client has what is near", client + " lacks " + stored);
            }
        }
    }

    private void checkSame(Machine machine, Entity entity, Census.Stored stored) {
        boolean rides = model.things.get(entity.id()).player != null && entity.parent() != null;
        Thing.Place place = rides ? new Thing.Place(0, entity.worldPosition()) : Model.placeOf(entity);
        if (stored == null
                || stored.isAway()
                || !stored.marks().equals(Model.marksOf(entity))
                || stored.place().parent() != place.parent()
                || stored.place().position().distance(place.position()) > 1e-3) {
            rig.log(machine.streaming.explain(entity.id()).text());
            rig.check(
                    false,
                    "all end with the same",
                    machine + " has " + model.things.get(entity.id()) + " at " + place + " with" + Model.marksOf(entity)
                            + "for " + stored);
        }
    }

    private boolean isInOwnShard(ServerMachine server, Vector3dc at, double margin) {
        double side = Level.CELL * server.streaming.config().shardSize();
        return server.shards.stream()
                .map(CellKey::parse)
                .anyMatch(shard -> Math.abs(at.x() - (shard.x() + 0.5) * side) < side / 2 + margin + 1e-6
                        && Math.abs(at.z() - (shard.z() + 0.5) * side) < side / 2 + margin + 1e-6);
    }

    private void checkSight(ClientMachine client) {
        Map<Long, Entity> has = things(client);
        Set<Long> before = seen.getOrDefault(client, Set.of());
        seen.put(client, has.keySet());
        if (!client.isReady || client.loss != null || game.mishaps.isRecent(AFTERMATH)) {
            return;
        }
        has.forEach((id, entity) -> {
            double knownUpTo = rig.now() - (before.contains(id) ? LAG : LAG_AT_LANDING);
            String marks = Model.marksOf(entity);
            for (Deed deed : model.things.get(id).deeds) {
                if (deed.fate != Deed.Fate.DOUBTFUL && deed.time < knownUpTo && deed.isMissingFrom(marks)) {
                    rig.check(false, "a client sees nothing that is out of date", client + " lacks " + deed);
                }
            }
        });
    }

    private Map<Long, Entity> things(Machine machine) {
        Map<Long, Entity> things = new LinkedHashMap<>();
        Set<String> tags = new HashSet<>();
        for (Entity entity : machine.entities.findAll("*")) {
            if (entity.attribute(Model.MARKS) != null) {
                Thing thing = model.things.get(entity.id());
                if (thing == null || !thing.tag.equals(entity.name()) || !tags.add(thing.tag)) {
                    rig.check(false, "nothing is doubled", machine + " " + entity);
                } else {
                    things.put(entity.id(), entity);
                }
            }
        }
        return things;
    }
}
