package dev.vicinity.internal.upload;

import com.jme3.light.LightList;
import com.jme3.material.MatParamOverride;
import com.jme3.renderer.RenderManager;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.shader.Shader;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Has a draw call's shader compiled, by drawing a triangle of no area with its material. jME's own {@code preload} knows
 * no lights, and so makes another shader than drawing does, and many drivers only compile at the first draw.
 */
final class ShaderWarmer {
    private final RenderManager renderManager;
    private final @Nullable OpenGl gl;
    private final Mesh triangle = new Mesh();
    private final Set<Shader> seen = Collections.newSetFromMap(new WeakHashMap<>());
    private LightList lights = new LightList(null);
    private List<MatParamOverride> inherited = List.of();

    ShaderWarmer(RenderManager renderManager, @Nullable OpenGl gl) {
        this.renderManager = renderManager;
        this.gl = gl;
        triangle.setBuffer(VertexBuffer.Type.Position, 3, new float[9]);
        triangle.updateBound();
    }

    /** Takes the lights and the overrides, such as fog, that all under a root is drawn with. */
    void takeSurroundingsOf(Spatial root) {
        lights = root.getWorldLightList();
        inherited = root.getWorldMatParamOverrides();
    }

    /** Returns whether the shader is one that it had not met. */
    boolean warm(Upload.Call call) {
        Geometry geometry = new Geometry("warming", triangle);
        geometry.setMaterial(call.material());
        call.overrides().forEach(geometry::addMatParamOverride);
        inherited.forEach(geometry::addMatParamOverride);
        geometry.updateGeometricState();
        renderManager.renderGeometry(geometry, lights);
        Shader shader = gl == null ? null : gl.context.boundShader;
        return shader != null && seen.add(shader);
    }
}
