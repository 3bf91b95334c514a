package dev.vicinity.network.internal.wire;

import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.stream.Stream;

/** What a client sends. */
public sealed interface ToServer {
    /** Their places are their numbers on the wire. */
    List<Class<? extends ToServer>> KINDS = List.of(
            Hello.class,
            View.class,
            Eyes.class,
            Move.class,
            Say.class,
            Echo.class,
            Homeless.class,
            Renew.class,
            Leave.class);

    /** The first message. {@code ticket} is empty unless another server has admitted the player. */
    record Hello(String contentHash, String name, String token, Blob ticket) implements ToServer {}

    /** The cells that may stand on the client, and those of which it may show proxies. */
    record View(long number, List<Area> near, List<Area> far) implements ToServer {
        public static final View NONE = new View(0, List.of(), List.of());

        public boolean isNear(CellAddress cell) {
            return anyHas(near, cell);
        }

        public boolean isFar(CellAddress cell) {
            return anyHas(far, cell);
        }

        public Stream<Area> areas() {
            return Stream.concat(near.stream(), far.stream());
        }

        private static boolean anyHas(List<Area> areas, CellAddress cell) {
            for (int i = 0; i < areas.size(); i++) {
                if (areas.get(i).squares.contains(cell.key())
                        && areas.get(i).layer.equals(cell.layer())) {
                    return true;
                }
            }
            return false;
        }
    }

    /** Some squares of a layer, at every height. */
    record Area(String layer, Squares squares) {}

    /** The client's sources, for the replicated entities that it is to have. */
    record Eyes(List<Eye> eyes) implements ToServer {}

    record Eye(double x, double y, double z, double load, double unload, boolean isOnAvatar) {}

    /** {@code epoch} is that of the last place that the server gave the avatar, so that moves from before it are passed over. */
    record Move(long avatar, long epoch, Transform place) implements ToServer {}

    /** A game's message. They are numbered, and those of an earlier {@code stay} at this server are passed over and sent again. */
    record Say(long stay, long number, String name, Blob table) implements ToServer {
        public Say(long stay, long number, String name, Table content) {
            this(stay, number, name, new Blob(RecordWriter.table(content)));
        }

        /** It is decoded only now, since a table may take many times the memory of its bytes. */
        public Table content() {
            return (Table) Values.of(RecordReader.table(table.bytes()));
        }
    }

    /** The client has read up to this tick. */
    record Echo(long tick) implements ToServer {}

    /** The client knows of no server that has its avatar. */
    record Homeless() implements ToServer {}

    record Renew(Blob ticket) implements ToServer {}

    record Leave() implements ToServer {}
}
