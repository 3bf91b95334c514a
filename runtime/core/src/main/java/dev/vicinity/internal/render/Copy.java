package dev.vicinity.internal.render;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.CopiedBuffers;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.upload.Upload;
import dev.vicinity.internal.upload.Uploadable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entity whose model cannot be instanced, as an animated one cannot, drawn as a copy of it. */
final class Copy implements Visual, Uploadable {
    final LiveEntity entity;
    private final Look look;
    final ExactNode node;
    final Spatial model;
    private final Upload upload;
    private final CopiedBuffers buffers;
    private final List<ModelLight> lights;
    private @Nullable Tile tile;
    private volatile boolean shown;

    @SuppressWarnings("ReferenceEquality")
    Copy(LiveEntity entity, Look look, Colour tint) {
        Spatial model = look.copy(tint);
        this.model = model;
        this.entity = entity;
        this.look = look;
        this.buffers = look.buffersOf(model);
        this.lights = look.lightsOf(model);
        this.node = new ExactNode(spatial -> spatial == model || look.multipliesMatrices());
        node.attachChild(model);
        upload = Upload.of(model);
    }

    @Override
    public Upload upload() {
        return upload;
    }

    @Override
    public Look look() {
        return look;
    }

    @Override
    public void place(Tiles tiles) {
        shown = true;
        if (entity.isDrawn()) {
            Placement place = entity.placement();
            tiles.copies.add(this);
            tile = tiles.move(entity, place.transform(), tile);
            node.place(place, tile.origin);
            tile.node.attachChild(node);
            tiles.lights.place(entity, lights);
        }
    }

    @Override
    public void remove(Tiles tiles) {
        node.removeFromParent();
        if (tile != null) {
            tiles.copies.remove(this);
            tiles.lights.remove(entity);
            tiles.leave(tile);
            tile = null;
        }
    }

    @Override
    public void retire() {
        buffers.free();
    }

    /** For one that was made ahead of time, in case its cell is dropped before it lands. */
    void retireUnlessShown() {
        if (!shown) {
            retire();
        }
    }
}
