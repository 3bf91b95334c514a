package dev.vicinity.player.measure;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as a person reads them. */
public final class Units {
    /** Each is 1,000 of the one before. */
    private static final List<String> BYTES = List.of("B", "kB", "MB", "GB", "TB");

    private Units() {}

    public static String bytes(double bytes) {
        int unit = 0;
        double amount = bytes;
        for (; amount >= 1000 && unit < BYTES.size() - 1; unit++) {
            amount /= 1000;
        }
        return number(amount, amount < 10 ? "#,##0.##" : "#,##0.#") + " " + BYTES.get(unit);
    }

    /** A null distance is that of something that never happened. */
    public static String metres(@Nullable Double metres) {
        return metres == null ? "none" : number(metres, "#,##0.#") + " m";
    }

    static String seconds(double seconds) {
        return number(seconds) + " s";
    }

    static String count(long number, String one, String many) {
        return number((double) number) + " " + (number == 1 ? one : many);
    }

    static String place(double x, double z) {
        return "x " + metres(Math.rint(x) + 0.0) + ", z " + metres(Math.rint(z) + 0.0);
    }

    static String number(double value) {
        return number(value, "#,##0.##");
    }

    static double rounded(double value) {
        return Math.rint(value * 100) / 100 + 0.0;
    }

    private static String number(double value, String pattern) {
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value);
    }
}
