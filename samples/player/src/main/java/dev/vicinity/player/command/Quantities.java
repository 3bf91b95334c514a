package dev.vicinity.player.command;

import dev.vicinity.player.measure.Horizon;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Options that are a number and, if the user likes, its unit. */
final class Quantities {
    private static final Pattern QUANTITY = Pattern.compile("([0-9]{1,15}(?:\\.[0-9]+)?) ?([a-z]*)");

    private Quantities() {}

    static final class Latency implements ITypeConverter<Duration> {
        private static final double MOST_MILLISECONDS = 60_000;

        @Override
        public Duration convert(String text) {
            String expected = "milliseconds from 0 to 60000, such as 10 or 10ms";
            double millis = Double.parseDouble(parse(text, "|ms", expected).group(1));
            check(millis <= MOST_MILLISECONDS, text, expected);
            return Duration.ofNanos(Math.round(millis * 1e6));
        }
    }

    static final class Metres implements ITypeConverter<Double> {
        private static final double MOST = 100_000;

        @Override
        public Double convert(String text) {
            String expected = "metres above 0 and up to 100000, such as 80 or 80m";
            double metres = Double.parseDouble(parse(text, "|m", expected).group(1));
            check(metres > 0 && metres <= MOST, text, expected);
            return metres;
        }
    }

    /** A distance for one layer, or with no layer for all the others. */
    record PopIn(@Nullable String layer, double metres) {}

    static final class LayerMetres implements ITypeConverter<PopIn> {
        /** Parts the items of a list such as {@code 80,grass=30}. */
        static final String COMMA = "(?<=[0-9m]),(?=[^,]*=)";

        @Override
        public PopIn convert(String text) {
            int equals = text.lastIndexOf('=');
            check(equals != 0, text, "a layer's name before the =");
            return new PopIn(
                    equals < 0 ? null : text.substring(0, equals), new Metres().convert(text.substring(equals + 1)));
        }
    }

    static final class HorizonMetres implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return text.equals("follow") ? Horizon.FOLLOWS : new Metres().convert(text);
        }
    }

    static final class Bytes implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Matcher size = parse(text, "b?|[kmgt]i?b", "a size such as 500kB, 64MB or 1GiB");
            String unit = size.group(2);
            int power = unit.length() < 2 ? 0 : "kmgt".indexOf(unit.charAt(0)) + 1;
            return Math.round(Double.parseDouble(size.group(1)) * Math.pow(unit.contains("i") ? 1024 : 1000, power));
        }
    }

    private static Matcher parse(String text, String units, String expected) {
        Matcher quantity = QUANTITY.matcher(text.toLowerCase(Locale.ROOT));
        check(quantity.matches() && quantity.group(2).matches(units), text, expected);
        return quantity;
    }

    private static void check(boolean holds, String text, String expected) {
        if (!holds) {
            throw new TypeConversionException("expected " + expected + ", not '" + text + "'");
        }
    }
}
