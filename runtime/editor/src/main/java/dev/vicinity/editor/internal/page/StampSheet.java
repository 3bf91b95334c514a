package dev.vicinity.editor.internal.page;

import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.tool.Stamps;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields of the selected stamp. */
public final class StampSheet {
    private static final double LABEL = 64;

    private final Toolbox tools;
    private final Popups popups;
    private final StoredStamp stored;

    public StampSheet(Toolbox tools, Popups popups, StoredStamp stored) {
        this.tools = tools;
        this.popups = popups;
        this.stored = stored;
    }

    static String titleOf(Stamp stamp) {
        return stamp instanceof Stamp.Road ? "Road" : stamp instanceof Stamp.Hole ? "Hole" : "Levelled ground";
    }

    public void addTo(Lines lines) {
        lines.add(Part.heading(titleOf(stored.stamp())), Part.button(56, "Fly to", tools::frame));
        lines.add(
                Part.button(0, "Duplicate", tools::duplicate),
                Part.button(58, "Delete", tools::delete),
                Part.button(0, "Put on top", () -> tools.editor.run(new Shaping.RaiseStamp(stored.id()))));
        Stamp.Outline outline = Stamps.outlineOf(stored.stamp());
        if (outline != null) {
            addOutline(lines, outline);
        }
        if (stored.stamp() instanceof Stamp.Flatten level) {
            lines.add(
                    Part.label(LABEL, "Height"),
                    height(
                            level.height(),
                            to -> new Stamp.Flatten(level.outline(), to, level.falloff(), level.color())));
            lines.add(
                    Part.label(LABEL, "Falloff"),
                    number(
                            level.falloff(),
                            to -> new Stamp.Flatten(level.outline(), level.height(), to, level.color())));
            addColour(
                    lines,
                    level.color(),
                    to -> new Stamp.Flatten(level.outline(), level.height(), level.falloff(), to));
            lines.note("With no height, it has the ground’s at its middle.");
        } else if (stored.stamp() instanceof Stamp.Road road) {
            addRoad(lines, road);
        }
    }

    private void addOutline(Lines lines, Stamp.Outline o) {
        Function<Stamp.Outline, Stamp> with = outline -> Stamps.withOutline(stored.stamp(), outline);
        lines.add(
                Part.label(LABEL, "X and Z"),
                number(o.x(), to -> with.apply(o.at(to, o.z()))),
                number(o.z(), to -> with.apply(o.at(o.x(), to))));
        if (o.isDisc()) {
            lines.add(
                    Part.label(LABEL, "Radius"),
                    number(
                            o.radius(),
                            to -> with.apply(new Stamp.Outline(o.x(), o.y(), o.z(), to, 0, 0, o.rotation()))));
            return;
        }
        lines.add(
                Part.label(LABEL, "Size"),
                number(
                        o.sizeX(),
                        to -> with.apply(new Stamp.Outline(o.x(), o.y(), o.z(), 0, to, o.sizeZ(), o.rotation()))),
                number(
                        o.sizeZ(),
                        to -> with.apply(new Stamp.Outline(o.x(), o.y(), o.z(), 0, o.sizeX(), to, o.rotation()))));
        lines.add(
                Part.label(LABEL, "Rotation"),
                number(
                        o.rotation(),
                        to -> with.apply(new Stamp.Outline(o.x(), o.y(), o.z(), 0, o.sizeX(), o.sizeZ(), to))));
    }

    private void addRoad(Lines lines, Stamp.Road road) {
        lines.add(
                Part.label(LABEL, "Width"),
                number(road.width(), to -> new Stamp.Road(road.points(), to, road.falloff(), road.color())));
        lines.add(
                Part.label(LABEL, "Falloff"),
                number(road.falloff(), to -> new Stamp.Road(road.points(), road.width(), to, road.color())));
        addColour(lines, road.color(), to -> new Stamp.Road(road.points(), road.width(), road.falloff(), to));
        lines.add(Part.heading("Points: x, height, z"));
        for (int i = 0; i < road.points().size(); i++) {
            int index = i;
            Stamp.Point point = road.points().get(i);
            Function<Stamp.@Nullable Point, Stamp> with = other -> {
                List<Stamp.Point> points = new ArrayList<>(road.points());
                points.remove(index);
                if (other != null) {
                    points.add(index, other);
                }
                return Stamps.withPoints(road, points);
            };
            lines.add(
                    number(point.x(), to -> with.apply(new Stamp.Point(to, point.y(), point.z()))),
                    height(point.y(), to -> with.apply(new Stamp.Point(point.x(), to, point.z()))),
                    number(point.z(), to -> with.apply(new Stamp.Point(point.x(), point.y(), to))),
                    Part.quiet(22, "×", () -> change(with.apply(null))));
        }
        lines.note("A point with no height has the ground’s.");
    }

    private void addColour(Lines lines, @Nullable String colour, Function<@Nullable String, Stamp> with) {
        List<Part> line = new ArrayList<>(List.of(Part.label(LABEL, "Colour")));
        line.addAll(Colours.parts(colour, Palette.TEXT, popups, to -> change(with.apply(to))));
        line.add(Part.quiet(22, "×", () -> change(with.apply(null))));
        lines.add(line);
    }

    private Part number(double value, DoubleFunction<Stamp> with) {
        return Part.number(0, value, to -> change(with.apply(to)));
    }

    private Part height(@Nullable Double value, Function<@Nullable Double, Stamp> with) {
        return Part.field(
                0,
                value == null ? "" : Numbers.show(value),
                text -> change(with.apply(text.isBlank() ? null : Numbers.read(text))));
    }

    private void change(Stamp stamp) {
        tools.editor.run(new Shaping.ChangeStamp(stored.id(), stamp));
    }
}
