package dev.vicinity.inspector.internal.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a number is shown, and how one that was typed is read. */
public enum Unit {
    METRES("m", "150"),
    SECONDS("s", "2.5"),
    MILLISECONDS("ms", "2.5"),
    ENTITIES("entities", "256"),
    CELLS("cells", "10"),
    TIMES("×", "1.5"),
    BYTES("B", "1000"),
    COUNT("", "100");

    public static final double NO_LIMIT = Double.POSITIVE_INFINITY;

    private static final Pattern TYPED =
            Pattern.compile("((?:[1-9]\\d{0,2}(?:,\\d{3}){1,3}|\\d{1,12})(?:\\.\\d*)?|\\.\\d+)\\s*(\\p{L}*)");

    private static final List<String> MULTIPLES = List.of("kb", "mb", "gb");

    private final String symbol;
    private final String example;

    Unit(String symbol, String example) {
        this.symbol = symbol;
        this.example = example;
    }

    public String show(double value) {
        if (value == NO_LIMIT) {
            return "no limit";
        }
        if (this == BYTES && value >= 1000) {
            int thousands = Math.min(3, (int) (Math.log10(rounded(value, 3)) / 3));
            return number(rounded(value, 3) / Math.pow(1000, thousands)) + " " + "kMG".charAt(thousands - 1) + "B";
        }
        if (value == 1 && (this == ENTITIES || this == CELLS)) {
            return this == CELLS ? "1 cell" : "1 entity";
        }
        return this == COUNT ? number(value) : number(value) + " " + symbol;
    }

    /** Takes a number with or without this unit. A comma may only mark thousands, as it does on the screen. */
    public double read(String typed) {
        Matcher parts = TYPED.matcher(typed.strip());
        int thousands = this == BYTES && parts.matches()
                ? MULTIPLES.indexOf(parts.group(2).toLowerCase(Locale.ROOT)) + 1
                : 0;
        if (!parts.matches()
                || (thousands == 0
                        && !(parts.group(2).isEmpty() || parts.group(2).equalsIgnoreCase(symbol)))) {
            throw new IllegalArgumentException(
                    "expected a number such as " + example + " or " + example + " " + symbol + ", got “" + typed + "”");
        }
        return new BigDecimal(parts.group(1).replace(",", ""))
                .scaleByPowerOfTen(3 * thousands)
                .doubleValue();
    }

    public static double rounded(double value, int digits) {
        return BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue();
    }

    static String number(double value) {
        return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
