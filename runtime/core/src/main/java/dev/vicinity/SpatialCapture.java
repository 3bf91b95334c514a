package dev.vicinity;

import com.jme3.scene.Spatial;
import dev.vicinity.info.Captured;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.captured.Inherited;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.option.Filing;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Captures a game's own spatials, by making an entity of each. */
final class SpatialCapture {
    private record Checked(Kept kept, Transform world, Blob data) {}

    private SpatialCapture() {}

    static Captured capture(Kernel kernel, Collection<? extends Spatial> spatials, Filing filing) {
        Set<Spatial> listed = new LinkedHashSet<>(spatials);
        List<LiveEntity> entities = new ArrayList<>();
        List<Checked> fresh = new ArrayList<>();
        for (Spatial spatial : listed) {
            LiveEntity entity = kernel.scene.entityOf(spatial);
            if (entity != null) {
                entities.add(entity);
            } else if (Stream.iterate((Spatial) spatial.getParent(), Objects::nonNull, Spatial::getParent)
                    .noneMatch(above -> listed.contains(above) || kernel.scene.entityOf(above) != null)) {
                Transform world = JmeTransforms.fromJme(spatial.getWorldTransform(), kernel.origin.at());
                kernel.adder.checkPlace(world, filing);
                Kept kept = kernel.assets.spatials().keep(spatial);
                fresh.add(new Checked(kept, world, kernel.assets.spatials().checked(kept)));
            }
        }
        for (Checked each : fresh) {
            Spatial spatial = each.kept().spatial;
            Inherited.keep(spatial, kernel.scene.root(), kernel.assets.spatials().parts);
            String name = Objects.requireNonNullElse(spatial.getName(), "");
            LiveEntity entity = kernel.world.spawn(EntityRecord.named(name).placed(each.world()), null, false);
            kernel.scene.adopt(entity, each.kept(), each.data());
            entities.add(entity);
        }
        Captured captured = kernel.adder.capture(entities, filing);
        return new Captured(
                captured.groups(),
                captured.entities(),
                captured.refused(),
                captured.skipped() + spatials.size() - entities.size());
    }
}
