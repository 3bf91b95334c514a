package dev.vicinity.living.internal.sound;

import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.builtin.BuiltinSounds;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.record.InputException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A decoded sound, which all that play it share. It is art, and so is only there while it is held or used. */
final class Clip {
    final Art art;
    final ByteBuffer data;
    final int channels;
    final int rate;
    final double seconds;

    Clip(Art art, ByteBuffer data, int channels, int rate) {
        this.art = art;
        this.data = data;
        this.channels = channels;
        this.rate = rate;
        this.seconds = data.capacity() / ((double) Short.BYTES * channels * rate);
    }

    /** OpenAL gives a direction only to a mono sound. Throws an {@link InputException} that says what is wrong. */
    static Clip load(String file, boolean mono, Assets assets, Lease lease) {
        return lease.get(new Art.Key(Art.Kind.SOUND, file, List.of(file, mono)), load -> {
            load.needs().beforeSlowWork();
            try {
                Samples samples = new Samples(mono, load);
                read(file, assets, samples);
                return samples.finish();
            } catch (AssetNotFoundException e) {
                throw new InputException("there is no such file");
            } catch (EOFException e) {
                throw new InputException("it is cut off");
            } catch (IOException | AssetLoadException e) {
                throw new InputException(String.valueOf(e.getMessage()));
            }
        });
    }

    private static void read(String file, Assets assets, Samples into) throws IOException {
        float[] builtIn = BuiltinSounds.samples(file);
        if (builtIn != null) {
            into.setFormat(1, BuiltinSounds.RATE);
            for (float sample : builtIn) {
                into.add(new float[] {sample});
            }
            return;
        }
        try (InputStream in = new BufferedInputStream(assets.open(file))) {
            in.mark(4);
            String magic = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
            in.reset();
            switch (magic) {
                case "RIFF", "RF64" -> WavReader.read(in, into);
                case "OggS" -> OggReader.read(in, into);
                default -> throw new IOException("it is neither a WAV nor an Ogg file");
            }
        }
    }

    /** The next bytes, to be read with the lowest first. */
    static ByteBuffer take(InputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
