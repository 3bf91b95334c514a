package dev.vicinity.benchmarks;

import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Ratio;
import java.util.Locale;

/** One line of the table. It is met if the median of its ratio is at most its limit. */
record Line(String measure, String figures, Ratio ratio, double limit) {
    static final String HEADER = "| measure | content | figures | ratio | target | result |\n|---|---|---|---|---|---|";

    /** What "linear" and "the same time" allow for noise. */
    static final double ABOUT = 1.2;

    /** The limit of a line that is only shown. */
    static final double NO_TARGET = Double.POSITIVE_INFINITY;

    /** The ratio of a line that has none. */
    private static final Ratio ALONE = Ratio.single(Double.MAX_VALUE);

    /** A line whose figures were taken once, or are counts. */
    Line(String measure, String figures, double ratio, double limit) {
        this(measure, figures, Ratio.single(ratio), limit);
    }

    /** A line with nothing to compare its figures with. */
    static Line alone(String measure, String figures) {
        return new Line(measure, figures, ALONE, NO_TARGET);
    }

    /** A missed line. */
    static Line outOfHeap(String measure) {
        return new Line(measure, "the JVM ran out of heap", 1, 0);
    }

    static String text(String format, Object... values) {
        return String.format(Locale.ROOT, format, values);
    }

    static String time(double nanos) {
        return nanos < 1e6
                ? text(nanos < 1e3 ? "%.3f µs" : "%.2f µs", nanos / 1e3)
                : nanos < 1e9 ? text("%.2f ms", nanos / 1e6) : text("%.1f s", nanos / 1e9);
    }

    static String size(double bytes) {
        return bytes < 1e5 ? text("%,.0f B", bytes) : text("%.2f MB", bytes / 1e6);
    }

    /** A ratio of 0 means that our figure was, as from a probe that did nothing. */
    boolean isMeasured() {
        return Double.isFinite(ratio.median())
                && (limit == 0 || ratio.median() > 0)
                && !figures.matches(".*(NaN|Infinity).*");
    }

    /** A limit of 0 is on the figure itself, which has no ratio. */
    String markdown(Mix mix) {
        return text(
                "| %s | %s | %s | %s | %s | %s |",
                measure,
                mix.name().toLowerCase(Locale.ROOT),
                figures,
                limit == 0 || ratio.equals(ALONE) ? "" : ratioWithSpread(),
                limit == 0 ? "0" : limit == NO_TARGET ? "" : text("≤ %.2f", limit),
                !isMeasured()
                        ? "**failed**"
                        : limit == NO_TARGET ? "" : ratio.median() <= limit ? "met" : "**missed**");
    }

    private String ratioWithSpread() {
        return ratio.hasSpread()
                ? text("%.3f (%.3f to %.3f)", ratio.median(), ratio.lowerQuartile(), ratio.upperQuartile())
                : text("%.3f", ratio.median());
    }
}
