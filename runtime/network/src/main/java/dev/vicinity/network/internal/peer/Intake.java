package dev.vicinity.network.internal.peer;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.network.internal.wire.ToServer;
import dev.vicinity.record.InputException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What a peer has sent that the server has read and not yet acted on, and how much more it may send and ask for. */
public final class Intake {
    /** About what a message takes in memory, beside its content. */
    private static final int BYTES_OF_A_MESSAGE = 64;

    /** The changed cells that are gone through for its views. While it is overdrawn, the next view waits. */
    public final Allowance looking = new Allowance(Protocol.CELLS_A_SECOND, Protocol.CELLS_A_SECOND);

    /** The same for how far its sources move, in their radii. */
    public final Allowance jumping = new Allowance(Protocol.JUMPS_A_SECOND, 4 * Protocol.JUMPS_A_SECOND);

    private final Allowance bytes = new Allowance(Protocol.BYTES_A_SECOND, Protocol.BYTES_AT_ONCE);
    private final Allowance messages = new Allowance(Protocol.MESSAGES_A_SECOND, Protocol.MESSAGES_AT_ONCE);
    private final Deque<ToServer> inOrder = new ArrayDeque<>();

    /** Of the kinds of which only the last one counts. */
    private final Map<Class<?>, ToServer> latest = new HashMap<>(0);

    private long waitingBytes;

    /**
     * With {@code lastMoveOnly}, a move takes the place of one just before it.
     *
     * @throws InputException if the packet takes the peer over a limit
     */
    public void read(byte[] packet, double now, boolean lastMoveOnly, LongConsumer echoes) {
        if (packet.length == 0) {
            throw new DamagedDataException("a packet is empty");
        }
        if (!bytes.isOpen(now) || !bytes.spend(packet.length)) {
            throw new InputException("it sent over " + Protocol.BYTES_A_SECOND + " bytes a second");
        }
        Codec.decode(new ByteReader(packet, 0, packet.length), ToServer.KINDS, message -> {
            if (!messages.isOpen(now) || !messages.spend(1)) {
                throw new InputException("it sent over " + Protocol.MESSAGES_A_SECOND + " messages a second");
            } else if (message instanceof ToServer.Echo echo) {
                echoes.accept(echo.tick());
            } else {
                keep(message, lastMoveOnly);
            }
        });
    }

    /** Whether no more should be read until some has been acted on. */
    public boolean isFull() {
        return waitingBytes > Protocol.WAITING_BYTES;
    }

    public boolean hasNext() {
        return !inOrder.isEmpty();
    }

    /** The oldest move, message of the game's, or farewell. */
    public ToServer next() {
        waitingBytes -= BYTES_OF_A_MESSAGE + sizeOf(inOrder.element());
        return inOrder.remove();
    }

    public <T extends ToServer> @Nullable T takeLatest(Class<T> kind) {
        return kind.cast(latest.remove(kind));
    }

    /** The bytes that the game has put into a message. */
    public static int sizeOf(ToServer message) {
        return message instanceof ToServer.Say say
                ? say.name().length() + say.table().length()
                : 0;
    }

    void clear() {
        inOrder.clear();
        latest.clear();
        waitingBytes = 0;
    }

    private void keep(ToServer message, boolean lastMoveOnly) {
        if (message instanceof ToServer.Hello) {
            throw new DamagedDataException("it is a second greeting");
        } else if (sizeOf(message) > Protocol.MESSAGE_BYTES) {
            throw new InputException("it sent a message of over " + Protocol.MESSAGE_BYTES + " bytes");
        } else if (lastMoveOnly && message instanceof ToServer.Move && inOrder.peekLast() instanceof ToServer.Move) {
            inOrder.removeLast();
            inOrder.add(message);
        } else if (message instanceof ToServer.Move
                || message instanceof ToServer.Say
                || message instanceof ToServer.Leave) {
            inOrder.add(message);
            waitingBytes += BYTES_OF_A_MESSAGE + sizeOf(message);
        } else {
            latest.put(message.getClass(), message);
        }
    }
}
