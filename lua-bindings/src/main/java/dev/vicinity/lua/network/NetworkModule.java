package dev.vicinity.lua.network;

import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.LuaModule;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.network.Admission;
import dev.vicinity.network.Network;
import dev.vicinity.network.shard.ShardEvent;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code @builtin::systems.network}, and the hook {@code told}. */
public final class NetworkModule implements LuaModule {
    /** No message may have one of these names, so that no client can pass for an event. */
    private static final Map<String, ShardEvent.Kind> EVENTS = Map.of(
            "shardGained",
            ShardEvent.Kind.SHARD_GAINED,
            "shardLost",
            ShardEvent.Kind.SHARD_LOST,
            "handedOver",
            ShardEvent.Kind.HANDED_OVER,
            "received",
            ShardEvent.Kind.RECEIVED);

    @Override
    public void install(Context context) {
        Network network = Network.of(context.world);
        PeerHandles peers = new PeerHandles(context);
        Function<Call, Callback> handler = call -> call.get("fn", function -> new Callback(context, function));
        context.addEvent("told");
        EVENTS.forEach((name, kind) ->
                context.addStreamingEvent(name, callback -> onEvent(context, network, peers, kind, callback)));
        context.sandbox.provide(
                "@builtin::systems.network",
                new Functions("net")
                        .query("role", 0, call -> context.toLua(network.role()))
                        .action("onJoin", 1, call -> {
                            Callback callback = handler.apply(call);
                            network.onJoin(peer -> admission(callback.askAll(peers.of(peer))));
                        })
                        .query("onLeave", 1, call -> {
                            Callback callback = handler.apply(call);
                            return Callback.canceller(network.onLeave((peer, reason) ->
                                    callback.call(LuaValue.varargsOf(peers.of(peer), context.toLua(reason)))));
                        })
                        .action("onMove", 1, call -> {
                            Callback callback = handler.apply(call);
                            network.onMove((peer, to) ->
                                    allowed(callback.ask(LuaValue.varargsOf(peers.of(peer), context.toLua(to))), to));
                        })
                        .query("onReady", 1, call -> {
                            Callback callback = handler.apply(call);
                            return Callback.canceller(network.onReady(() -> callback.call(LuaValue.NONE)));
                        })
                        .query("onLost", 1, call -> {
                            Callback callback = handler.apply(call);
                            return Callback.canceller(network.onLost(reason -> callback.call(context.toLua(reason))));
                        })
                        .query("on", 2, call -> {
                            String name = call.get("name", Read::text);
                            Callback callback = handler.apply(call);
                            ShardEvent.Kind kind = EVENTS.get(name);
                            return Callback.canceller(
                                    kind != null
                                            ? onEvent(context, network, peers, kind, callback)
                                            : network.on(
                                                    name,
                                                    (content, peer) -> callback.call(LuaValue.varargsOf(
                                                            context.toLua(content),
                                                            peer == null ? LuaValue.NIL : peers.of(peer)))));
                        })
                        .action("send", 2, call -> network.send(messageName(call), content(call)))
                        .action("broadcast", 2, call -> network.broadcast(messageName(call), content(call)))
                        .action(
                                "tell",
                                3,
                                call -> network.tell(
                                        context.world.entities().byId(call.get("entity", Read::id)),
                                        call.get("name", Read::text),
                                        content(call)))
                        .action(
                                "setAlwaysRelevant",
                                2,
                                call -> network.setAlwaysRelevant(
                                        call.get("entity", Read::entity), call.get("always", Read::flag)))
                        .action("reconnect", 0, call -> network.reconnect())
                        .query(
                                "peers",
                                0,
                                call -> context.toLua(
                                        network.peers().stream().map(peers::of).toList()))
                        .query("avatar", 0, call -> context.toLua(network.avatar()))
                        .query("shards", 0, call -> context.toLua(network.shards()))
                        .query("stats", 0, call -> context.toLua(network.stats()))
                        .table());
    }

    static String messageName(Call call) {
        String name = call.get("name", Read::text);
        if (EVENTS.containsKey(name)) {
            throw new InputException(Values.describe(name) + " is the name of an event").in("name");
        }
        return name;
    }

    static Table content(Call call) {
        return call.optional(
                "table",
                value -> ToStored.value(Read.table(value)) instanceof Table table ? table : Table.EMPTY,
                Table.EMPTY);
    }

    private static Runnable onEvent(
            Context context, Network network, PeerHandles peers, ShardEvent.Kind kind, Callback callback) {
        return network.onShardEvent(event -> {
            if (event.kind() == kind) {
                LuaValue table = context.toLua(event);
                table.set("kind", LuaValue.NIL);
                network.peers().stream()
                        .filter(peer -> event.entity() != null
                                && peer.avatar() != null
                                && peer.avatar().id() == event.entity().id())
                        .forEach(peer -> table.set("peer", peers.of(peer)));
                callback.call(table);
            }
        });
    }

    private static Admission admission(Varargs results) {
        return results.arg1().toboolean()
                ? Admission.as(Read.named("avatar", results.arg1(), Read::entity))
                : Admission.refused(
                        results.arg(2).isnil()
                                ? "the server gave no reason"
                                : Read.named("reason", results.arg(2), Read::text));
    }

    private static @Nullable Vector3dc allowed(LuaValue result, Vector3dc asked) {
        if (result.isnil() || result.isboolean()) {
            return result.isnil() || result.toboolean() ? asked : null;
        }
        return Read.named("position", result, Vectors::position);
    }
}
