package dev.vicinity.internal.render;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.JmeTransforms;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** An entity whose model cannot be instanced, as an animated one cannot, drawn as a copy of it. */
final class Copy implements Visual {
    private final LiveEntity entity;
    private final Node node = new Node();
    private @Nullable Tile tile;

    private final Look look;

    Copy(LiveEntity entity, Look look, Colour tint) {
        this.entity = entity;
        this.look = look;
        node.attachChild(look.copy(tint));
    }

    @Override
    public Look look() {
        return look;
    }

    @Override
    public void place(Tiles tiles) {
        if (entity.isDrawn()) {
            Transform world = entity.worldTransform();
            tiles.copies.add(this);
            tile = tiles.move(entity, world, tile);
            node.setLocalTransform(JmeTransforms.toJme(world, tile.origin));
            tile.node.attachChild(node);
        }
    }

    @Override
    public void remove(Tiles tiles) {
        node.removeFromParent();
        if (tile != null) {
            tiles.copies.remove(this);
            tiles.leave(tile);
            tile = null;
        }
    }
}
