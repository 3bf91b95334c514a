package dev.vicinity.lua.api;

import dev.vicinity.lua.binding.Call;
import dev.vicinity.lua.binding.Callback;
import dev.vicinity.lua.binding.Context;
import dev.vicinity.lua.binding.Fields;
import dev.vicinity.lua.binding.Functions;
import dev.vicinity.lua.binding.Read;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code streaming.generate} and {@code streaming.scatter}. */
final class Generators {
    private static final Fields.Shape GENERATE = new Fields.Shape("option", "seed", "area");
    private static final Fields.Shape SCATTER = new Fields.Shape(
            "option",
            "record",
            "variants",
            "density",
            "seed",
            "scale",
            "maxSlope",
            "area",
            "spacing",
            "height",
            "mask",
            "avoid",
            "clearance",
            "avoidStamps");
    private static final Fields.Shape VARIANT = new Fields.Shape("field", "record", "weight");
    private static final Fields.Shape MASK = new Fields.Shape("field", "file", "area");
    private static final Fields.Shape AREA = new Fields.Shape("field", "minX", "minZ", "maxX", "maxZ");
    private static final Fields.Shape RANGE = new Fields.Shape("field", "min", "max");

    private Generators() {}

    static void generate(Context context, Call call) {
        String layer = call.get("layer", Read::text);
        Callback callback = call.get("fn", function -> new Callback(context, function));
        Records reader = new Records(context.world.entities());
        Generator generator = plot -> {
            LuaValue records = callback.ask(cell(plot));
            try {
                return records.isnil() ? List.of() : Read.named("records", records, reader::array);
            } catch (InputException e) {
                throw new InputException("cell " + plot.key() + ": " + e.describe(1));
            }
        };
        context.world.streaming().generate(layer, generator, options(GENERATE.readOptional(call.raw())));
    }

    static void scatter(Context context, Call call) {
        String layer = call.get("layer", Read::text);
        Fields fields = SCATTER.read(call.raw());
        Scatter scatter = new Scatter(
                variants(fields, new Records(context.world.entities())), fields.require("density", Read::number));
        fields.give("scale", Generators::range, range -> scatter.scale(range[0], range[1]))
                .give("maxSlope", Read::number, scatter::maxSlope)
                .give("spacing", Read::number, scatter::spacing)
                .give("height", Generators::heights, range -> scatter.height(range[0], range[1]))
                .give("mask", Generators::mask, mask -> mask.accept(scatter))
                .give("avoid", names -> Read.array(names, "an array of layers' names", Read::text), scatter::avoid)
                .give("clearance", Read::number, scatter::clearance)
                .give("avoidStamps", Read::flag, scatter::avoidStamps);
        context.world.streaming().scatter(layer, scatter, options(fields));
    }

    private static LuaValue cell(Generator.Plot plot) {
        LuaTable cell = new Functions("cell")
                .query("random", 0, call -> LuaValue.valueOf(plot.random().getAsDouble()))
                .table();
        cell.set("key", plot.key());
        cell.set("minX", plot.minX());
        cell.set("minZ", plot.minZ());
        cell.set("size", plot.size());
        return cell;
    }

    private static GeneratorOptions options(Fields fields) {
        GeneratorOptions options = new GeneratorOptions();
        fields.give("seed", Read::whole, options::seed)
                .give("area", Generators::area, area -> options.area(area[0], area[1], area[2], area[3]));
        return options;
    }

    private static List<Scatter.Variant> variants(Fields fields, Records reader) {
        List<Scatter.Variant> variants = fields.get(
                "variants",
                array -> Read.array(array, "an array of variants", table -> {
                    Fields variant = VARIANT.read(table);
                    return new Scatter.Variant(
                            variant.require("record", reader::one), variant.get("weight", Read::number, 1.0));
                }));
        if (variants == null) {
            return List.of(new Scatter.Variant(fields.require("record", reader::one), 1));
        }
        if (fields.get("record", reader::one) != null) {
            throw new InputException("cannot go with record: make that one of them").in("variants");
        }
        return variants;
    }

    /** A file's name, alone or with an area. */
    private static Consumer<Scatter> mask(LuaValue value) {
        Fields fields = value.istable() ? MASK.read(value) : null;
        String file = fields == null ? Read.text(value) : fields.require("file", Read::text);
        double[] area = fields == null ? null : fields.get("area", Generators::area);
        return area == null
                ? scatter -> scatter.mask(file)
                : scatter -> scatter.mask(file, area[0], area[1], area[2], area[3]);
    }

    private static double[] area(LuaValue table) {
        return numbers(table, AREA, "minX", "minZ", "maxX", "maxZ");
    }

    /** By name, either end may be left out. */
    private static double[] heights(LuaValue table) {
        if (table.istable() && !table.rawget(1).isnil()) {
            return numbers(table, RANGE, "min", "max");
        }
        Fields fields = RANGE.read(table);
        return new double[] {
            fields.get("min", Read::number, Double.NEGATIVE_INFINITY),
            fields.get("max", Read::number, Double.POSITIVE_INFINITY)
        };
    }

    private static double[] range(LuaValue value) {
        return value.istable()
                ? numbers(value, RANGE, "min", "max")
                : new double[] {Read.number(value), Read.number(value)};
    }

    /** By name, or in order. */
    private static double[] numbers(LuaValue table, Fields.Shape shape, String... names) {
        if (!table.istable() || table.rawget(1).isnil()) {
            Fields fields = shape.read(table);
            return Arrays.stream(names)
                    .mapToDouble(name -> fields.require(name, Read::number))
                    .toArray();
        }
        String what = "a table of " + String.join(", ", names);
        List<Double> numbers = Read.array(table, what, Read::number);
        if (numbers.size() != names.length) {
            throw new InputException("expected " + what + ", got " + numbers.size() + " numbers");
        }
        return numbers.stream().mapToDouble(Double::doubleValue).toArray();
    }
}
