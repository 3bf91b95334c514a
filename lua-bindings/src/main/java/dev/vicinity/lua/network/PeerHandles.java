package dev.vicinity.lua.network;

import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Handle;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.network.Peer;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Gives each peer one handle, for as long as a script holds it. */
final class PeerHandles {
    private static final List<String> PROPERTIES = List.of("name", "token", "address", "avatar", "send", "kick");

    private final Context context;

    /** Each key is the one that its handle holds. */
    private final Map<Peer, WeakReference<PeerHandle>> handles = new WeakHashMap<>();

    PeerHandles(Context context) {
        this.context = context;
    }

    LuaValue of(Peer peer) {
        WeakReference<PeerHandle> known = handles.get(peer);
        PeerHandle handle = known == null ? null : known.get();
        if (handle == null) {
            handle = new PeerHandle(peer);
            handles.remove(peer);
            handles.put(peer, new WeakReference<>(handle));
        }
        return handle;
    }

    private final class PeerHandle extends Handle {
        private final Peer peer;

        PeerHandle(Peer peer) {
            super(context, "peer", peer);
            this.peer = peer;
        }

        @Override
        protected @Nullable LuaValue read(String property) {
            return switch (property) {
                case "name" -> context.toLua(peer.name());
                case "token" -> peer.token().isEmpty() ? NIL : context.toLua(peer.token());
                case "address" -> context.toLua(peer.address());
                case "avatar" -> context.toLua(peer.avatar());
                case "send" ->
                    Call.function("peer.send", 2, this::equals, call -> {
                        peer.send(NetworkModule.messageName(call), NetworkModule.content(call));
                        return NONE;
                    });
                case "kick" ->
                    Call.function("peer.kick", 1, this::equals, call -> {
                        peer.kick(call.optional("reason", Read::text, "the server gave no reason"));
                        return NONE;
                    });
                default -> null;
            };
        }

        @Override
        protected boolean write(String property, LuaValue value) {
            return false;
        }

        @Override
        protected List<String> properties() {
            return PROPERTIES;
        }

        @Override
        public String tojstring() {
            return peer.toString();
        }
    }
}
