package dev.vicinity.internal.stamp;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stamps as tables: the one form in which scripts, exports, files and the network have them. */
public final class StampTables {
    public static final String FLATTEN = "flatten";
    public static final String ROAD = "road";
    public static final String HOLE = "hole";

    /** Metres along the side of the squares by which files hold stamps. */
    private static final double SQUARE = 512;

    private static final List<String> AXES = List.of("x", "y", "z");

    private StampTables() {}

    public static String kindOf(Stamp stamp) {
        return stamp instanceof Stamp.Flatten ? FLATTEN : stamp instanceof Stamp.Road ? ROAD : HOLE;
    }

    public static List<String> fieldsOf(String kind) {
        return switch (kind) {
            case FLATTEN -> List.of("position", "radius", "size", "rotation", "height", "falloff", "color");
            case ROAD -> List.of("points", "width", "falloff", "color");
            case HOLE -> List.of("position", "radius", "size", "rotation");
            default ->
                throw InputException.unknown("kind", kind, List.of(FLATTEN, ROAD, HOLE))
                        .in("kind");
        };
    }

    /** The square of its middle, or of a road's first point. */
    public static CellKey squareOf(Stamp stamp) {
        if (stamp instanceof Stamp.Road road) {
            return CellKey.nearest(
                    road.points().get(0).x(), road.points().get(0).z(), SQUARE);
        }
        Stamp.Outline outline =
                stamp instanceof Stamp.Flatten flatten ? flatten.outline() : ((Stamp.Hole) stamp).outline();
        return CellKey.nearest(outline.x(), outline.z(), SQUARE);
    }

    /** The id that follows from what a stamp says, and is the same in every run. */
    public static String idOf(Stamp stamp) {
        UUID hash = UUID.nameUUIDFromBytes(RecordWriter.table(fields(stamp).with("kind", kindOf(stamp))));
        return HexFormat.of().toHexDigits(hash.getMostSignificantBits() ^ hash.getLeastSignificantBits());
    }

    public static Table table(StoredStamp stored) {
        return fields(stored.stamp())
                .with("kind", kindOf(stored.stamp()))
                .with("id", stored.id())
                .with("order", stored.order());
    }

    public static StoredStamp stored(@Nullable Object value) {
        if (!(value instanceof Table table)) {
            throw InputException.expected("a stamp", value);
        }
        Stamp stamp = stamp(
                field(table, "kind", StampTables::text),
                table.with("kind", null).with("id", null).with("order", null));
        double order = field(table, "order", StampTables::number);
        if (order != Math.rint(order)) {
            throw InputException.expected("a whole number", order).in("order");
        }
        return new StoredStamp(field(table, "id", StampTables::text), (long) order, stamp);
    }

    public static Table fields(Stamp stamp) {
        if (stamp instanceof Stamp.Road road) {
            List<List<Double>> points = road.points().stream()
                    .map(point -> point.y() == null
                            ? List.of(point.x(), point.z())
                            : List.of(point.x(), point.y(), point.z()))
                    .toList();
            return Table.of("points", points, "width", road.width(), "falloff", road.falloff())
                    .with("color", road.color());
        }
        return stamp instanceof Stamp.Flatten flatten
                ? fields(flatten.outline())
                        .with("height", flatten.height())
                        .with("falloff", flatten.falloff())
                        .with("color", flatten.color())
                : fields(((Stamp.Hole) stamp).outline());
    }

    public static Stamp stamp(String kind, Table fields) {
        List<String> known = fieldsOf(kind);
        for (int i = 0; i < fields.size(); i++) {
            Object key = fields.keyAt(i);
            if (!(key instanceof String name && known.contains(name))) {
                throw InputException.unknown("field", key instanceof String text ? text : Values.describe(key), known);
            }
        }
        String color = fields.get("color") == null ? null : field(fields, "color", StampTables::color);
        return switch (kind) {
            case FLATTEN ->
                new Stamp.Flatten(
                        outline(fields),
                        fields.get("height") == null ? null : field(fields, "height", StampTables::number),
                        numberOr(fields, "falloff", Stamp.Flatten.FALLOFF),
                        color);
            case ROAD ->
                new Stamp.Road(
                        field(fields, "points", StampTables::points),
                        numberOr(fields, "width", Stamp.Road.WIDTH),
                        numberOr(fields, "falloff", Stamp.Road.FALLOFF),
                        color);
            default -> new Stamp.Hole(outline(fields));
        };
    }

