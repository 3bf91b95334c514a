package dev.vicinity.internal.render;

import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** A merged proxy: a mesh of its own, and another if it has blended foliage. */
final class Merged implements Visual {
    final FarMeshes.Built built;

    private final LiveEntity entity;
    private final FarMeshes meshes;
    private @Nullable Tile tile;

    Merged(LiveEntity entity, FarMeshes meshes, FarMeshes.Built built) {
        this.entity = entity;
        this.meshes = meshes;
        this.built = built;
    }

    @Override
    public void place(Tiles tiles) {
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
}
