package dev.vicinity.internal.render;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.CopiedBuffers;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.upload.Upload;
import dev.vicinity.internal.upload.Uploadable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entity whose model cannot be instanced, as an animated one cannot, drawn as a copy of it. While nothing can see the scene, one that
 * does nothing by itself stays out of that, and is only made if it is to be posed.
 */
final class Copy implements Visual, Uploadable {
    private record Made(ExactNode node, Spatial model, Upload upload, CopiedBuffers buffers, List<ModelLight> lights) {}

    final LiveEntity entity;

    private final Look look;
    private final Colour tint;
    private @Nullable Made made;
    private @Nullable Tile tile;
    private boolean isLeftOut;
    private volatile boolean shown;

    Copy(LiveEntity entity, Look look, Colour tint, boolean isSceneUnseen) {
        this.entity = entity;
        this.look = look;
        this.tint = tint;
        if (!isSceneUnseen || !look.isInert()) {
            made();
        }
    }

    ExactNode node() {
        return made().node;
    }

    Spatial model() {
        return made().model;
    }

    boolean isMade() {
        return made != null;
    }

    List<PlacedGeometry> geometries() {
        return made == null ? look.geometries() : PlacedGeometry.of(made.model, look.multipliesMatrices());
    }

    @Override
    public Upload upload() {
        return made == null ? look.upload() : made.upload;
    }

    @Override
    public Look look() {
        return look;
    }

    @Override
    public void place(Tiles tiles) {
        shown = true;
        if (!entity.isDrawn()) {
            return;
        }
        if (tile == null && tiles.isUnseen() && look.isInert()) {
            if (!isLeftOut) {
                isLeftOut = true;
                tiles.unseen.add(this);
            }
            return;
        }
        Made own = made();
        isLeftOut = false;
        Placement place = entity.placement();
        tiles.copies.add(this);
        tile = tiles.move(entity, place.transform(), tile);
        own.node.place(place, tile.origin);
        tile.node.attachChild(own.node);
        tiles.lights.place(entity, own.lights);
    }

    @Override
    public void remove(Tiles tiles) {
        if (tile == null) {
            isLeftOut = false;
            tiles.unseen.remove(this);
        } else {
            node().removeFromParent();
            tiles.copies.remove(this);
            tiles.lights.remove(entity);
            tiles.leave(tile);
            tile = null;
        }
    }

    @Override
    public void retire() {
        if (made != null) {
            made.buffers.free();
        }
    }

    /** For one that was made ahead of time, in case its cell is dropped before it lands. */
    void retireUnlessShown() {
        if (!shown) {
            retire();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Made made() {
        if (made == null) {
            Spatial model = look.copy(tint);
            ExactNode node = new ExactNode(spatial -> spatial == model || look.multipliesMatrices());
            CopiedBuffers buffers = look.buffersOf(model);
            List<ModelLight> lights = look.lightsOf(model);
            node.attachChild(model);
            made = new Made(node, model, Upload.of(model), buffers, lights);
        }
        return made;
    }
}
