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
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** {@code streaming.generate} and {@code streaming.scatter}. */
final class Generators {
    private static final Fields.Shape GENERATE = new Fields.Shape("option", "seed", "area");
    private static final Fields.Shape SCATTER =
            new Fields.Shape("option", "record", "density", "seed", "scale", "maxSlope", "area");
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
                fields.require("record", new Records(context.world.entities())::one),
                fields.require("density", Read::number));
        fields.give("scale", Generators::range, range -> scatter.scale(range[0], range[1]))
                .give("maxSlope", Read::number, scatter::maxSlope);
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
                .give(
                        "area",
                        table -> numbers(table, AREA, "minX", "minZ", "maxX", "maxZ"),
                        area -> options.area(area[0], area[1], area[2], area[3]));
        return options;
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
