package dev.vicinity.living;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** WAV files of a tone of 440 Hz at half of full scale, with the chunks that editors add. */
final class Waves {
    private static final int RATE = 8000;

    private Waves() {}

    static byte[] tone(double seconds) {
        return tone(seconds, 1, 16, false, false);
    }

    static byte[] tone(double seconds, int channels, int bits, boolean floating, boolean extensible) {
        int frames = (int) (seconds * RATE);
        int frameBytes = channels * bits / 8;
        ByteBuffer file = ByteBuffer.allocate(100 + frames * frameBytes).order(ByteOrder.LITTLE_ENDIAN);
        file.put(ascii("RIFF....WAVEJUNK")).putInt(3).putInt(0);
        file.put(ascii("fmt ")).putInt(extensible ? 40 : 16);
        short tag = (short) (floating ? 3 : 1);
        file.putShort(extensible ? (short) 0xfffe : tag)
                .putShort((short) channels)
                .putInt(RATE)
                .putInt(RATE * frameBytes);
        file.putShort((short) frameBytes).putShort((short) bits);
        if (extensible) {
            file.putShort((short) 22)
                    .putShort((short) bits)
                    .putInt(0)
                    .putShort(tag)
                    .put(new byte[14]);
        }
        file.put(ascii("data")).putInt(frames * frameBytes);
        for (int i = 0; i < frames * channels; i++) {
            int frame = i / channels;
            double sample = 0.5 * Math.sin(2 * Math.PI * 440 * frame / RATE);
            if (floating) {
                file.putFloat((float) sample);
                continue;
            }
            int whole = (int) (sample * 0x1p31) ^ (bits == 8 ? Integer.MIN_VALUE : 0);
            for (int shift = 32 - bits; shift < 32; shift += 8) {
                file.put((byte) (whole >> shift));
            }
        }
        file.put(ascii("LIST")).putInt(4).put(ascii("INFO"));
        file.putInt(4, file.position() - 8);
        return Arrays.copyOf(file.array(), file.position());
    }

    static byte[] ogg(String name) throws IOException {
        try (InputStream in = Waves.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    /** The amplitude of one frequency among a device's samples. */
    static double level(float[] samples, double hertz) {
        double sine = 0;
        double cosine = 0;
        for (int i = 0; i < samples.length; i++) {
            sine += samples[i] * Math.sin(2 * Math.PI * hertz * i / Loopback.RATE);
            cosine += samples[i] * Math.cos(2 * Math.PI * hertz * i / Loopback.RATE);
        }
        return 2 * Math.hypot(sine, cosine) / samples.length;
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
