package dev.vicinity.editor.internal.screen;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.debug.Grid;
import dev.vicinity.editor.internal.session.Editor;
import org.joml.Vector3d;

/** Lines at height 0 where there is no terrain. Things are put down there, and an empty map would show only sky. */
final class FloorGrid implements AutoCloseable {
    private static final int SQUARES_EACH_WAY = 40;

    /** Metres, so that a floor which lies at 0 covers it. */
    private static final double SUNK = 0.02;

    private final ViewPort view;
    private final Geometry lines =
            new Geometry("floor grid", new Grid(2 * SQUARES_EACH_WAY + 1, 2 * SQUARES_EACH_WAY + 1, 1));

    FloorGrid(AssetManager assets, ViewPort view) {
        this.view = view;
        Material material = new Material(assets, Materials.UNSHADED);
        material.setColor("Color", new ColorRGBA(0.3f, 0.36f, 0.44f, 1));
        lines.setMaterial(material);
    }

    void update(Editor editor) {
        Vector3d eye = editor.viewer.position();
        if (!Double.isNaN(editor.map.groundAt(eye.x, eye.z))) {
            close();
            return;
        }
        double step = Math.pow(10, Math.floor(Math.log10(Math.max(1, Math.abs(eye.y) / 1.5))));
        lines.setLocalScale((float) step);
        lines.setLocalTranslation(editor.map
                .world
                .origin()
                .toScene(new Vector3d(
                        step * (Math.rint(eye.x / step) - SQUARES_EACH_WAY),
                        -SUNK * step,
                        step * (Math.rint(eye.z / step) - SQUARES_EACH_WAY))));

        if (!view.getScenes().contains(lines)) {
            view.attachScene(lines);
        }
        lines.updateGeometricState();
    }

    @Override
    public void close() {
        if (view.getScenes().contains(lines)) {
            view.detachScene(lines);
        }
    }
}
