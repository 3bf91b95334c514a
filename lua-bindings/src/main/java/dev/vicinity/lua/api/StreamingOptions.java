package dev.vicinity.lua.api;

import dev.vicinity.BakeOptions;
import dev.vicinity.SaveOptions;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.lua.binding.ToStored;
import dev.vicinity.lua.binding.Vectors;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.function.Function;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;

/** Reads the option tables of streaming calls. */
final class StreamingOptions {
    private static final Fields.Shape SETTINGS = new Fields.Shape(
            "option",
            "cellSize",
            "gridOrigin",
            "loadRadius",
            "unloadRadius",
            "unloadFactor",
            "budget",
            "budgetMs",
            "artCache",
            "memoryLimit",
            "uploadBytes",
            "shardSize",
            "proxyRadius",
            "proxyUnloadRadius",
            "store",
            "directory",
            "activateRadius",
            "deactivateRadius",
            "cooldown",
            "loading",
            "unloading",
            "wrap");
    private static final Fields.Shape X_AND_Z = new Fields.Shape("field", "x", "z");
    private static final Fields.Shape FILING = new Fields.Shape("option", "layer", "store");
    private static final Fields.Shape LAYER_SETTINGS =
            new Fields.Shape("option", LayerSettings.FIELDS.toArray(String[]::new));
    private static final Fields.Shape PROXY =
            new Fields.Shape("option", "granularity", "levels", "material", "padding", "bounds", "layer", "overwrite");
    private static final Fields.Shape CELL_QUERY = new Fields.Shape("option", "layer", "near", "radius");
    private static final Fields.Shape BAKE = new Fields.Shape("option", "previous", "navigation");
    private static final Fields.Shape SAVE = new Fields.Shape("option", "data", "include");
    private static final Fields.Shape LAYER = new Fields.Shape("option", "layer");
    private static final Function<LuaValue, Store> STORE = Read.oneOf("store", Store.class);

    private StreamingOptions() {}

    /** The directory in force may lie outside the project, and {@code configure(config())} must still work. */
    static Settings settings(LuaValue value, Context context) {
        Path current = context.world.streaming().config().directory();
        Settings settings = new Settings();
        SETTINGS.read(value)
                .give("cellSize", Read::number, settings::cellSize)
                .give(
                        "gridOrigin",
                        origin -> xAndZ(X_AND_Z.read(origin)),
                        origin -> settings.gridOrigin(origin[0], origin[1]))
                .give("loadRadius", Read::number, settings::loadRadius)
                .give("unloadRadius", Read::number, settings::unloadRadius)
                .give("unloadFactor", Read::number, settings::unloadFactor)
                .give("budget", Read::number, budget -> settings.budget(Limits.count(budget, "budget")))
                .give("budgetMs", Read::number, settings::budgetMs)
                .give(
                        "artCache",
                        Read::number,
                        bytes -> settings.artCache((long) Limits.notNegative(bytes, "artCache")))
                .give("memoryLimit", Read::number, bytes -> settings.memoryLimit(Limits.bytes(bytes, "memoryLimit")))
                .give("uploadBytes", Read::number, bytes -> settings.uploadBytes(Limits.bytes(bytes, "uploadBytes")))
                .give("shardSize", Read::number, settings::shardSize)
                .give("proxyRadius", Read::number, settings::proxyRadius)
                .give("proxyUnloadRadius", Read::number, settings::proxyUnloadRadius)
                .give("activateRadius", Read::number, settings::activateRadius)
                .give("deactivateRadius", Read::number, settings::deactivateRadius)
                .give("cooldown", Read::number, settings::cooldown)
                .give("loading", Read::flag, settings::loading)
                .give("unloading", Read::flag, settings::unloading)
                .give("wrap", StreamingOptions::periods, periods -> settings.wrap(periods[0], periods[1]))
                .give("store", STORE, settings::store)
                .give(
                        "directory",
                        path -> Read.text(path).equals(current.toString()) ? current : context.lastingPath(path),
                        settings::directory);
        return settings;
    }

    static Filing filing(LuaValue value) {
        return filing(FILING.readOptional(value));
    }

    static Filing filing(Fields options) {
        Filing filing = new Filing();
        options.give("layer", Read::text, filing::layer).give("store", STORE, filing::store);
        return filing;
    }

    static LayerSettings layerSettings(LuaValue value) {
        LayerSettings settings = new LayerSettings();
        Fields options = LAYER_SETTINGS.read(value);
        for (String field : LayerSettings.FIELDS) {
            Function<LuaValue, Object> read =
                    field.endsWith("Radius") ? Read::number : field.equals("enabled") ? Read::flag : ToStored::value;
            options.give(field, read, given -> settings.set(field, given));
        }
        return settings;
    }

    static ProxyOptions proxy(LuaValue value) {
        ProxyOptions options = new ProxyOptions();
        PROXY.readOptional(value)
                .give("granularity", Read.oneOf("granularity", ProxyOptions.Granularity.class), options::granularity)
                .give("levels", Read::number, options::levels)
                .give("material", Read::text, options::material)
                .give("padding", Read::number, options::padding)
                .give("bounds", Read.oneOf("bounds", ProxyOptions.Bounds.class), options::bounds)
                .give("layer", Read::text, options::layer)
                .give("overwrite", Read::flag, options::overwrite);
        return options;
    }

    static CellQuery cellQuery(LuaValue value, double defaultRadius) {
        CellQuery query = new CellQuery();
        Fields options = CELL_QUERY.readOptional(value).give("layer", Read::text, query::layer);
        Vector3d near = options.get("near", Vectors::position);
        Double radius = options.get("radius", Read::number);
        if (near == null && radius != null) {
            throw new InputException("needs the option \"near\" beside it").in("radius");
        }
        return near == null ? query : query.near(near, radius == null ? defaultRadius : radius);
    }

    static BakeOptions bake(LuaValue value, Context context) {
        BakeOptions options = new BakeOptions();
        BAKE.readOptional(value)
                .give("previous", context::lastingPath, options::previous)
                .give("navigation", Read::flag, options::navigation);
        return options;
    }

    static SaveOptions save(LuaValue value) {
        SaveOptions options = new SaveOptions();
        SAVE.readOptional(value)
                .give("data", data -> (Table) ToStored.value(Read.table(data)), options::data)
                .give("include", Read::entities, options::include);
        return options;
    }

    static @Nullable String layer(LuaValue value) {
        return LAYER.readOptional(value).get("layer", Read::text);
    }

    /** False is no wrap. */
    private static double[] periods(LuaValue value) {
        return xAndZ(X_AND_Z.readOptional(value.raweq(LuaValue.FALSE) ? LuaValue.NIL : value));
    }

    private static double[] xAndZ(Fields axes) {
        return new double[] {axes.get("x", Read::number, 0.0), axes.get("z", Read::number, 0.0)};
    }
}
