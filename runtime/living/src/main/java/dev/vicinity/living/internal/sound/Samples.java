package dev.vicinity.living.internal.sound;

import dev.vicinity.internal.art.ArtLoad;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.List;

/** Gathers what a decoder gives, as the one or two channels of 16 bits that OpenAL takes. */
final class Samples {
    private static final int BLOCK = 1 << 16;
    private static final int MOST_BLOCKS = 1 << 12;
    private static final int HIGHEST_RATE = 768_000;

    private final boolean mustBeMono;
    private final ArtLoad load;
    private final List<ShortBuffer> blocks = new ArrayList<>();
    private ShortBuffer last = ShortBuffer.allocate(0);
    private int channels;
    private int rate;
    private int frames;

    Samples(boolean mustBeMono, ArtLoad load) {
        this.mustBeMono = mustBeMono;
        this.load = load;
    }

    void setFormat(int givenChannels, int givenRate) throws IOException {
        if (givenChannels < 1 || givenRate < 1 || givenRate > HIGHEST_RATE) {
            throw new IOException("it is damaged: it claims " + givenChannels + " channels at " + givenRate + " Hz");
        }
        int kept = givenChannels == 2 && !mustBeMono ? 2 : 1;
        if (rate != 0 && (rate != givenRate || channels != kept)) {
            throw new IOException("its rate or its channels change part of the way through");
        }
        channels = kept;
        rate = givenRate;
    }

    /** One sample, from -1 to 1, for each of the file's channels. */
    void add(float[] frame) throws IOException {
        if (!last.hasRemaining()) {
            if (blocks.size() == MOST_BLOCKS) {
                throw new IOException("it is too long: it takes more than 512 MB when decoded");
            }
            load.requireRoom((blocks.size() + 1L) * BLOCK * Short.BYTES);
            last = ShortBuffer.allocate(BLOCK);
            blocks.add(last);
        }
        if (channels == 2) {
            last.put(toShort(frame[0])).put(toShort(frame[1]));
        } else {
            float sum = 0;
            for (float sample : frame) {
                sum += sample;
            }
            last.put(toShort(sum / frame.length));
        }
        frames++;
    }

    Clip finish() throws IOException {
        if (frames == 0) {
            throw new IOException("it has no samples");
        }
        ByteBuffer data = load.allocate(frames * channels * Short.BYTES);
        ShortBuffer into = data.duplicate().order(ByteOrder.nativeOrder()).asShortBuffer();
        blocks.forEach(block -> into.put(block.flip()));
        return new Clip(load.art(), data, channels, rate);
    }

    private static short toShort(float sample) {
        return (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, Math.round(sample * 32_768)));
    }
}
