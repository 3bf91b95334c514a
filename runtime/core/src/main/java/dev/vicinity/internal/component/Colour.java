package dev.vicinity.internal.component;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A colour in sRGB, as it is written in a record: {@code "#rrggbb"}, {@code {r=, g=, b=, a=}} or {@code {r, g, b}}. */
public record Colour(float r, float g, float b, float a) {
    public static final Colour WHITE = new Colour(1, 1, 1, 1);

    private static final List<String> CHANNELS = List.of("r", "g", "b", "a");

    /** White for null. A missing channel is 0, and a missing alpha 1. */
    public static Colour of(@Nullable Object value) {
        if (value == null) {
            return WHITE;
        }
        float[] channels = {0, 0, 0, 1};
        if (value instanceof String text && isHex(text)) {
            byte[] bytes = HexFormat.of().parseHex(text, 1, text.length());
            for (int i = 0; i < bytes.length; i++) {
                channels[i] = Byte.toUnsignedInt(bytes[i]) / 255f;
            }
        } else if (value instanceof Table table) {
            for (int i = 0; i < table.size(); i++) {
                int channel = channel(table.keyAt(i));
                if (!(table.valueAt(i) instanceof Double amount) || amount < 0 || amount > 1) {
                    throw InputException.expected("a number from 0 to 1", table.valueAt(i))
                            .in(table.keyAt(i));
                }
                channels[channel] = amount.floatValue();
            }
        } else {
            throw InputException.expected("a colour such as \"#80c0ff\" or { r = 0.5, g = 0.75, b = 1 }", value);
        }
        return new Colour(channels[0], channels[1], channels[2], channels[3]);
    }

    private static boolean isHex(String text) {
        boolean fits =
                (text.length() == "#rrggbb".length() || text.length() == "#rrggbbaa".length()) && text.charAt(0) == '#';
        for (int i = 1; i < text.length() && fits; i++) {
            fits = HexFormat.isHexDigit(text.charAt(i));
        }
        return fits;
    }

    private static int channel(Object key) {
        int channel = key instanceof String name
                ? CHANNELS.indexOf(name)
                : List.<Object>of(1.0, 2.0, 3.0, 4.0).indexOf(key);
        if (channel < 0) {
            throw InputException.unknown("field", key instanceof String name ? name : Values.describe(key), CHANNELS);
        }
        return channel;
    }
}
