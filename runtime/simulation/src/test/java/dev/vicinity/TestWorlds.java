package dev.vicinity;

import com.jme3.asset.AssetManager;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellListener;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.internal.stream.report.CellOccupants;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.function.Consumer;

/** Gives the simulation what this package keeps to itself. */
public final class TestWorlds {
    public static final List<String> MODELS = Kit.MODELS;

    // The names of the geometries of a captured spatial.
    public static final String CHEST = "chest";
    public static final String SPARK = "spark";

    private TestWorlds() {}

    public static Vicinity on(AssetManager assets, Environment environment) {
        return new Vicinity(assets, environment);
    }

    public static int drawnModels(Vicinity world) {
        // A person is two meshes, and neither a plume nor a chest with its spark is a model.
        return Drawn.count(world)
                - 2 * drawnChests(world)
                - (int) Drawn.geometries(world).stream()
                        .filter(each -> "tunic".equals(each.getName()) || "Particles".equals(each.getName()))
                        .count();
    }

    public static int drawnChests(Vicinity world) {
        return (int) Drawn.geometries(world).stream()
                .filter(each -> CHEST.equals(each.getName()))
                .count();
    }

    public static void checkArt(Vicinity world, boolean drawn, boolean settled) {
        ArtCensus art = new ArtCensus(world);
        // Under a memory limit, what stood before the first drawing waits for room for its textures.
        if (!drawn || world.streaming().config().memoryLimit() == 0) {
            art.checkTextures(drawn);
        }
        if (settled) {
            art.checkSettled();
        } else {
            art.check();
        }
    }

    /** Tells of the cell of each group that is filed anew, standing or not, until the result is run. */
    public static Runnable watchFilings(Vicinity world, Consumer<CellOccupants.CellName> filedIn) {
        CellListener listener = new CellListener() {
            @Override
            public void reviewed(Cell cell) {}

            @Override
            public void filed(Group group) {
                filedIn.accept(new CellOccupants.CellName(
                        group.cell().keyText(), group.cell().layer().name));
            }
        };
        world.kernel.manifest.listen(listener);
        return () -> world.kernel.manifest.stopListening(listener);
    }

    /** How many entities stand as rows. */
    public static long rows(Vicinity world) {
        return world.kernel.world.rows.count();
    }

    /** Builds all that stands, and has each drawn as one that has moved is. */
    public static void leaveRows(Vicinity world) {
        world.entities().findAll("*").forEach(entity -> world.kernel.scene.leaveRows(entity.live()));
    }

    /** Whether a layer's scatter would keep a copy, as of the last step. */
    public static boolean wouldScatter(Vicinity world, String layer, EntityRecord copy) {
        Layer cells = world.kernel.manifest.layer(layer);
        CellKey key =
                cells.lattice().square(copy.transform().x(), copy.transform().z());
        return LayerGenerator.of(cells).sieve().of(key, Budget.unlimited()).test(copy);
    }
}
