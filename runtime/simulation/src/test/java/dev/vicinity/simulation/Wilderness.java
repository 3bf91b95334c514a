package dev.vicinity.simulation;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.joml.Vector3d;

/** A game's generated layer. Its cells can be worked out beforehand, so all its things are expected before any is made. */
final class Wilderness {
    static final String LAYER = "wild";

    private static final int SIDE = 128;

    private final Game game;
    private final int level;
    private final Map<String, Long> ids = new HashMap<>();

    Wilderness(Game game) {
        this.game = game;
        this.level = game.has(Feature.GRIDS) ? game.random.nextInt(2) : 0;
    }

    /** Whatever other generators a run has had, a generated thing has one id. */
    void checkId(String tag, long id) {

        if (Ids.isGenerated(id)) {
            Check.equal(ids.computeIfAbsent(tag, unused -> id), id, "the generated id", tag);
        }
    }

    void generateIn(Run run) {
        if (run.streaming.contentHash() == null && game.random.nextBoolean()) {
            GeneratorOptions other = new GeneratorOptions().seed(game.seed + game.random.nextInt(2));
            // The game may have made the layer persistent before it closed its last world.
            boolean needsArea = run.streaming.layers().stream()
                    .anyMatch(layer -> layer.name().equals(LAYER) && layer.persistent());
            run.streaming.generate(LAYER, cell -> List.of(), needsArea ? other.area(0, 0, SIDE, SIDE) : other);
            run.streaming.clear(LAYER);
        }
        Vector3d corner = game.gridOrigin();
        run.streaming.setLayer(LAYER, new LayerSettings().level(level));
        run.streaming.generate(
                LAYER,
                cell -> {
                    game.faults.inCallback("generator");
                    return records(cell.minX(), cell.minZ(), (int) cell.size());
                },
                new GeneratorOptions().seed(game.seed).area(corner.x, corner.z, corner.x + SIDE, corner.z + SIDE));
    }

    void expectIn(Expected expected) {
        int size = Script.CELL_SIZE << level;
        Vector3d corner = game.gridOrigin();
        for (int x = 0; x < SIDE; x += size) {
            for (int z = 0; z < SIDE; z += size) {
                records(corner.x + x, corner.z + z, size)
                        .forEach(record -> expected.file(expected.add(record, null, place -> null), LAYER));
            }
        }
    }

    private List<EntityRecord> records(double minX, double minZ, int size) {
        String cell = "g" + (int) minX + "," + (int) minZ + "/";
        Random dice = new Random(game.seed + cell.hashCode() * 0x9E3779B97F4A7C15L);
        List<EntityRecord> records = new ArrayList<>();
        for (int i = dice.nextInt(3); i > 0; i--) {
            records.add(game.record(
                    cell + i, new Vector3d(minX + dice.nextInt(size), 0, minZ + dice.nextInt(size)), dice, 0));
        }
        return records;
    }
}
