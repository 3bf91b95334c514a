package dev.vicinity.player.window;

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
import org.apache.commons.text.WordUtils;

/** Lines of text on a dark plate, in a left corner of the window. */
final class Caption {
    enum Corner {
        TOP,
        BOTTOM
    }

    private static final float MARGIN = 12;
    private static final float PADDING = 10;
    private static final int COLUMNS_OF_AN_ERROR = 90;
    private static final int LONGEST_ERROR = 600;
    private static final int PIXELS_HIGH_PER_ENLARGEMENT = 1000;

    private final ViewPort viewPort;
    private final boolean isError;
    private final Node root = new Node("caption");
    private final BitmapText lines;
    private final Geometry plate = new Geometry("plate", new Quad(1, 1));

    private Caption(AssetManager assets, ViewPort viewPort, ColorRGBA colour, boolean isError) {
        this.isError = isError;
        this.viewPort = viewPort;
        lines = new BitmapText(assets.loadFont("Interface/Fonts/Default.fnt"));
        lines.setLocalTranslation(PADDING, -PADDING, 1);
        Material shade = new Material(assets, Materials.UNSHADED);
        shade.setColor("Color", colour);
        shade.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        plate.setMaterial(shade);
        root.attachChild(plate);
        root.attachChild(lines);
        root.setQueueBucket(RenderQueue.Bucket.Gui);
        viewPort.attachScene(root);
    }

    static Caption note(AssetManager assets, ViewPort viewPort) {
        return new Caption(assets, viewPort, new ColorRGBA(0.01f, 0.015f, 0.025f, 0.82f), false);
    }

    /** On red. */
    static Caption error(AssetManager assets, ViewPort viewPort) {
        return new Caption(assets, viewPort, new ColorRGBA(0.3f, 0.01f, 0.01f, 0.94f), true);
    }

    void show(String text, Corner corner) {
        root.setCullHint(text.isEmpty() ? Spatial.CullHint.Always : Spatial.CullHint.Never);
        lines.setText(
                isError && !text.isEmpty()
                        ? WordUtils.wrap(
                                text.substring(0, Math.min(text.length(), LONGEST_ERROR)),
                                COLUMNS_OF_AN_ERROR,
                                "\n",
                                true)
                        : text);
        float height = lines.getHeight() + 2 * PADDING;
        int windowHeight = viewPort.getCamera().getHeight();
        int scale = Math.max(1, windowHeight / PIXELS_HIGH_PER_ENLARGEMENT);
        root.setLocalScale(scale);
        root.setLocalTranslation(
                scale * MARGIN, corner == Corner.TOP ? windowHeight - scale * MARGIN : scale * (MARGIN + height), 0);
        plate.setLocalScale(lines.getLineWidth() + 2 * PADDING, height, 1);
        plate.setLocalTranslation(0, -height, 0);
        root.updateLogicalState(0);
        root.updateGeometricState();
    }
}
