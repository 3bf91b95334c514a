package dev.vicinity.internal.generate;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.option.Generator;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.joml.Quaterniond;

/** Strews copies of a record over each cell. Each copy draws the same numbers whether it is kept or not. */
public final class Scattering implements Generator {
    /** The distance over which a slope is taken, in metres: short enough to stay on one triangle. */
    private static final double STRIDE = 1e-4;

    private final EntityRecord record;
    private final double density;
    private final double minScale;
    private final double maxScale;
    private final double steepest;
    private final Supplier<Relief> ground;

    public Scattering(Scatter options, Supplier<Relief> ground) {
        if (options.record().key() != null) {
            throw new InputException("a key names one root, so the copies cannot share it")
                    .in("key")
                    .in("record");
        }
        this.record = options.record().onGround();
        this.density = options.density();
        this.minScale = options.minScale();
        this.maxScale = options.maxScale();
        this.steepest = Math.tan(Math.toRadians(options.maxSlope()));
        this.ground = ground;
    }

    /** Refuses a density that would fill a cell of that side beyond reason. */
    public void check(double cellSize) {
        if (density * cellSize * cellSize * record.size() > Limits.GROUP_ENTITIES) {
            throw InputException.expected(
                            "copies for each square metre, and at most " + Limits.GROUP_ENTITIES
                                    + " entities in a cell",
                            density)
                    .in("density");
        }
    }

    @Override
    public List<EntityRecord> generate(Plot cell) {
        check(cell.size());
        DoubleSupplier random = cell.random();
        Relief relief = ground.get();
        EntityRecord model = relief == Relief.NONE ? unmarked() : record;
        Transform own = record.transform();
        List<EntityRecord> copies = new ArrayList<>();
        for (int left = (int) (density * cell.size() * cell.size() + random.getAsDouble()); left > 0; left--) {
            double x = cell.minX() + random.getAsDouble() * cell.size();
            double z = cell.minZ() + random.getAsDouble() * cell.size();
            double scale = minScale + random.getAsDouble() * (maxScale - minScale);
            Quaterniond turn =
                    Transform.eulerDegrees(0, 360 * random.getAsDouble(), 0).mul(own.rotation());
            if (relief == Relief.NONE || slope(relief, x, z) <= steepest) {
                copies.add(model.placed(own.withPosition(x, own.y() * scale, z)
                        .withRotation(turn)
                        .withScale(own.sx() * scale, own.sy() * scale, own.sz() * scale)));
            }
        }
        return copies;
    }

    /** With no terrain, a mark would only make each copy cost more. */
    private EntityRecord unmarked() {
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
