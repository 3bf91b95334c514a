package dev.vicinity.network;

import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.network.internal.client.Client;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.server.Game;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The game's handlers, and what happens where it has none. What one throws is logged, and harms nothing else. */
final class Handlers implements Game, Client.Game {
    private static final String PLAYER = "Player";
    private static final String USUAL_MODEL = "@builtin::meshes.person";

    private static final List<String> COPIED = List.of(Builtin.MODEL, "Collider", "Character", "RigidBody");

    final Subscribers<BiConsumer<Peer, String>> leaves;
    final Subscribers<Runnable> readies;
    final Subscribers<Consumer<String>> losses;
    final Subscribers<Consumer<ShardEvent>> shardEvents;

    @Nullable
    Function<Peer, Admission> join;

    @Nullable
    BiFunction<Peer, Vector3dc, @Nullable Vector3dc> move;

    /** Why a connection was lost, if no handler heard of it. */
    @Nullable
    String unheardLoss;

    private final Vicinity world;
    private final Callbacks callbacks;
    private final Function<Visitor, Peer> peers;
    private final Map<String, Subscribers<BiConsumer<Table, @Nullable Peer>>> messages = new HashMap<>();
    private boolean hasWarnedOfUnheard;

    Handlers(Vicinity world, Callbacks callbacks, Function<Visitor, Peer> peers) {
        this.world = world;
        this.callbacks = callbacks;
        this.peers = peers;
        leaves = new Subscribers<>(callbacks, "an onLeave callback");
        readies = new Subscribers<>(callbacks, "an onReady callback");
        losses = new Subscribers<>(callbacks, "an onLost callback");
        shardEvents = new Subscribers<>(callbacks, "a callback for shards");
    }

    Runnable on(String name, BiConsumer<Table, @Nullable Peer> handler) {
        return messages.computeIfAbsent(
                        name,
                        unused -> new Subscribers<>(callbacks, "a callback for the message " + Values.describe(name)))
                .add(handler);
    }

    @Override
    public Game.Answer admit(Visitor visitor) {
        Game.Answer[] answer = {new Game.Answer(0, "the server failed to admit you")};
        Function<Peer, Admission> handler = Objects.requireNonNullElse(join, this::admitAnyone);
        callbacks.run("onJoin", () -> {
            Admission given = handler.apply(peers.apply(visitor));
            answer[0] =
                    new Game.Answer(given.avatar() == null ? 0 : given.avatar().id(), given.reason());
        });
        return answer[0];
    }

    @Override
    public void left(Visitor visitor, String reason) {
        leaves.tell(handler -> handler.accept(peers.apply(visitor), reason));
    }

    @Override
    public @Nullable Vector3dc allowMove(Visitor visitor, Vector3dc to) {
        BiFunction<Peer, Vector3dc, @Nullable Vector3dc> handler = move;
        @Nullable Vector3dc[] allowed = {handler == null ? to : null};
        if (handler != null) {
            callbacks.run("onMove", () -> {
                Vector3dc place = handler.apply(peers.apply(visitor), new Vector3d(to));
                if (place != null) {
                    Limits.coordinates(place.x(), place.y(), place.z(), "position");
                }
                allowed[0] = place;
            });
        }
        return allowed[0];
    }

    @Override
    public void hear(Visitor visitor, String name, Table content) {
        hear(name, content, peers.apply(visitor));
    }

    @Override
    public void hear(String name, Table content) {
        hear(name, content, null);
    }

    @Override
    public void tell(ShardEvent event) {
        shardEvents.tell(handler -> handler.accept(event));
    }

    @Override
    public void ready() {
        readies.tell(Runnable::run);
    }

    @Override
    public void lost(String reason) {
        unheardLoss = losses.isEmpty() ? reason : null;
        losses.tell(handler -> handler.accept(reason));
    }

    /** It warns once, since a stranger could fill the log. */
    private void hear(String name, Table content, @Nullable Peer from) {
        Subscribers<BiConsumer<Table, @Nullable Peer>> handlers = messages.get(name);
        if (handlers != null) {
            handlers.tell(handler -> handler.accept(content, from));
        } else if (!hasWarnedOfUnheard) {
            hasWarnedOfUnheard = true;
            Log.warn("no net.on hears the message " + Protocol.printable(Values.describe(name)) + ", which is dropped");
        }
    }

    /** A new avatar begins where the server's Player is, and has its model and its body. */
    private Admission admitAnyone(Peer peer) {
        Entity earlier = peer.avatar();
        if (earlier != null) {
            return Admission.as(earlier);
        }
        Entity player = world.entities().find(PLAYER);
        EntityRecord record = EntityRecord.named(peer.name()).withModel(USUAL_MODEL);
        if (player != null) {
            Vector3d at = player.worldPosition();
            record = record.at(at.x, at.y, at.z).rotated(player.rotation());
            Table components = player.componentSnapshot();
            for (String type : COPIED) {
                if (components.get(type) instanceof Table fields) {
                    record = record.withComponent(type, fields.with("velocity", null));
                }
            }
        }
        return Admission.as(world.entities().spawn(record));
    }
}
