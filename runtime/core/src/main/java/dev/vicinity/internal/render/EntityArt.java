package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.LookArt;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowView;
import dev.vicinity.internal.entity.Rows;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the art that standing entities are drawn with. */
public final class EntityArt {
    private EntityArt() {}

    public static Set<LookArt> of(List<LiveEntity> entities, Collection<Rows> rows) {
        Set<LookArt> found = new HashSet<>();
        for (Rows each : rows) {
            for (RowView view : each.views()) {
                if (view instanceof RowModels models) {
                    models.looks().forEach(look -> found.add(look.art()));
                }
            }
        }
        for (LiveEntity entity : entities) {
            Look look = entity.visual instanceof Visual visual ? visual.look() : null;
            if (look != null) {
                found.add(look.art());
            }
        }
        return found;
    }
}
