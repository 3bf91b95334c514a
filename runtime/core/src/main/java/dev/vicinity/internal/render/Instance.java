package dev.vicinity.internal.render;

import com.jme3.math.ColorRGBA;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** An entity drawn from its tile's instance buffer. */
final class Instance implements Visual {
    final LiveEntity entity;

    /** Linear; null for none. */
    final @Nullable ColorRGBA tint;

    int slot;

    final Look look;
    private @Nullable InstanceBatch batch;

    Instance(LiveEntity entity, Look look, Colour tint) {
        this(entity, tint.equals(Colour.WHITE) ? null : Look.linear(tint), look);
    }

    private Instance(LiveEntity entity, @Nullable ColorRGBA tint, Look look) {
        this.entity = entity;
        this.tint = tint;
        this.look = look;
    }

    Instance copyFor(LiveEntity other) {
        return new Instance(other, tint, look);
    }

    @Override
    public Look look() {
        return look;
    }

    @Override
    public void place(Tiles tiles) {
        if (!entity.isDrawn()) {
            return;
        }
        Transform world = entity.worldTransform();
        Tile tile = tiles.move(entity, world, batch == null ? null : batch.tile);
        if (batch == null || batch.tile != tile) {
            if (batch != null) {
                batch.remove(this);
            }
            batch = InstanceBatch.of(tiles.spares, tile, look);
            batch.add(this);
        }
        batch.moved(this, world);
    }

    @Override
    public void remove(Tiles tiles) {
        if (batch != null) {
            batch.remove(this);
            tiles.leave(batch.tile);
            batch = null;
        }
    }
}
