package dev.vicinity.internal.stream.work;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.List;

/** Refuses records that could not be filed in a layer, before anything has changed. */
public final class FilingChecks {
    private final World world;
    private final Manifest manifest;

    public FilingChecks(World world, Manifest manifest) {
        this.world = world;
        this.manifest = manifest;
    }

    public void check(List<EntityRecord> records, String layerName) {
        boolean stacked = manifest.lattice(layerName).isStacked();
        for (int i = 0; i < records.size(); i++) {
            try {
                world.types.check(records.get(i));
                checkPlace(records.get(i).transform(), layerName);
                if (stacked) {
                    refuseOnGround(records.get(i), layerName);
                }
            } catch (InputException e) {
                throw e.at(i).in("records");
            }
        }
    }

    /** Also reads the manifest's page for the place, so that filing there cannot fail halfway through a call. */
    public void checkPlace(Transform root, String layerName) {
        Limits.coordinates(root.x(), root.y(), root.z(), "position");
        Lattice lattice = manifest.lattice(layerName);
        CellKey key = lattice.checkedSquare(root.x(), root.z());
        Layer layer = manifest.worldIsOpen() ? manifest.existingLayer(layerName, lattice.storey(root.y())) : null;
        if (layer != null) {
            manifest.find(layer, key);
        }
    }

    public static void refuseOnGround(EntityRecord record, String layer) {
        if (record.components().get(Builtin.ON_GROUND) != null) {
            throw new InputException("the layer " + Values.describe(layer)
                    + " is stacked, so it files a root by its height and none can be onGround");
        }
    }
}
