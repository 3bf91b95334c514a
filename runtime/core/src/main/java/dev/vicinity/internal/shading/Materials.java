package dev.vicinity.internal.shading;

import com.jme3.material.Material;
import com.jme3.material.MaterialDef;
import com.jme3.material.RenderState;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.material.TechniqueDef;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector4f;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.shader.VarType;
import dev.vicinity.builtin.internal.Definitions;
import dev.vicinity.internal.component.Colour;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Variants of a material. None but {@link #tint} changes what it is given. */
public final class Materials {
    private static final List<String> VERTEX_COLOUR_SWITCHES = List.of("UseVertexColor", "VertexColor");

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
        state.setFaceCullMode((state.isApplyCullMode() ? state : stateOfTheTechnique(copy)).getFaceCullMode());
        state.flipFaceCull();
        return copy;
    }

    public static boolean isBlended(Material material) {
        RenderState own = material.getAdditionalRenderState();
        return (own.isApplyBlendMode() ? own : stateOfTheTechnique(material)).getBlendMode() != BlendMode.Off;
    }

    /** Changes or replaces the geometry's material, which must be its own. An alpha under 1 makes it see-through. */
    public static void tint(Geometry geometry, Colour tint) {
        Material material = mended(geometry.getMaterial());
        geometry.setMaterial(material);
        ColorRGBA linear = linear(tint);
        boolean coloured = tintColours(material, new ColorRGBA(linear.r, linear.g, linear.b, 1));
        ColorRGBA rest = coloured ? new ColorRGBA(1, 1, 1, linear.a) : linear;
        if (!rest.equals(ColorRGBA.White) && takes(material, Definitions.TINT)) {
            multiply(material, Definitions.TINT, rest);
        }
        if (tint.a() < 1) {
            if (!isBlended(material)) {
                blend(material);
            }
            material.getAdditionalRenderState().setDepthWrite(false);
            if (geometry.getLocalQueueBucket() != Bucket.Translucent) {
                geometry.setQueueBucket(Bucket.Transparent);
            }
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
        Material mended = mended(material);
        return mended == material ? material.clone() : mended;
    }

    /** The material itself if it is all that a {@link #copy} would be, and otherwise such a copy. */
    @SuppressWarnings("ReferenceEquality")
    public static Material mended(Material material) {
        // Under a mirror jME flips the culling of its one default state, for good, if a material has no state of its own.
        RenderState state = material.getAdditionalRenderState();
        MaterialDef definition = Definitions.mended(material.getMaterialDef());
        if (definition == material.getMaterialDef() || material.getClass() != Material.class) {
            return material;
        }
        Material copy = new Material(definition);
        copy.getParamsMap().clear();
        material.getParams().forEach(each -> copy.getParamsMap().put(each.getName(), each.clone()));
        copy.getAdditionalRenderState().copyFrom(state);
        copy.setName(material.getName());
        copy.setKey(material.getKey());
        copy.setTransparent(material.isTransparent());
        copy.setReceivesShadows(material.isReceivesShadows());
        return copy;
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

    /** Returns false if the material has no colour of its own to take the tint. */
    private static boolean tintColours(Material material, ColorRGBA tint) {
        if (takes(material, "UseMaterialColors") && takes(material, "Diffuse") && takes(material, "Ambient")) {
            if (!isOn(material, "UseMaterialColors")) {
                // These are the colours that jME's Lighting assumes while it ignores the material's.
                material.setBoolean("UseMaterialColors", true);
                material.setColor("Diffuse", ColorRGBA.White.clone());
                material.setColor("Ambient", ColorRGBA.White.clone());
                if (takes(material, "Specular")) {
                    material.setColor("Specular", ColorRGBA.Black.clone());
                }
            }
            Stream.of("Diffuse", "Ambient")
                    .filter(name -> material.getParam(name) != null)
                    .forEach(name -> multiply(material, name, tint));
            return true;
        }
        Optional<String> colour = Stream.of("BaseColor", "Color", "Diffuse")
                .filter(name -> takes(material, name)
                        && material.getMaterialDef().getMaterialParam(name).getVarType() == VarType.Vector4)
                .findFirst();
        colour.ifPresent(name -> multiply(material, name, tint));
        return colour.isPresent();
    }

    /** With a new value, since the clones of a material share theirs. */
    private static void multiply(Material material, String colour, ColorRGBA by) {
        Object own = material.getParamValue(colour);
        ColorRGBA before = own instanceof Vector4f vector ? new ColorRGBA(vector) : (ColorRGBA) own;
        material.setColor(colour, before == null ? by.clone() : before.mult(by));
    }

    /** Whatever alpha the material had was not shown, and stays so. */
    private static void blend(Material material) {
        material.getAdditionalRenderState().setBlendMode(BlendMode.Alpha);
        if (takes(material, Definitions.SOLID)) {
            material.setBoolean(Definitions.SOLID, true);
        }
    }

    private static Optional<String> vertexColourSwitch(Material material) {
        return VERTEX_COLOUR_SWITCHES.stream()
                .filter(name -> takes(material, name))
                .findFirst();
    }

    private static RenderState stateOfTheTechnique(Material material) {
        List<TechniqueDef> techniques = material.getMaterialDef().getTechniqueDefs(TechniqueDef.DEFAULT_TECHNIQUE_NAME);
        RenderState state = techniques == null ? null : techniques.get(0).getRenderState();
        return state == null ? RenderState.DEFAULT : state;
    }

    private static boolean takes(Material material, String parameter) {
        return material.getMaterialDef().getMaterialParam(parameter) != null;
    }
}
