package dev.vicinity.lua.binding;

import dev.vicinity.StreamingPoint;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Values;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** A fixed source, as scripts hold it. */
final class SourceHandle extends Handle {
    private static final List<String> PROPERTIES =
            List.of("name", "position", "loadRadius", "unloadRadius", "enabled", "capLayers", "remove");
    private static final Fields.Shape OPTIONS =
            new Fields.Shape("option", "name", "position", "loadRadius", "unloadRadius", "enabled", "capLayers");

    private final Context context;
    private final StreamingPoint point;

    private SourceHandle(Context context, StreamingPoint point) {
        super("source", point);
        this.context = context;
        this.point = point;
    }

    static SourceHandle add(Context context, LuaValue given) {
        Fields options = OPTIONS.read(given);
        String name = options.get("name", Read::text, "");
        boolean enabled = options.get("enabled", Read::flag, true);
        boolean capLayers = options.get("capLayers", Read::flag, false);
        Radii radii = new Radii(options.get("loadRadius", Read::number), options.get("unloadRadius", Read::number));
        StreamingPoint point =
                context.world.streaming().addSource(options.get("position", Vectors::position, new Vector3d()), radii);
        return new SourceHandle(context, point.setName(name).setEnabled(enabled).setCapLayers(capLayers));
    }

    @Override
    @Nullable
    LuaValue read(String property) {
        return switch (property) {
            case "name" -> context.toLua(point.name());
            case "position" -> context.toLua(point.position());
            case "loadRadius" -> context.toLua(point.radii().load());
            case "unloadRadius" -> context.toLua(point.radii().unload());
            case "enabled" -> valueOf(point.isEnabled());
            case "capLayers" -> valueOf(point.capsLayers());
            case "remove" -> Callback.canceller(point::remove);
            default -> null;
        };
    }

    @Override
    boolean write(String property, LuaValue value) {
        switch (property) {
            case "name" -> point.setName(Read.named(property, value, Read::text));
            case "position" -> point.setPosition(Read.named(property, value, Vectors::position));
            case "loadRadius" ->
                point.setRadii(new Radii(radius(property, value), point.radii().unload()));
            case "unloadRadius" -> point.setRadii(new Radii(point.radii().load(), radius(property, value)));
            case "enabled" -> point.setEnabled(Read.named(property, value, Read::flag));
            case "capLayers" -> point.setCapLayers(Read.named(property, value, Read::flag));
            default -> {
                return false;
            }
        }
        return true;
    }

    @Override
    List<String> properties() {
        return PROPERTIES;
    }

    @Override
    public String tojstring() {
        return "source " + Values.describe(point.name());
    }

    private static @Nullable Double radius(String property, LuaValue value) {
        return value.isnil() ? null : Read.named(property, value, Read::number);
    }
}
