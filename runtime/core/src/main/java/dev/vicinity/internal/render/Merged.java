package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.upload.Upload;
import dev.vicinity.internal.upload.Uploadable;
import dev.vicinity.record.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A merged proxy: a mesh of its own, and another if it has blended foliage. */
final class Merged implements Visual, Uploadable {
    final FarMeshes.Built built;

    final LiveEntity entity;
    private final FarMeshes meshes;
    private final Upload upload = new Upload(this::drawCalls);
    private @Nullable Tile tile;

    /** Whether it has taken direct memory for its upload, and has not been placed since. */
    private boolean onlySent;

    Merged(LiveEntity entity, FarMeshes meshes, FarMeshes.Built built) {
        this.entity = entity;
        this.meshes = meshes;
        this.built = built;
    }

    @Override
    public void place(Tiles tiles) {
        onlySent = false;
        if (entity.isDrawn() && meshes.stand(this)) {
            Transform world = entity.worldTransform();
            tiles.merged.add(this);
            tile = tiles.move(entity, world, tile);
            built.spatial().setLocalTransform(JmeTransforms.toJme(world, tile.origin));
            tile.node.attachChild(built.spatial());
        }
    }

    @Override
    public void remove(Tiles tiles) {
        if (tile != null) {
            built.spatial().removeFromParent();
            tiles.merged.remove(this);
            tiles.leave(tile);
            tile = null;
        }
    }

    @Override
    public void retire() {
        meshes.retire(this);
    }

    @Override
    public Upload upload() {
        return upload;
    }

    /** For one that was sent ahead of time, in case its proxy is dropped before it is shown. */
    void retireUnlessShown() {
        if (onlySent) {
            retire();
        }
    }

    private List<Upload.Call> drawCalls() {
        onlySent = onlySent || meshes.fill(built);
        return onlySent ? Upload.callsOf(built.spatial()) : List.of();
    }
}
