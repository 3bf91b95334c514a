package dev.vicinity.player.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import org.joml.Vector2d;

/** An SVG drawing on two axes, whose every tick carries its unit. */
final class Chart {
    /** {@code from} is at the left, or at the bottom. */
    record Axis(double from, double to, DoubleFunction<String> label) {
        static Axis upTo(double most, DoubleFunction<String> label) {
            return new Axis(0, most > 0 ? most * 1.08 : 1, label);
        }

        double share(double value) {
            return (value - from) / (to - from);
        }

        /** Round numbers, about so many of them. */
        List<Double> ticks(int about) {
            double rough = Math.abs(to - from) / about;
            double power = Math.pow(10, Math.floor(Math.log10(rough)));
            double step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
            List<Double> ticks = new ArrayList<>();
            for (long i = (long) Math.ceil(Math.min(from, to) / step); i * step <= Math.max(from, to); i++) {
                ticks.add(i * step);
            }
            return ticks;
        }
    }

    enum Mark {
        DOT("<circle r=\"3.5\" class=\"good\"/>"),
        SPECK("<circle r=\"1.8\" class=\"good\"/>"),
        TRIANGLE("<path d=\"M0-5.5L5.5 4H-5.5Z\" class=\"bad\"/>"),
        DIAMOND("<path d=\"M0-7L7 0L0 7L-7 0Z\" class=\"best\"/>"),
        RING("<circle r=\"4.5\" class=\"ring\"/>"),
        ROUTE("<path d=\"M-8 0H8\" class=\"route\"/>"),
        GROUND("<path d=\"M-6-6H6V6H-6Z\" class=\"ground\" opacity=\".6\"/>");

        private final String shape;

        Mark(String shape) {
            this.shape = shape;
        }

        Html meaning(String text) {
            return Html.of("<span><svg viewBox=\"-9 -8 18 16\">%s</svg>%s</span>", new Html(shape), text);
        }
    }

    static final double WIDTH = 440;
    private static final double LEFT = 84;
    private static final double RIGHT = 16;
    private static final double TOP = 8;
    private static final double BOTTOM = 24;

    private final Axis across;
    private final Axis up;
    private final double height;
    private final List<Html> content = new ArrayList<>();

    Chart(Axis across, Axis up, double height) {
        this.across = across;
        this.up = up;
        this.height = height;
    }

    Chart line(String style, List<Vector2d> points) {
        content.add(Html.of("<polyline class=\"%s\" points=\"%s\"/>", style, coordinates(points)));
        return this;
    }

    Chart area(List<Vector2d> points) {
        if (!points.isEmpty()) {
            content.add(Html.of(
                    "<polygon class=\"area\" points=\"%s,%s %s%s,%s\"/>",
                    x(points.get(0).x), height, coordinates(points), x(points.get(points.size() - 1).x), height));
        }
        return line("line", points);
    }

    Chart mark(Mark mark, double x, double y, String tip) {
        content.add(Html.of(
                "<g transform=\"translate(%s %s)\"><title>%s</title>%s</g>", x(x), y(y), tip, new Html(mark.shape)));
        return this;
    }

    Chart square(double x, double y, double side, double opacity) {
        content.add(Html.of(
                "<rect class=\"ground\" x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" opacity=\"%s\"/>",
                x(x), y(y), x(x + side) - x(x), y(y + side) - y(y), opacity));
        return this;
    }

    Chart level(double y, String label) {
        return line("limit", List.of(new Vector2d(across.from, y), new Vector2d(across.to, y)))
                .label(across.to, y, label);
    }

    Chart threshold(double x, String label) {
        return line("limit", List.of(new Vector2d(x, up.from), new Vector2d(x, up.to)))
                .label(x, up.from, label);
    }

    /** Beside a point, on the side that has the room. */
    Chart label(double x, double y, String text) {
        boolean leftward = across.share(x) > 0.5;
        content.add(Html.of(
                "<text class=\"label\" x=\"%s\" y=\"%s\" text-anchor=\"%s\">%s</text>",
                x(x) + (leftward ? -8 : 8), y(y) + (y(y) < 20 ? 15 : -6), leftward ? "end" : "start", text));
        return this;
    }

    Html draw(String description) {
        List<Html> axes = new ArrayList<>();
        for (double tick : across.ticks(6)) {
            axes.add(Html.of(
                    "<path class=\"grid\" d=\"M%s 0V%s\"/><text x=\"%s\" y=\"%s\" text-anchor=\"middle\">%s</text>",
                    x(tick), height + 4, x(tick), height + 18, across.label.apply(tick)));
        }
        for (double tick : up.ticks(height > 200 ? 6 : 5)) {
            axes.add(Html.of(
                    "<path class=\"grid\" d=\"M-4 %sH%s\"/><text x=\"-8\" y=\"%s\" text-anchor=\"end\">%s</text>",
                    y(tick), WIDTH, y(tick) + 4, up.label.apply(tick)));
        }
        return Html.of(
                "<svg role=\"img\" aria-label=\"%s\" viewBox=\"%s %s %s %s\" overflow=\"visible\">%s%s</svg>",
                description, -LEFT, -TOP, LEFT + WIDTH + RIGHT, TOP + height + BOTTOM, axes, content);
    }

    private List<Html> coordinates(List<Vector2d> points) {
        return points.stream()
                .map(point -> Html.of("%s,%s ", x(point.x), y(point.y)))
                .toList();
    }

    private double x(double value) {
        return across.share(value) * WIDTH;
    }

    private double y(double value) {
        return (1 - up.share(value)) * height;
    }
}
