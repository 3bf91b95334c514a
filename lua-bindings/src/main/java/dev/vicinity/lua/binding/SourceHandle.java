package dev.vicinity.lua.binding;

import dev.vicinity.StreamingPoint;
import dev.vicinity.option.PulledSource;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A fixed source, as scripts hold it. */
public final class SourceHandle extends Handle {
    /** Those that it shares with a {@code StreamingSource}. */
    private static final List<String> FIELDS = List.of(
            "loadRadius",
            "unloadRadius",
            "enabled",
            "capLayers",
            "activateRadius",
            "deactivateRadius",
            "mode",
            "layers",
            "priority",
            "lookAhead",
            "shape",
            "nearRadius");

    private static final List<String> PROPERTIES = Stream.concat(
                    Stream.of("name", "position", "remove"), FIELDS.stream())
            .toList();
    private static final Fields.Shape OPTIONS = new Fields.Shape(
            "option",
            Stream.concat(Stream.of("name", "position"), FIELDS.stream()).toArray(String[]::new));

    private final StreamingPoint point;

    private SourceHandle(Context context, StreamingPoint point) {
        super(context, "source", point);
        this.point = point;
    }

    public static SourceHandle add(Context context, LuaValue given) {
        PulledSource source = describe(given);
        return new SourceHandle(
                context,
                context.world
                        .streaming()
                        .addSource(source.position(), source.fields())
                        .setName(source.name()));
    }

    public static LuaValue addProvider(Context context, Call call) {
        Callback callback = call.get("fn", function -> new Callback(context, function));
        return Callback.canceller(context.world.streaming().addSourceProvider(() -> {
            LuaValue sources = callback.ask(LuaValue.NONE);
            try {
                return sources.isnil()
                        ? List.of()
                        : Read.named(
                                "sources",
                                sources,
                                array -> Read.array(array, "an array of sources", SourceHandle::describe));
            } catch (InputException e) {
                throw new InputException(e.describe(1));
            }
        }));
    }

    @Override
    protected @Nullable LuaValue read(String property) {
        return switch (property) {
            case "name" -> context.toLua(point.name());
            case "position" -> context.toLua(point.position());
            case "remove" ->
                Call.function("source.remove", 0, this::equals, call -> {
                    point.remove();
                    return NONE;
                });
            default -> FIELDS.contains(property) ? context.toLua(point.get(property)) : null;
        };
    }

    @Override
    protected boolean write(String property, LuaValue value) {
        if (property.equals("name")) {
            point.setName(Read.named(property, value, Read::text));
        } else if (property.equals("position")) {
            point.setPosition(Read.named(property, value, Vectors::position));
        } else if (FIELDS.contains(property)) {
            point.set(
                    property,
                    value.isnil() && !isFlag(property) ? null : Read.named(property, value, reader(property)));
        } else {
            return false;
        }
        return true;
    }

    @Override
    protected List<String> properties() {
        return PROPERTIES;
    }

    @Override
    public String tojstring() {
        return "source " + Values.describe(point.name());
    }

    private static PulledSource describe(LuaValue given) {
        Fields options = OPTIONS.read(given);
        Table.Builder fields = new Table.Builder();
        FIELDS.forEach(field -> options.give(field, reader(field), value -> fields.put(field, value)));
        return new PulledSource(
                options.get("name", Read::text, ""),
                options.get("position", Vectors::position, new Vector3d()),
                fields.build());
    }

    private static Function<LuaValue, Object> reader(String field) {
        return field.endsWith("Radius") ? Read::number : isFlag(field) ? Read::flag : ToStored::value;
    }

    private static boolean isFlag(String field) {
        return field.equals("enabled") || field.equals("capLayers");
    }
}
