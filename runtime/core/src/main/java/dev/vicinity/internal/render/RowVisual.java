package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.instancing.RowInstances;

/** An entity that is drawn from the row that it was built of, for as long as it keeps that row's place and model. */
final class RowVisual implements Visual {
    private final LiveEntity entity;
    private final RowInstances instances;
    private final int row;
    private final Look look;

    RowVisual(LiveEntity entity, RowInstances instances, int row, Look look) {
        this.entity = entity;
        this.instances = instances;
        this.row = row;
        this.look = look;
    }

    /** What draws the entity once it moves, or comes and goes by itself. */
    Instance toInstance() {
        return new Instance(
                entity,
                look,
                Colour.of(requireNonNull(entity.fields(Builtin.MODEL)).get("color")));
    }

    @Override
    public Look look() {
        return look;
    }

    @Override
    public void place(Tiles tiles) {
        instances.set(row, row + 1, true, entity.isDrawn());
    }

    @Override
    public void remove(Tiles tiles) {
        instances.set(row, row + 1, true, false);
    }

    @Override
    public void retire() {
        instances.set(row, row + 1, false, false);
    }
}
