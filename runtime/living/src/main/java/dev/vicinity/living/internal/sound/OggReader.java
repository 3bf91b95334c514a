package dev.vicinity.living.internal.sound;

import com.jcraft.jogg.Packet;
import com.jcraft.jorbis.Block;
import com.jcraft.jorbis.Comment;
import com.jcraft.jorbis.DspState;
import com.jcraft.jorbis.Info;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/** Reads Ogg Vorbis files. JOrbis decodes the packets, but its own reader of pages would pass over damage in silence. */
final class OggReader {
    private static final int HEADER_BYTES = 27;
    private static final int CHECKSUM_AT = 22;
    private static final int FIRST_PAGE = 2;
    private static final int LAST_PAGE = 4;
    private static final int FULL_SEGMENT = 255;
    private static final int HEADER_PACKETS = 3;
    private static final int[] CHECKSUMS =
            IntStream.range(0, 256).map(OggReader::checksumOfByte).toArray();

    private record Page(ByteBuffer header, ByteBuffer segments, ByteBuffer body) {
        boolean has(int flag) {
            return (header.get(5) & flag) != 0;
        }

        int stream() {
            return header.getInt(14);
        }
    }

    private final Samples into;
    private final Info info = new Info();
    private final Comment comment = new Comment();
    private final DspState decoder = new DspState();
    private final Block block = new Block(decoder);
    private final ByteArrayOutputStream packet = new ByteArrayOutputStream();
    private long packets;
    private long frames;

    private OggReader(Samples into) {
        this.into = into;
        info.init();
        comment.init();
    }

    /** A file may hold one sound after another, and other streams beside them. */
    static void read(InputStream in, Samples into) throws IOException {
        boolean any = false;
        while (isAtAPage(in)) {
            Page page = page(in);
            if (page.has(FIRST_PAGE)
                    && StandardCharsets.ISO_8859_1
                            .decode(page.body.duplicate())
                            .toString()
                            .startsWith("\1vorbis")) {
                new OggReader(into).readStream(page, in);
                any = true;
            }
        }
        if (!any) {
            throw new IOException("it is an Ogg file of another kind, such as Opus: save it as Ogg Vorbis");
        }
    }

    private void readStream(Page first, InputStream in) throws IOException {
        Page page = first;
        decode(page);
        // Some recorders do not mark their last page.
        while (!page.has(LAST_PAGE) && isAtAPage(in)) {
            Page next = page(in);
            if (next.stream() == first.stream()) {
                page = next;
                decode(page);
            }
        }
        if (!page.has(LAST_PAGE) && in.read() >= 0) {
            throw new IOException("it is damaged: a page is missing");
        }
    }

    private void decode(Page page) throws IOException {
        // The last page says where the sound ends, without which a loop has a gap.
        long end = page.has(LAST_PAGE) && page.header.getLong(6) >= 0 ? page.header.getLong(6) : Long.MAX_VALUE;
        while (page.segments.hasRemaining()) {
            byte[] segment = new byte[Byte.toUnsignedInt(page.segments.get())];
            page.body.get(segment);
            packet.writeBytes(segment);
            if (segment.length < FULL_SEGMENT && packet.size() > 0) {
                decodePacket();
                if (packets > HEADER_PACKETS) {
                    addDecoded(end);
                }
                packet.reset();
            }
        }
    }

    private void decodePacket() throws IOException {
        Packet next = new Packet();
        next.packet_base = packet.toByteArray();
        next.bytes = packet.size();
        next.b_o_s = packets == 0 ? 1 : 0;
        next.granulepos = -1;
        next.packetno = packets++;
        try {
            if (packets > HEADER_PACKETS) {
                if (block.synthesis(next) == 0) {
                    decoder.synthesis_blockin(block);
                }
            } else if (info.synthesis_headerin(comment, next) < 0) {
                throw new IOException(
                        info.channels > 2
                                ? "it has " + info.channels + " channels: save it as mono or stereo"
                                : "it is damaged: its headers cannot be read");
            } else if (packets == HEADER_PACKETS) {
                into.setFormat(info.channels, info.rate);
                decoder.synthesis_init(info);
                block.init(decoder);
            }
        } catch (RuntimeException e) {
            throw new IOException("it is damaged: a packet cannot be decoded", e);
        }
    }

    private void addDecoded(long end) throws IOException {
        float[][][] channels = new float[1][][];
        int[] starts = new int[info.channels];
        float[] frame = new float[info.channels];
        int count = decoder.synthesis_pcmout(channels, starts);
        for (int i = 0; i < count && frames < end; i++, frames++) {
            for (int channel = 0; channel < frame.length; channel++) {
                frame[channel] = channels[0][channel][starts[channel] + i];
            }
            into.add(frame);
        }
        decoder.synthesis_read(count);
    }

    /** Tags may follow the last page. */
    private static boolean isAtAPage(InputStream in) throws IOException {
        in.mark(4);
        boolean isPage = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1).equals("OggS");
        in.reset();
        return isPage;
    }

    private static Page page(InputStream in) throws IOException {
        ByteBuffer header = Clip.take(in, HEADER_BYTES);
        ByteBuffer segments = Clip.take(in, Byte.toUnsignedInt(header.get(HEADER_BYTES - 1)));
        ByteBuffer body = Clip.take(
                in,
                IntStream.range(0, segments.capacity())
                        .map(i -> Byte.toUnsignedInt(segments.get(i)))
                        .sum());
        int expected = header.getInt(CHECKSUM_AT);
        header.putInt(CHECKSUM_AT, 0);
        int checksum = 0;
        for (ByteBuffer part : List.of(header, segments, body)) {
            for (int i = 0; i < part.capacity(); i++) {
                checksum = (checksum << 8) ^ CHECKSUMS[(checksum >>> 24) ^ Byte.toUnsignedInt(part.get(i))];
            }
        }
        if (checksum != expected) {
            throw new IOException("it is damaged: a page does not match its checksum");
        }
        return new Page(header, segments, body);
    }

    private static int checksumOfByte(int value) {
        int checksum = value << 24;
        for (int bit = 0; bit < 8; bit++) {
            checksum = (checksum << 1) ^ (checksum < 0 ? 0x04c1_1db7 : 0);
        }
        return checksum;
    }
}
