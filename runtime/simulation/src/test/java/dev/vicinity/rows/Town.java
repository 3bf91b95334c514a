package dev.vicinity.rows;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** Seeded content for a few crowded cells, with every kind of thing that may stand as a row and some that may not. */
final class Town {
    static final String SCRIPT = "Logged";
    static final List<String> MODELS = List.of(
            "@builtin::meshes.cube", "@builtin::meshes.rock", "@builtin::meshes.house", "kit/pair.glb", "kit/3.glb");
    static final List<String> COLOURS = List.of("#ffffff", "#ff0000", "#204080", "#20408080");

    /** Stems and numbers that the columns split in different ways. */
    private static final List<String> NAMES = List.of(
            "",
            "a",
            "a0",
            "a00",
            "a01",
            "a1",
            "a63",
            "a64",
            "7",
            "007",
            "\u00e9t\u00e92",
            "b1234567890123456",
            "Aa1",
            "BB1");

    private static final int SPAN = 70;

    private final Random dice;

    Town(Random dice) {
        this.dice = dice;
    }

    <T> T pick(List<T> choices) {
        return choices.get(dice.nextInt(choices.size()));
    }

    boolean oneIn(int times) {
        return dice.nextInt(times) == 0;
    }

    String name() {
        return oneIn(2) ? pick(NAMES) : "tree " + dice.nextInt(200);
    }

    Vector3d place() {
        return new Vector3d(dice.nextDouble(-SPAN, SPAN), dice.nextInt(3), dice.nextDouble(-SPAN, SPAN));
    }

    List<EntityRecord> groups(int count) {
        return Stream.generate(() -> record(place(), 0)).limit(count).toList();
    }

    private EntityRecord record(Vector3d at, int depth) {
        EntityRecord record = EntityRecord.named(name()).at(at.x, at.y, at.z);
        if (oneIn(2)) {
            record = record.rotated(new Quaterniond().rotationYXZ(dice.nextDouble(6), dice.nextDouble(0.5), 0));
        }
        if (oneIn(3)) {
            record = record.scaled(oneIn(4) ? -1.5 : 1.5, dice.nextDouble(0.5, 2), 1);
        }
        if (!oneIn(8)) {
            record = record.withComponent(
                    "Model", Table.of("model", pick(MODELS), "color", oneIn(4) ? pick(COLOURS) : COLOURS.get(0)));
        }
        if (oneIn(3)) {
            record = record.withComponent(
                    "Collider", Table.of("shape", pick(List.of("box", "sphere", "capsule", "bounds", "mesh"))));
        }
        if (oneIn(12)) {
            record = record.withComponent(SCRIPT, Table.EMPTY);
        }
        if (oneIn(3)) {
            record = record.withAttribute("hp", dice.nextInt(5));
        }
        if (oneIn(depth == 0 ? 5 : 20)) {
            record = record.onGround();
        }
        List<EntityRecord> children = new ArrayList<>();
        while (depth < 3 && oneIn(3)) {
            children.add(record(place().div(oneIn(30) ? 0.7 : 15), depth + 1));
        }
        return record.withChildren(children);
    }
}