    private static Table fields(Stamp.Outline outline) {
        return Table.of("position", List.of(outline.x(), outline.y(), outline.z()))
                .with("radius", outline.isDisc() ? outline.radius() : null)
                .with("size", outline.isDisc() ? null : List.of(outline.sizeX(), outline.sizeZ()))
                .with("rotation", outline.rotation() == 0 ? null : outline.rotation());
    }

    private static Stamp.Outline outline(Table fields) {
        boolean isDisc = fields.get("size") == null;
        if (isDisc == (fields.get("radius") == null)) {
            throw new InputException(isDisc ? "give it, or a size" : "cannot go with a size: give one of them")
                    .in("radius");
        }
        double[] size = isDisc ? new double[3] : field(fields, "size", StampTables::size);
        double[] at = field(fields, "position", StampTables::vector);
        return new Stamp.Outline(
                at[0],
                Double.isNaN(at[1]) ? 0 : at[1],
                at[2],
                numberOr(fields, "radius", 0),
                size[0],
                size[2],
                numberOr(fields, "rotation", 0));
    }

    private static double[] size(@Nullable Object value) {
        if (!(value instanceof Double || value instanceof Table)) {
            throw InputException.expected("a number, or sides such as { x = 40, z = 20 }", value);
        }
        double[] size = value instanceof Double side ? new double[] {side, 0, side} : vector(value);
        if (size[0] <= 0 || size[2] <= 0) {
            throw InputException.expected("sides above 0 along x and z", Math.min(size[0], size[2]));
        }
        return size;
    }

    private static List<Stamp.Point> points(@Nullable Object value) {
        List<Stamp.Point> points = new ArrayList<>();
        if (value == null) {
            throw InputException.expected("an array of points", null);
        }
        Checks.arrayOf("an array of points", item -> {
                    double[] at = vector(item);
                    points.add(new Stamp.Point(at[0], Double.isNaN(at[1]) ? null : at[1], at[2]));
                })
                .accept(value);
        return points;
    }

    /** A y that is not given is not a number. An array of two is an x and a z, since stamps lie on the ground. */
    private static double[] vector(@Nullable Object value) {
        if (!(value instanceof Table table)) {
            throw InputException.expected("a vector such as { x = 1, z = 3 }", value);
        }
        boolean isPair = table.size() == 2 && table.get(1) != null && table.get(2) != null;
        List<Object> indices = List.of(1.0, 2.0, 3.0);
        double[] axes = {0, Double.NaN, 0};
        for (int i = 0; i < table.size(); i++) {
            Object key = table.keyAt(i);
            int axis = key instanceof String name ? AXES.indexOf(name) : indices.indexOf(key);
            if (axis < 0) {
                throw key instanceof String name
                        ? InputException.unknown("field", name, AXES)
                        : InputException.expected("only the indices 1 to 3", key);
            }
            axis = isPair ? 2 * axis : axis;
            if (key instanceof String && table.get(axis + 1) != null) {
                throw new InputException("given both by name and by index").in(key);
            }
            try {
                axes[axis] = number(table.valueAt(i));
            } catch (InputException e) {
                throw e.in(AXES.get(axis));
            }
        }
        return axes;
    }

    private static String color(@Nullable Object value) {
        Colour colour = Colour.of(value);
        if (value instanceof String text) {
            return text;
        }
        byte[] channels = {channel(colour.r()), channel(colour.g()), channel(colour.b()), channel(colour.a())};
        return "#" + HexFormat.of().formatHex(channels, 0, colour.a() == 1 ? 3 : 4);
    }

    private static byte channel(float share) {
        return (byte) Math.round(255 * share);
    }

    private static double numberOr(Table table, String name, double otherwise) {
        return table.get(name) == null ? otherwise : field(table, name, StampTables::number);
    }

    /** Adding 0 turns -0 into 0, so that the two make one stamp. */
    private static double number(@Nullable Object value) {
        if (value instanceof Double number && Double.isFinite(number)) {
            return number + 0.0;
        }
        throw InputException.expected("a finite number", value);
    }

    private static String text(@Nullable Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw InputException.expected("a string", value);
    }

    private static <T> T field(Table table, String name, Function<@Nullable Object, T> read) {
        try {
            return read.apply(table.get(name));
        } catch (InputException e) {
            throw e.in(name);
        }
    }
}
