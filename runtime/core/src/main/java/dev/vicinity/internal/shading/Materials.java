package dev.vicinity.internal.shading;

import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.component.Colour;
import java.util.List;
import java.util.Optional;

/** Variants of a material. None but {@link #tint} changes what it is given. */
public final class Materials {
    private static final List<String> VERTEX_COLOUR_SWITCHES = List.of("UseVertexColor", "VertexColor");
    private static final List<String> COLOURS = List.of("BaseColor", "Diffuse", "Ambient", "Color");

    private Materials() {}

    public static boolean canBeInstanced(Material material) {
        return takes(material, "UseInstancing");
    }

    /** A copy that reads instance buffers, and a tint from them if it {@link #takesInstanceTint}. */
    public static Material forInstances(Material material, Mesh mesh) {
        Material copy = takesInstanceTint(material, mesh) ? withVertexColours(material) : copy(material);
        copy.setBoolean("UseInstancing", true);
        return copy;
    }

    /**
     * An instance's tint travels in the vertex colour attribute, which is only free if the mesh has none. Its alpha
     * shows only where the material {@link #isBlended}.
     */
    public static boolean takesInstanceTint(Material material, Mesh mesh) {
        return vertexColourSwitch(material).isPresent() && mesh.getBuffer(VertexBuffer.Type.Color) == null;
    }

    /**
     * A copy for instances whose matrices mirror. A plain geometry needs none: jME culls the other side of one whose
     * world scale mirrors.
     */
    public static Material mirrored(Material material) {
        Material copy = copy(material);
        RenderState state = copy.getAdditionalRenderState();
        state.setFaceCullMode(
                switch (state.getFaceCullMode()) {
                    case Back -> RenderState.FaceCullMode.Front;
                    case Front -> RenderState.FaceCullMode.Back;
                    default -> state.getFaceCullMode();
                });
        return copy;
    }

    public static boolean isBlended(Material material) {
        return material.getAdditionalRenderState().getBlendMode() != BlendMode.Off;
    }

    /** Changes the geometry's material, which must be its own. An alpha under 1 makes it see-through. */
    public static void tint(Geometry geometry, Colour tint) {
        Material material = geometry.getMaterial();
        ColorRGBA linear = linear(tint);
        for (String name : COLOURS) {
            if (takes(material, name)) {
                material.setColor(
                        name,
                        material.getParamValue(name) instanceof ColorRGBA own ? own.mult(linear) : linear.clone());
            }
        }
        if (tint.a() < 1) {
            material.getAdditionalRenderState().setBlendMode(BlendMode.Alpha);
            material.getAdditionalRenderState().setDepthWrite(false);
            geometry.setQueueBucket(Bucket.Transparent);
        }
    }

    /** A copy that shows its mesh's vertex colours, if it can. */
    public static Material withVertexColours(Material material) {
        Material copy = copy(material);
        vertexColourSwitch(copy).ifPresent(name -> copy.setBoolean(name, true));
        return copy;
    }

    /** A copy that takes fog, and is lit right under any scale. All that a world draws should be one. */
    public static Material copy(Material material) {
        return material.clone();
    }

    public static ColorRGBA linear(Colour colour) {
        return new ColorRGBA().setAsSrgb(colour.r(), colour.g(), colour.b(), colour.a());
    }

    static boolean showsVertexColours(Material material) {
        return VERTEX_COLOUR_SWITCHES.stream().anyMatch(name -> isOn(material, name));
    }

    static boolean isOn(Material material, String name) {
        return material.getParamValue(name) instanceof Boolean on && on;
    }

    private static Optional<String> vertexColourSwitch(Material material) {
        return VERTEX_COLOUR_SWITCHES.stream()
                .filter(name -> takes(material, name))
                .findFirst();
    }

    private static boolean takes(Material material, String parameter) {
        return material.getMaterialDef().getMaterialParam(parameter) != null;
    }
}
