package dev.vicinity.benchmarks.content;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A square of cells around the origin, numbered row by row. What a cell holds depends on its place alone, so the middle
 * of a large land is a small land.
 */
public record Land(Mix mix, int cells, boolean farField) {
    public static final int CELL_SIZE = 64;
    public static final int ROOTS_PER_CELL = 100;

    private static final int CHILDREN_PER_GROUP = 4;
    private static final List<String> OWNERS = List.of("nobody", "crown", "guild", "abbey");

    /** Keeps a group's children in its cell. */
    private static final int MARGIN = 3;

    public int side() {
        return (int) Math.ceil(Math.sqrt(cells));
    }

    public double halfWidth() {
        return side() * CELL_SIZE / 2.0;
    }

    public long entities() {
        return (long) cells * (ROOTS_PER_CELL + (mix == Mix.HARDER ? ROOTS_PER_CELL / 10 * CHILDREN_PER_GROUP : 0));
    }

    public int column(int cell) {
        return cell % side() - side() / 2;
    }

    public int row(int cell) {
        return cell / side() - side() / 2;
    }

    /** The number of the cell at a place, or -1 beyond the edge. */
    public int cellAt(int column, int row) {
        int side = side();
        int x = column + side / 2;
        int cell = (row + side / 2) * side + x;
        return x < 0 || x >= side || cell < 0 || cell >= cells ? -1 : cell;
    }

    public List<Prop> props(int cell) {
        int column = column(cell);
        int row = row(cell);
        SplittableRandom random = new SplittableRandom(1_000_003L * column + row);
        List<Prop> props = new ArrayList<>();
        for (int i = 0; i < ROOTS_PER_CELL; i++) {
            String name = "prop_" + column + "_" + row + "_" + i;
            List<Prop> children = new ArrayList<>();
            for (int child = 0; mix == Mix.HARDER && i % 10 == 0 && child < CHILDREN_PER_GROUP; child++) {
                children.add(prop(
                        name + "_" + child, random.nextDouble(-1, 1), random.nextDouble(-1, 1), random, List.of()));
            }
            double x = column * CELL_SIZE + random.nextDouble(MARGIN, CELL_SIZE - MARGIN);
            double z = row * CELL_SIZE + random.nextDouble(MARGIN, CELL_SIZE - MARGIN);
            props.add(prop(name, x, z, random, List.copyOf(children)));
        }
        return props;
    }

    public List<EntityRecord> records(int cell) {
        return props(cell).stream().map(Prop::toRecord).toList();
    }

    /** One group of that many entities, in the cell at the origin. Its root has no script. */
    public static EntityRecord largeGroup(int entities) {
        SplittableRandom random = new SplittableRandom(entities);
        double half = CELL_SIZE / 2.0 - MARGIN;
        List<EntityRecord> members = new ArrayList<>();
        for (int i = 1; i < entities; i++) {
            members.add(prop(
                            "member_" + i,
                            random.nextDouble(-half, half),
                            random.nextDouble(-half, half),
                            random,
                            List.of())
                    .toRecord());
        }
        return new EntityRecord(
                "large group",
                Transform.IDENTITY.withPosition(CELL_SIZE / 2.0, 0, CELL_SIZE / 2.0),
                Table.EMPTY,
                Table.EMPTY,
                members);
    }

    public String name() {
        return mix.name().toLowerCase(Locale.ROOT) + "-" + entities() + (farField ? "-far" : "");
    }

    public Path worldFile(Path folder) {
        return folder.resolve(name() + ".world");
    }

    public Path j3oFolder(Path folder) {
        return folder.resolve(name() + "-j3o");
    }

    private static Prop prop(String name, double x, double z, SplittableRandom random, List<Prop> children) {
        return new Prop(
                name,
                (float) x,
                random.nextFloat(4),
                (float) z,
                random.nextFloat(360),
                random.nextFloat(0.5f, 2),
                random.nextInt(Prop.MODELS.size()),
                OWNERS.get(random.nextInt(OWNERS.size())),
                random.nextInt(1, 101),
                children);
    }
}
