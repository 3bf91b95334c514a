package dev.vicinity.network.strangers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Fuzz;
import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Squares;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Edits;
import dev.vicinity.network.internal.wire.Greeting;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProtocolTest {
    private static final Blob BLOB = new Blob(new byte[] {1, 2, 3});
    private static final Table TABLE = Table.of("é", List.of(1, 0.1, true), "who", new EntityRef(7));
    private static final CellKey KEY = new CellKey(-2, 300);
    private static final CellAddress CELL = new CellAddress("props", 1, KEY);
    private static final LogEntry GROUP = new RecordWriter()
            .group(
                    new long[] {1L << 32, 9},
                    EntityRecord.named("oak")
                            .at(1, 2.5, -3)
                            .withModel("@builtin::meshes.tree")
                            .withAttribute("all", TABLE)
                            .withChildren(List.of(EntityRecord.named("nest"))));
    private static final ToServer.Hello HELLO = new ToServer.Hello("hash", "Zoë", "\udcff", BLOB);
    private static final List<ToServer> TO_SERVER = List.of(
            HELLO,
            new ToServer.View(
                    5,
                    List.of(new ToServer.Area("near", new Squares(-1, 2, 3, 4))),
                    List.of(new ToServer.Area("far", Squares.ALL))),
            new ToServer.Eyes(List.of(new ToServer.Eye(1, 2, 0.3, 120, 180, true))),
            new ToServer.Move(6, 7, new Transform(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)),
            new ToServer.Say(1, 2, "chop", TABLE),
            new ToServer.Echo(8),
            new ToServer.Homeless(),
            new ToServer.Renew(BLOB),
            new ToServer.Leave());
    private static final List<ToClient> TO_CLIENT = List.of(
            new ToClient.Bye("why"),
            new ToClient.Ended("why"),
            new ToClient.Redirect("there:1"),
            new ToClient.Welcome(0.05, 16, "here:2"),
            new ToClient.Shape(
                    new Lattice(64, 1, 2, 3, true, new Torus(640, 1280)),
                    List.of(new WorldShape.OfLayer("props", new Cut(1, 8, false), "42", true, LayerState.LOADED))),
            new ToClient.Tick(1, 2.5, 3),
            new ToClient.Whole(CELL, true, false, List.of(GROUP, LogEntry.tombstone(5))),
            new ToClient.Put(CELL, GROUP),
            new ToClient.Patch(CELL, 4, Edits.between(GROUP, GROUP.placed(Transform.IDENTITY))),
            new ToClient.Drop(CELL, 4, ToClient.Departure.DESTROYED),
            new ToClient.Distant(CELL),
            new ToClient.Forget(CELL),
            new ToClient.PutTree(GROUP),
            new ToClient.PatchTree(4, BLOB),
            new ToClient.DropTree(4, ToClient.Departure.HANDED_OVER),
            new ToClient.Synced(5, List.of(new ToClient.Held(KEY, 6))),
            new ToClient.Yield(KEY),
            new ToClient.Home(1, 2, 3, 4, true),
            new ToClient.Placed(3),
            new ToClient.Away(),
            new ToClient.Message("felled", TABLE),
            new ToClient.Servers(List.of("a:1"), List.of("b:2")),
            new ToClient.Ticket(BLOB),
            new ToClient.Part("part", BLOB),
            new ToClient.Stamps(true, BLOB, List.of("gone")));

    /** If this fails, raise {@link Protocol#VERSION} and keep the new lines under that. */
    @Test
    void eachMessageHasTheBytesThatAreKeptForThisVersion() throws IOException {
        assertThat(TO_SERVER.stream().map(Object::getClass).toList()).isEqualTo(ToServer.KINDS);
        assertThat(TO_CLIENT.stream().map(Object::getClass).toList()).isEqualTo(ToClient.KINDS);
        String lines = Stream.of(
                        Stream.of(line("Greeting", Greeting.encode(Protocol.VERSION, HELLO))),
                        TO_SERVER.stream().map(each -> line(each.getClass().getSimpleName(), Codec.encode(each))),
                        TO_CLIENT.stream().map(each -> line(each.getClass().getSimpleName(), Codec.encode(each))))
                .flatMap(Function.identity())
                .collect(Collectors.joining());
        try (InputStream kept = ProtocolTest.class.getResourceAsStream("protocol-" + Protocol.VERSION + ".txt")) {
            assertThat(lines)
                    .isEqualToNormalizingNewlines(
                            kept == null ? "" : new String(kept.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    @Test
    void aMessageIsReadAsItWasWrittenAndASpoiltOneIsReadOrRefused() {
        int refused = 0;
        for (ToServer message : TO_SERVER) {
            assertThat(decode(Codec.encode(message), ToServer.KINDS)).containsExactly(message);
            refused += refusals(Codec.encode(message), ToServer.KINDS);
        }
        for (ToClient message : TO_CLIENT) {
            byte[] bytes = Codec.encode(message);
            assertThat(Codec.encode(decode(bytes, ToClient.KINDS).get(0))).isEqualTo(bytes);
            refused += refusals(bytes, ToClient.KINDS);
        }
        assertThat(refused).isBetween(1000, 15_000);
    }

    @Test
    void editsTurnOneGroupIntoAnother() {
        Random random = new Random(1);
        LogEntry before = GROUP;
        for (int round = 0; round < 500; round++) {
            LogEntry after = new RecordWriter()
                    .group(
                            new long[] {GROUP.rootId()},
                            EntityRecord.named("o".repeat(random.nextInt(3)))
                                    .at(random.nextInt(3), 0, random.nextInt(2) * random.nextDouble())
                                    .withAttribute("a long name between", random.nextInt(3)));
            assertThat(Edits.apply(before, Edits.between(before, after)).toArray())
                    .isEqualTo(after.toArray());
            before = after;
        }
    }

    private static <T> int refusals(byte[] bytes, List<Class<? extends T>> kinds) {
        Random random = new Random(Arrays.hashCode(bytes));
        int refused = 0;
        for (int round = 0; round < 500; round++) {
            try {
                decode(Fuzz.spoil(bytes, random), kinds);
            } catch (DamagedDataException e) {
                assertThat(e.getMessage()).doesNotMatch(Fuzz.JAVAS_INSIDES);
                refused++;
            }
        }
        return refused;
    }

    private static <T> List<T> decode(byte[] bytes, List<Class<? extends T>> kinds) {
        List<T> messages = new ArrayList<>();
        Codec.decode(new ByteReader(bytes, 0, bytes.length), kinds, messages::add);
        return messages;
    }

    private static String line(String name, byte[] bytes) {
        return name + " " + HexFormat.of().formatHex(bytes) + "\n";
    }
}
