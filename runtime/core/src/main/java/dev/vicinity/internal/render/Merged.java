package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** A merged proxy: a mesh of its own, and another if it has blended foliage. */
final class Merged implements Visual {
    private final LiveEntity entity;
    private final FarMeshes meshes;
    private final FarMeshes.Built built;
    private @Nullable Tile tile;

    Merged(LiveEntity entity, FarMeshes meshes, FarMeshes.Built built) {
        this.entity = entity;
        this.meshes = meshes;
        this.built = built;
    }

    @Override
    public void place(Tiles tiles) {
        if (entity.isDrawn()) {
            Transform world = entity.worldTransform();
            tiles.merged.add(this);
            tile = tiles.move(entity, world, tile);
            meshes.stand(built).setLocalTransform(JmeTransforms.toJme(world, tile.origin));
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
        meshes.retire(built);
    }
}
