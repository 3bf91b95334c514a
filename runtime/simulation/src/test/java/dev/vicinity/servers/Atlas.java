package dev.vicinity.servers;

import dev.vicinity.ComponentType;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** The content that is the same in every game: a world file, and a generated layer. Their ids are read from a world that is alone. */
final class Atlas {
    record Group(EntityRecord record, long id, CellAddress home) {}

    private static final String WILD = "wild";
    private static final int BAKED_GROUPS = 40;

    final List<Group> baked = new ArrayList<>();
    final List<Group> generated = new ArrayList<>();
    private final Path file;

    Atlas(Path folder) {
        file = folder.resolve("level.world");
        Random dice = new Random(1);
        List<EntityRecord> records = IntStream.range(0, BAKED_GROUPS)
                .mapToObj(i -> Level.record("b" + i, Level.anywhere(dice), dice))
                .toList();
        try (Vicinity world = Machine.world(new LateWorker(() -> 0, () -> 0))) {
            Streaming streaming = world.streaming();
            world.entities().define(new ComponentType(Level.SCRIPT, Table.EMPTY));
            streaming.configure(new Settings().cellSize(Level.CELL));
            streaming.add(records);
            streaming.bake(file);
            streaming.clear();
            open(streaming);
            generate(streaming);
            streaming.addSource(new Vector3d(), new Radii(3.0 * Level.SPAN, null));
            streaming.flush();
            records.forEach(record -> baked.add(find(world, record, Filing.DEFAULT_LAYER)));
            for (int x = -Level.SPAN; x < Level.SPAN; x += Level.CELL) {
                for (int z = -Level.SPAN; z < Level.SPAN; z += Level.CELL) {
                    wild(x, z).forEach(record -> generated.add(find(world, record, WILD)));
                }
            }
        }
    }

    void open(Streaming streaming) {
        streaming.open(file);
    }

    static void generate(Streaming streaming) {
        streaming.generate(
                WILD,
                cell -> wild((int) cell.minX(), (int) cell.minZ()),
                new GeneratorOptions().seed(1).area(-Level.SPAN, -Level.SPAN, Level.SPAN, Level.SPAN));
    }

    private static List<EntityRecord> wild(int x, int z) {
        Random dice = new Random(new SplittableRandom(x * 1000L + z).nextLong());
        return IntStream.range(0, Math.max(0, dice.nextInt(9) - 6))
                .mapToObj(i -> Level.record(
                        "g" + x + "," + z + "/" + i,
                        new Vector3d(x + dice.nextInt(Level.CELL), 0, z + dice.nextInt(Level.CELL)),
                        dice))
                .toList();
    }

    private static Group find(Vicinity world, EntityRecord record, String layer) {
        Vector3d at = record.transform().position().div(Level.CELL).floor();
        return new Group(
                record,
                world.entities().find(record.name()).id(),
                new CellAddress(layer, 0, new CellKey((int) at.x, (int) at.z)));
    }
}
