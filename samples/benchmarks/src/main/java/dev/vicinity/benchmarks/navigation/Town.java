package dev.vicinity.benchmarks.navigation;

import dev.vicinity.BakeOptions;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.ground.Ground;
import dev.vicinity.navigation.Navigation;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The plain content on gentle hills, of which one thing in eight is a solid house or tree. */
final class Town {
    static final double LOAD_RADIUS = 120;

    /** The terrain's default. */
    static final double TERRAIN_BUDGET_MS = 1;

    private static final Table HILLS =
            Table.of("size", 0, "budgetMs", TERRAIN_BUDGET_MS, "noise", Table.of("amplitude", 10, "wavelength", 600));
    private static final int ONE_SOLID_IN = 8;

    private Town() {}

    /** Bakes a land, unless a kept folder has it. */
    static Path file(Land land, Path folder, boolean withTiles) {
        Path file = folder.resolve(land.name() + (withTiles ? "-tiles" : "") + "-town.world");
        if (!Files.exists(file)) {
            try (Vicinity world = onHills()) {
                for (int cell = 0; cell < land.cells(); cell++) {
                    world.streaming().add(solidified(land.records(cell)), new Filing().store(Store.VFS));
                }
                world.streaming().bake(file, new BakeOptions().navigation(withTiles));
            }
        }
        return file;
    }

    /** With navigation off, and its source at the origin. */
    static VicinityWay open(Path file) {
        Vicinity world = onHills();
        world.streaming().open(file);
        return new VicinityWay(world, LOAD_RADIUS);
    }

    /** The same on one level floor. */
    static VicinityWay openOnAFloor(Path file, Land land) {
        Vicinity world = VicinityWay.emptyWorld();
        Ground.of(world);
        double side = 4 * (land.halfWidth() + LOAD_RADIUS);
        world.entities()
                .spawn(EntityRecord.named("Floor")
                        .at(0, -1, 0)
                        .scaled(side, 2, side)
                        .withComponent("Collider", Table.EMPTY));
        world.streaming().open(file);
        return new VicinityWay(world, LOAD_RADIUS);
    }

    private static Vicinity onHills() {
        Vicinity world = VicinityWay.emptyWorld();
        Ground.of(world).terrain().setDrawn(false);
        Navigation.of(world);
        world.entities().spawn(EntityRecord.named("Ground").withComponent("TerrainStream", HILLS));
        return world;
    }

    private static List<EntityRecord> solidified(List<EntityRecord> props) {
        List<EntityRecord> records = new ArrayList<>(props);
        for (int i = 0; i < records.size(); i += ONE_SOLID_IN) {
            Table collider = i % (2 * ONE_SOLID_IN) == 0
                    ? Table.of("size", List.of(6, 12, 4))
                    : Table.of("shape", "capsule", "size", List.of(0.6, 12, 0.6));
            records.set(i, records.get(i).withComponent("Collider", collider).onGround());
        }
        return records;
    }
}
