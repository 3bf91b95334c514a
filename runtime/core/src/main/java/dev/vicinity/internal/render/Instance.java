package dev.vicinity.internal.render;

import com.jme3.math.ColorRGBA;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.space.Placement;
import org.jspecify.annotations.Nullable;

/** An entity drawn from its tile's instance buffer. */
final class Instance implements Visual {
    record Tint(Colour colour, ColorRGBA linear) {}

    final LiveEntity entity;

    /** Null for none. */
    final @Nullable Tint tint;

    int slot;

    private final Look look;
    private @Nullable InstanceBatch batch;

    Instance(LiveEntity entity, Look look, Colour tint) {
        this(entity, tint.equals(Colour.WHITE) ? null : new Tint(tint, Materials.linear(tint)), look);
    }

    private Instance(LiveEntity entity, @Nullable Tint tint, Look look) {
        this.entity = entity;
        this.tint = tint;
        this.look = look;
    }

    Instance copyFor(LiveEntity other) {
        return new Instance(other, tint, look);
    }

    Colour colour() {
        return tint == null ? Colour.WHITE : tint.colour();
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
        Placement place = entity.placement();
        boolean mirrored = place.isMirrored();
        Tile tile = tiles.move(entity, place.transform(), batch == null ? null : batch.tile);
        if (batch == null || batch.tile != tile || batch.mirrored != mirrored) {
            if (batch != null) {
                batch.remove(this);
            }
            batch = InstanceBatch.of(tiles.spares, tile, look, mirrored);
            batch.add(this);
        }
        batch.moved(this, place.transform(), place.stretch());
        tiles.lights.place(entity, look.lights());
    }

    @Override
    public void remove(Tiles tiles) {
        if (batch != null) {
            batch.remove(this);
            tiles.leave(batch.tile);
            tiles.lights.remove(entity);
            batch = null;
        }
    }
}
