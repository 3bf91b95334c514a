package dev.vicinity.lua.binding;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.StampHandle;
import dev.vicinity.internal.stamp.StampTables;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A stamp, as scripts hold it. */
public final class LuaStamp extends Handle {
    private final StampHandle handle;
    private String kind;

    public LuaStamp(Context context, StampHandle handle) {
        super(context, "stamp", handle);
        this.handle = handle;
        this.kind = StampTables.kindOf(handle.stamp());
    }

    public static Stamp describe(String kind, LuaValue options) {
        return StampTables.stamp(kind, ToStored.fields(options));
    }

    @Override
    protected @Nullable LuaValue read(String property) {
        return switch (property) {
            case "id" -> context.toLua(handle.id());
            case "kind" -> context.toLua(kind());
            case "exists" -> valueOf(handle.exists());
            case "remove" -> Call.function("stamp.remove", 0, this::equals, call -> valueOf(handle.remove()));
            default -> StampTables.fieldsOf(kind()).contains(property) ? field(property) : null;
        };
    }

    @Override
    protected boolean write(String property, LuaValue value) {
        if (!StampTables.fieldsOf(kind()).contains(property)) {
            return false;
        }
        Object given = value.isnil() ? null : Read.named(property, value, ToStored::value);
        Table fields = StampTables.fields(handle.stamp()).with(property, given);
        // A disc that is given a size becomes a rectangle, and the other way round.
        if (given != null && (property.equals("radius") || property.equals("size"))) {
            fields = fields.with(property.equals("size") ? "radius" : "size", null);
        }
        handle.set(StampTables.stamp(kind(), fields));
        return true;
    }

    @Override
    protected List<String> properties() {
        return Stream.concat(StampTables.fieldsOf(kind()).stream(), Stream.of("id", "kind", "exists", "remove"))
                .toList();
    }

    @Override
    public String tojstring() {
        return kind() + " " + handle.id();
    }

    /** Java may have put a stamp of another kind in its place. */
    private String kind() {
        kind = handle.exists() ? StampTables.kindOf(handle.stamp()) : kind;
        return kind;
    }

    private LuaValue field(String name) {
        Stamp stamp = handle.stamp();
        if (name.equals("points") && stamp instanceof Stamp.Road road) {
            Table.Builder points = new Table.Builder();
            for (int i = 0; i < road.points().size(); i++) {
                Stamp.Point point = road.points().get(i);
                points.put(i + 1, Table.of("x", point.x(), "z", point.z()).with("y", point.y()));
            }
            // So that road.points[2].x = 5 is not lost.
            return WriteThrough.of(context, points.build(), changed -> set(name, changed));
        }
        Object value = StampTables.fields(handle.settled()).get(name);
        if (value instanceof Table axes) {
            return context.toLua(
                    new Vector3d(axis(axes, 1), axes.size() == 2 ? 0 : axis(axes, 2), axis(axes, axes.size())));
        }
        return context.toLua(value == null && name.equals("rotation") ? 0.0 : value);
    }

    private static double axis(Table axes, int index) {
        return (Double) requireNonNull(axes.get(index));
    }
}
