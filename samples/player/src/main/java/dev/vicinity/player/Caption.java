package dev.vicinity.player;

import com.jme3.asset.AssetManager;
import com.jme3.font.BitmapText;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Quad;

/** Lines of text on a dark plate, in the window's top left corner. */
final class Caption {
    private static final float MARGIN = 12;
    private static final float PADDING = 10;

    private final ViewPort viewPort;
    private final Node root = new Node("caption");
    private final BitmapText lines;
    private final Geometry plate = new Geometry("plate", new Quad(1, 1));

    Caption(AssetManager assets, ViewPort viewPort) {
        this.viewPort = viewPort;
        lines = new BitmapText(assets.loadFont("Interface/Fonts/Default.fnt"));
        lines.setLocalTranslation(PADDING, -PADDING, 1);
        Material shade = new Material(assets, Materials.UNSHADED);
        shade.setColor("Color", new ColorRGBA(0.01f, 0.015f, 0.025f, 0.82f));
        shade.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        plate.setMaterial(shade);
        root.attachChild(plate);
        root.attachChild(lines);
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        viewPort.attachScene(root);
    }

    void show(String text) {
        root.setCullHint(text.isEmpty() ? Spatial.CullHint.Always : Spatial.CullHint.Never);
        root.setLocalTranslation(MARGIN, viewPort.getCamera().getHeight() - MARGIN, 0);
        lines.setText(text);
        float height = lines.getHeight() + 2 * PADDING;
        plate.setLocalScale(lines.getLineWidth() + 2 * PADDING, height, 1);
        plate.setLocalTranslation(0, -height, 0);
        root.updateLogicalState(0);
        root.updateGeometricState();
    }
}
