package dev.vicinity.internal.scatter;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.generate.GeneratedIds;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/**
 * Strews copies of records over each cell. Each place draws the same numbers whether it is kept or not, so an option that leaves
 * places bare moves none of the others.
 */
public final class Scattering implements Generator {
    /** What a scatter needs of its world. {@code files} opens an asset. */
    public record Site(Supplier<Relief> ground, Supplier<Torus> torus, Function<String, InputStream> files) {}

    /** The distance over which a slope is taken, in metres: short enough to stay on one triangle. */
    private static final double STRIDE = 1e-4;

    /** A variant as it is copied with terrain and without, and the share of the copies that it and those before it have. */
    private record Kind(EntityRecord marked, EntityRecord unmarked, double shareSoFar) {}

    private final List<Kind> kinds = new ArrayList<>();
    private final double density;
    private final double minScale;
    private final double maxScale;
    private final double steepest;
    private final double leastDistance;
    private final double lowest;
    private final double highest;
    private final boolean avoidsStamps;
    private final @Nullable Mask mask;
    private final long seed;
    private final Site site;

    private @Nullable Spacing spacing;

    public Scattering(String layer, Scatter options, GeneratorOptions where, Site site) {
        double total =
                options.variants().stream().mapToDouble(Scatter.Variant::weight).sum();
        double sum = 0;
        for (Scatter.Variant variant : options.variants()) {
            sum += variant.weight();
            if (variant.weight() > 0) {
                EntityRecord marked = variant.record().onGround();
                kinds.add(new Kind(marked, unmarked(marked), sum / total));
            }
        }
        this.density = options.density();
        this.minScale = options.minScale();
        this.maxScale = options.maxScale();
        this.steepest = Math.tan(Math.toRadians(options.maxSlope()));
        this.leastDistance = options.spacing();
        this.lowest = options.minHeight();
        this.highest = options.maxHeight();
        this.avoidsStamps = options.avoidStamps();
        this.mask = Mask.of(options, where.area(), site.files);
        this.seed = GeneratedIds.seedOf(layer, where.seed());
        this.site = site;
    }

    /** Refuses a record that fails a check, or that cannot be copied. */
    public static void checkRecords(Scatter options, Consumer<EntityRecord> check) {
        List<Scatter.Variant> variants = options.variants();
        for (int i = 0; i < variants.size(); i++) {
            try {
                check.accept(variants.get(i).record());
                if (variants.get(i).record().key() != null) {
                    throw new InputException("a key names one root, so the copies cannot share it").in("key");
                }
            } catch (InputException e) {
                throw variants.size() == 1
                        ? e.in("record")
                        : e.in("record").at(i).in("variants");
            }
        }
    }

    /** Refuses a density that would fill a cell of that side beyond reason. */
    public void check(double cellSize) {
        int largest = kinds.stream().mapToInt(kind -> kind.marked.size()).max().orElseThrow();
        if (Math.min(density, 1 / (leastDistance * leastDistance)) * cellSize * cellSize * largest
                > Limits.GROUP_ENTITIES) {
            throw InputException.expected(
                            "copies for each square metre, and at most " + Limits.GROUP_ENTITIES
                                    + " entities in a cell",
                            density)
                    .in("density");
        }
    }

    /** The most that a size of one copy can be, given how to measure it. */
    public double greatest(ToDoubleFunction<EntityRecord> size) {
        return maxScale
                * kinds.stream().map(Kind::unmarked).mapToDouble(size).max().orElseThrow();
    }

    @Override
    public List<EntityRecord> generate(Plot cell) {
        check(cell.size());
        Relief relief = site.ground.get();
        List<EntityRecord> copies = new ArrayList<>();
        if (leastDistance > 0) {
            spacing().within(cell.minX(), cell.minZ(), cell.size(), (x, z) -> {
                SplittableRandom random = new SplittableRandom(~hash(x, z));
                place(x, z, random.nextDouble(), random.nextDouble(), relief, copies);
            });
            return copies;
        }
        // Saves depend on these numbers, and on their order.
        DoubleSupplier random = cell.random();
        for (int left = (int) (density * cell.size() * cell.size() + random.getAsDouble()); left > 0; left--) {
            double x = cell.minX() + random.getAsDouble() * cell.size();
            double z = cell.minZ() + random.getAsDouble() * cell.size();
            place(x, z, random.getAsDouble(), random.getAsDouble(), relief, copies);
        }
        return copies;
    }

    /** Whether the ground suits a copy that {@link #generate} gave. */
    public boolean suits(EntityRecord copy) {
        Relief relief = site.ground.get();
        double x = copy.transform().x();
        double z = copy.transform().z();
        if (relief.isHole(x, z) || (avoidsStamps && relief.isStamped(x, z))) {
            return false;
        }
        if (lowest > Double.NEGATIVE_INFINITY || highest < Double.POSITIVE_INFINITY) {
            double height = relief == Relief.NONE ? 0 : relief.heightAt(x, z);
            return height >= lowest && height <= highest;
        }
        return true;
    }

    /** {@code size} and {@code angle} run from 0 to 1. */
    private void place(double x, double z, double size, double angle, Relief relief, List<EntityRecord> copies) {
        SplittableRandom random = new SplittableRandom(hash(x, z));
        Kind kind = kindAt(random.nextDouble());
        if ((mask != null && random.nextDouble() >= mask.at(x, z, site.torus.get()))
                || !(relief == Relief.NONE || slope(relief, x, z) <= steepest)) {
            return;
        }
        EntityRecord model = relief == Relief.NONE ? kind.unmarked : kind.marked;
        Transform own = model.transform();
        double scale = minScale + size * (maxScale - minScale);
        Quaterniond turn = Transform.eulerDegrees(0, 360 * angle, 0).mul(own.rotation());
        copies.add(model.placed(own.withPosition(x, own.y() * scale, z)
                .withRotation(turn)
                .withScale(own.sx() * scale, own.sy() * scale, own.sz() * scale)));
    }

    private Kind kindAt(double share) {
        int index = 0;
        while (index < kinds.size() - 1 && share >= kinds.get(index).shareSoFar) {
            index++;
        }
        return kinds.get(index);
    }

    /** The map may come to wrap after the scatter is made. */
    private Spacing spacing() {
        Torus torus = site.torus.get();
        if (spacing == null || !spacing.torus.equals(torus)) {
            spacing = new Spacing(seed, leastDistance, density, torus);
        }
        return spacing;
    }

    private long hash(double x, double z) {
        return GeneratedIds.mix(GeneratedIds.mix(seed, Double.doubleToLongBits(x)), Double.doubleToLongBits(z));
    }

    /** With no terrain, a mark would only make each copy cost more. */
    private static EntityRecord unmarked(EntityRecord record) {
        return new EntityRecord(
                record.name(),
                record.transform(),
                record.components().with(Builtin.ON_GROUND, null),
                record.attributes(),
                record.children());
    }

    /** Not a number off the landscape. */
    private static double slope(Relief relief, double x, double z) {
        double here = relief.heightAt(x, z);
        return Math.hypot(relief.heightAt(x + STRIDE, z) - here, relief.heightAt(x, z + STRIDE) - here) / STRIDE;
    }
}
