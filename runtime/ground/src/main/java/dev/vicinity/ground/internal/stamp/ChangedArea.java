package dev.vicinity.ground.internal.stamp;

import dev.vicinity.internal.space.GroundArea;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** The ground under the imprints that have gone and those that have come. Of a stamp that is in both, it is what differs. */
final class ChangedArea implements GroundArea {
    private final Imprints gone;
    private final Imprints come;
    private final Map<Imprint, GroundArea> parts = new HashMap<>();

    ChangedArea(Map<String, Imprint> gone, Map<String, Imprint> come) {
        this.gone = index(gone, come);
        this.come = index(come, gone);
    }

    @Override
    public boolean meets(double minX, double minZ, double maxX, double maxZ) {
        Predicate<Imprint> differs =
                imprint -> parts.getOrDefault(imprint, EVERYWHERE).meets(minX, minZ, maxX, maxZ);
        return gone.any(minX, minZ, maxX, maxZ, differs) || come.any(minX, minZ, maxX, maxZ, differs);
    }

    private Imprints index(Map<String, Imprint> own, Map<String, Imprint> others) {
        Imprints index = Imprints.NONE;
        for (Imprint imprint : own.values()) {
            index = index.with(imprint);
            if (imprint instanceof Bed bed && others.get(imprint.stored.id()) instanceof Bed other) {
                parts.put(bed, bed.apartFrom(other));
            }
        }
        return index;
    }
}
