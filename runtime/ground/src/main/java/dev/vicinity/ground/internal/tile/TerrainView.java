package dev.vicinity.ground.internal.tile;

import com.jme3.material.Material;
import com.jme3.scene.Node;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.store.Worker;
import java.util.function.Consumer;

/** Where a terrain is drawn: its node in the scene, and the material that its tiles wear. */
public final class TerrainView {
    private final Node node = new Node("terrain");
    private final Assets assets;
    private final SceneOrigin origin;
    private final Consumer<Node> attach;

    /** {@code attach} puts the node into the scene, once something is to be drawn. */
    public TerrainView(Assets assets, SceneOrigin origin, Consumer<Node> attach) {
        this.assets = assets;
        this.origin = origin;
        this.attach = attach;
    }

    /** Has a tiling drawn in the material that the fields name, or else in the built-in one. */
    void draw(Tiling tiling, TerrainFields fields, Worker worker) {
        String materialName = fields.material();
        Material material =
                materialName == null ? Palette.material(assets.manager()) : assets.lastingMaterial(materialName);
        if (node.getParent() == null) {
            attach.accept(node);
        }
        DrawnTiles drawn = tiling.drawn();
        if (drawn == null || drawn.hasOneTexture() != fields.hasOneTexture()) {
            Meshes meshes = new Meshes(tiling.landscape(), fields.hasOneTexture());
            tiling.setDrawn(new DrawnTiles(meshes, tiling::landscape, worker, node, origin, material, assets.uploads));
        } else {
            drawn.setMaterial(material);
        }
    }
}
