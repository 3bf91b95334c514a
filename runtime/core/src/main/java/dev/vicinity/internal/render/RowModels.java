package dev.vicinity.internal.render;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowView;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.instancing.RowInstances;
import dev.vicinity.internal.instancing.RunTiles;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Presents the {@code Model}s of rows. A model that cannot be drawn as a plain instance has its group land as entities. */
final class RowModels implements RowView {
    /** Measures how far each group reaches from its root, as its rows go by. */
    private static final class Reaches implements RowInstances.Observer {
        private final Rows rows;
        private final ScenePort.ReachObserver observer;
        private int rootRow;
        private double rootX;
        private double rootZ;

        Reaches(Rows rows, ScenePort.ReachObserver observer) {
            this.rows = rows;
            this.observer = observer;
        }

        @Override
        public void placed(int row, Placement place, @Nullable Look look) {
            Transform at = place.transform();
            double reach = (look == null ? 0.5 : look.halfWidth()) * Math.max(Math.abs(at.sx()), Math.abs(at.sz()));
            if (rows.columns.depth(row) == 0) {
                rootRow = row;
                rootX = at.x();
                rootZ = at.z();
            } else {
                reach += Math.sqrt((at.x() - rootX) * (at.x() - rootX) + (at.z() - rootZ) * (at.z() - rootZ));
            }
            observer.reaches(rootRow, reach);
        }
    }

    private final RowInstances instances;

    /** Off the frame thread. */
    RowModels(Rows rows, Assets assets, RunTiles tiles, Lease lease, ScenePort.ReachObserver observer) {
        List<Table> tables = rows.columns.componentTables();
        RowInstances.@Nullable Style[] styles = new RowInstances.Style[tables.size()];
        BitSet unfit = new BitSet(0);
        for (int i = 0; i < styles.length; i++) {
            Table model = (Table) tables.get(i).get(Builtin.MODEL);
            Look look = assets.lookToDraw(model, lease);
            if (model != null && look != null) {
                Colour tint = Colour.of(model.get("color"));
                if (isPlainInstance(look, tint)
                        && tables.get(i).get(Builtin.SPATIAL) == null
                        && tables.get(i).get(Builtin.ADDED) == null) {
                    styles[i] = new RowInstances.Style(look, tint.equals(Colour.WHITE) ? null : Materials.linear(tint));
                } else {
                    unfit.set(i);
                }
            }
        }
        for (int row = 0; !unfit.isEmpty() && row < rows.columns.rows(); row++) {
            if (unfit.get(rows.columns.componentTable(row))) {
                rows.requireEntities(row);
            }
        }
        instances = new RowInstances(rows, styles, tiles, lease, new Reaches(rows, observer));
    }

    @Nullable
    Look lookOf(int row) {
        return instances.lookOf(row);
    }

    Stream<Look> looks() {
        return instances.looks();
    }

    @Override
    public void show(int first, int end, boolean active) {
        instances.set(first, end, true, active);
    }

    @Override
    public void hide(int first, int end) {
        instances.set(first, end, false, false);
    }

    @Override
    public void handOver(int row, LiveEntity entity) {
        Look look = instances.lookOf(row);
        if (look != null) {
            entity.visual = new RowVisual(entity, instances, row, look);
        }
    }

    private static boolean isPlainInstance(Look look, Colour tint) {
        return look.canBeInstanced(tint)
                && look.parts().sorted().isEmpty()
                && look.lights().isEmpty();
    }
}
