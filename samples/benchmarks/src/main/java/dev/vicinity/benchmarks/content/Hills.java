package dev.vicinity.benchmarks.content;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.ground.Ground;
import dev.vicinity.ground.Terrain;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** Terrain, and what stands on it. Its tiles are the default: 128 m, of 65 by 65 samples. */
public final class Hills {
    public static final int TILE = 128;
    public static final int SAMPLES = 65;
    public static final int WIDE = 16_384;
    public static final int HORIZON = 1_000;
    public static final int CRATES = 100;
    public static final Table BOX = Table.of("Collider", Table.EMPTY);
    public static final Table MESH = Table.of("Collider", Table.of("shape", "mesh"));
    public static final Table BODY = BOX.with("RigidBody", Table.EMPTY);

    private Hills() {}

    /** A shape that any terrain system can be given. */
    public static double heightAt(double x, double z) {
        return 20 * Math.sin(x / 170) * Math.cos(z / 130) + 2 * Math.sin((x + z) / 23);
    }

    /** Gentle noise, solid as far as the sources load and drawn to the horizon. */
    public static void raise(Vicinity world, double size) {
        raise(world, Table.of("size", size, "drawRadius", HORIZON, "noise", Table.of("seed", 7, "amplitude", 30)));
    }

    public static Terrain raise(Vicinity world, Table fields) {
        Terrain terrain = Ground.of(world).terrain();
        world.entities().spawn("Ground").addComponent("TerrainStream", fields);
        return terrain;
    }

    /** Streams a land on the ground, with further components for each entity by its number in its cell. */
    public static void furnish(Vicinity world, Land land, IntFunction<Table> components) {
        world.streaming().configure(new Settings().cellSize(Land.CELL_SIZE));
        for (int cell = 0; cell < land.cells(); cell++) {
            List<EntityRecord> records = new ArrayList<>();
            for (EntityRecord prop : land.records(cell)) {
                records.add(with(prop, components.apply(records.size())).onGround());
            }
            world.streaming().add(records);
        }
    }

    /** Bodies that are not streamed, in a square around the origin. */
    public static void dropCrates(Vicinity world, double halfWidth) {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < CRATES; i++) {
            double x = random.nextDouble(-halfWidth, halfWidth);
            double z = random.nextDouble(-halfWidth, halfWidth);
            double y = requireNonNull(Ground.of(world).terrain().heightAt(x, z)) + 1;
            world.entities()
                    .spawn(with(EntityRecord.named("crate").at(x, y, z).withModel("@builtin::meshes.cube"), BODY));
        }
    }

    private static EntityRecord with(EntityRecord record, Table components) {
        EntityRecord result = record;
        for (int i = 0; i < components.size(); i++) {
            result = result.withComponent((String) components.keyAt(i), (Table) components.valueAt(i));
        }
        return result;
    }
}
