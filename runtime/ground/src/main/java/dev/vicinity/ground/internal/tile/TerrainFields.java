package dev.vicinity.ground.internal.tile;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.shape.Heightmap;
import dev.vicinity.ground.internal.shape.Heights;
import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.shape.Noise;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The fields of a {@code TerrainStream}, defaults included. */
public record TerrainFields(Table all) {
    private static final String LANDSCAPE = "landscape";
    private static final Schema NOISE = Schema.typed(
            Table.of("seed", 0, "amplitude", 100, "wavelength", 1000, "octaves", 5),
            Map.of(
                    "seed", Checks.whole(-0x1p53, 0x1p53),
                    "amplitude", Checks.between(0, Landscape.HIGHEST),
                    "wavelength", Checks.between(0.01, Limits.COORDINATE),
                    "octaves", Checks.whole(1, 16)),
            fields -> {});

    private static final Consumer<Object> HEIGHT = Checks.between(-Landscape.HIGHEST / 2, Landscape.HIGHEST / 2);
    private static final Table HEIGHTMAP_DEFAULTS = Table.of("minHeight", 0, "maxHeight", 100);
    private static final Schema HEIGHTMAP = Schema.typed(
            HEIGHTMAP_DEFAULTS,
            Map.of("file", Checks.TEXT, "minHeight", HEIGHT, "maxHeight", HEIGHT, "width", Checks.whole(2, 1 << 24)),
            TerrainFields::checkHeightmap);

    public static final Schema SCHEMA = Schema.typed(
            Table.of("size", 16_384, "tileSize", 128, "resolution", 65, "budget", 16, "budgetMs", 1),
            Map.ofEntries(
                    Map.entry("size", Checks.between(0, 2 * Limits.COORDINATE)),
                    Map.entry("noise", Checks.table(NOISE)),
                    Map.entry("heightmap", Checks.table(HEIGHTMAP)),
                    Map.entry("tileSize", Checks.between(1, 65_536)),
                    Map.entry("resolution", Checks.whole(2, 1025)),
                    Map.entry("drawRadius", Checks.between(0, DrawnTiles.FURTHEST)),
                    Map.entry("collisionRadius", Checks.NOT_NEGATIVE),
                    Map.entry("material", Checks.TEXT),
                    Map.entry("uv", Checks.oneOf("uv", List.of("tile", LANDSCAPE))),
                    Map.entry("budget", Checks.COUNT),
                    Map.entry("budgetMs", Checks.NOT_NEGATIVE)),
            TerrainFields::checkWhole);

    static TerrainFields of(Table stored) {
        return new TerrainFields(SCHEMA.snapshot(stored));
    }

    /** Equal where two give the same heights. */
    List<@Nullable Object> source() {
        return Arrays.asList(all.get("noise"), all.get("heightmap"), all.get("size"));
    }

    /** Equal where two cut those into the same tiles. */
    List<Double> lattice() {
        return List.of(number(all, "tileSize"), number(all, "resolution"));
    }

    Heights heights(Function<String, Path> files) {
        if (all.get("noise") instanceof Table given) {
            Table noise = NOISE.snapshot(given);
            return new Noise(
                    (long) number(noise, "seed"), number(noise, "amplitude"), number(noise, "wavelength"), (int)
                            number(noise, "octaves"));
        }
        if (!(all.get("heightmap") instanceof Table given)) {
            return new Noise(0, 0, 1, 1);
        }
        Table map = HEIGHTMAP.snapshot(given);
        String name = (String) requireNonNull(map.get("file"));
        try {
            return Heightmap.open(
                    files.apply(name),
                    name,
                    (Double) map.get("width"),
                    number(all, "size"),
                    number(map, "minHeight"),
                    number(map, "maxHeight"));
        } catch (InputException e) {
            throw e.in("file").in("heightmap");
        }
    }

    Landscape landscape(Heights heights, Vector3dc centre) {
        return new Landscape(
                heights, centre, number(all, "size"), number(all, "tileSize"), (int) number(all, "resolution"));
    }

    /** The rule of a layer with that load radius. With none, or 0, it follows the sources. */
    LayerRule rule(String radius) {
        return all.get(radius) instanceof Double metres && metres > 0
                ? new LayerRule(Radii.of(metres), true)
                : LayerRule.DEFAULT;
    }

    @Nullable
    String material() {
        return (String) all.get("material");
    }

    /** Whether texture coordinates go from 0 to 1 over the whole landscape, and not over each tile. */
    boolean hasOneTexture() {
        return LANDSCAPE.equals(all.get("uv")) && material() != null;
    }

    int budget() {
        return (int) Math.min(number(all, "budget"), 1 << 20);
    }

    double budgetMs() {
        return number(all, "budgetMs");
    }

    private static double number(Table table, String field) {
        return (Double) requireNonNull(table.get(field));
    }

    private static void checkWhole(Table fields) {
        if (LANDSCAPE.equals(fields.get("uv")) && Double.valueOf(0).equals(fields.get("size"))) {
            throw new InputException("one texture over the landscape needs a size above 0").in("uv");
        }
        if (fields.get("heightmap") != null && fields.get("noise") != null) {
            throw new InputException("cannot go with noise: set one of them to nil").in("heightmap");
        }
        if (fields.get("heightmap") != null && Double.valueOf(0).equals(fields.get("size"))) {
            throw new InputException("a heightmap needs a size above 0, since only noise is endless").in("size");
        }
    }

    private static void checkHeightmap(Table given) {
        if (given.get("file") == null) {
            throw InputException.expected("the name of a .png or .r16 file", null)
                    .in("file");
        }
        double least = number(given.get("minHeight") == null ? HEIGHTMAP_DEFAULTS : given, "minHeight");
        double most = number(given.get("maxHeight") == null ? HEIGHTMAP_DEFAULTS : given, "maxHeight");
        if (most < least) {
            throw InputException.expected("at least the minHeight of " + Values.describe(least), most)
                    .in("maxHeight");
        }
    }
}
