package dev.vicinity.inspector.internal.overlay;

import com.jme3.asset.AssetManager;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.Vicinity;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Draws the proxies a second time, in a colour for each level. Nothing of the world is changed for it. */
final class ProxyTints {
    /** From level 0 up. The last is also that of all higher levels. */
    static final List<Color> COLOURS = List.of(
            new Color(0xff4fa3), new Color(0xffe83d), new Color(0x2fd5ff), new Color(0x5560ff), new Color(0xff3b1f));

    private static final float OPACITY = 0.4f;

    private final List<Material> plain = new ArrayList<>();
    private final List<Material> instanced = new ArrayList<>();

    ProxyTints(AssetManager assets, Function<Color, ColorRGBA> toScene) {
        for (Color colour : COLOURS) {
            Material material = SceneOverlay.seeThrough(assets);
            material.setColor("Color", toScene.apply(colour).setAlpha(OPACITY));
            material.getAdditionalRenderState().setPolyOffset(-1, -1);
            Material ofInstances = material.clone();
            ofInstances.setBoolean("UseInstancing", true);
            plain.add(material);
            instanced.add(ofInstances);
        }
    }

    void draw(Vicinity world, RenderManager manager, Camera camera) {
        int planes = camera.getPlaneState();
        Material forced = manager.getForcedMaterial();
        try {
            world.visitProxyGeometries((geometry, level) -> {
                camera.setPlaneState(0);
                if (geometry.getCullHint() != Spatial.CullHint.Always
                        && camera.contains(geometry.getWorldBound()) != Camera.FrustumIntersect.Outside) {
                    List<Material> materials = geometry instanceof InstancedGeometry ? instanced : plain;
                    manager.setForcedMaterial(materials.get(Math.min(level, materials.size() - 1)));
                    manager.renderGeometry(geometry);
                }
            });
        } finally {
            manager.setForcedMaterial(forced);
            camera.setPlaneState(planes);
        }
    }
}
