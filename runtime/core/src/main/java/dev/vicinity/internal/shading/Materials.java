package dev.vicinity.internal.shading;

import com.jme3.material.Material;
import com.jme3.material.MaterialDef;
import com.jme3.material.RenderState;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.material.TechniqueDef;
import com.jme3.math.ColorRGBA;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.builtin.internal.Definitions;
import dev.vicinity.internal.component.Colour;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Variants of a material. What takes a material leaves it as it is. */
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

    public static boolean isBlended(Material material) {
        RenderState own = material.getAdditionalRenderState();
        return (own.isApplyBlendMode() ? own : stateOfTheTechnique(material)).getBlendMode() != BlendMode.Off;
    }

    /** Changes or replaces the geometry's material, which must be its own. An alpha under 1 makes it see-through. */
    public static void tint(Geometry geometry, Colour tint) {
        Material material = mendMaterialOf(geometry);
        Tints.apply(material, linear(tint));
        if (tint.a() < 1 && geometry.getLocalQueueBucket() != Bucket.Translucent) {
            geometry.setQueueBucket(Bucket.Transparent);
        }
    }

    /** A copy that shows its mesh's vertex colours, if it can. */
    public static Material withVertexColours(Material material) {
        Material copy = copy(material);
        vertexColourSwitch(copy).ifPresent(name -> copy.setBoolean(name, true));
        return copy;
    }

    /** One that takes fog and is lit right under any matrix: the material itself if it does, and otherwise a copy. */
    @SuppressWarnings("ReferenceEquality")
    public static Material mended(Material material) {
        // Under a mirror jME flips the culling of its one default state, for good, if a material has no state of its
        // own.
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

    /** Mends all of a model's materials, unless a control of the game's may be holding one of them. */
    public static void mendAll(Spatial model) {
        mendAll(model, any -> false);
    }

    /** The same, but for the materials that must stay the objects that they are. */
    public static void mendAll(Spatial model, Predicate<Material> stays) {
        List<Spatial> all = new ArrayList<>();
        model.depthFirstTraversal(all::add);
        boolean mayBeHeld = all.stream().anyMatch(Materials::hasControlOfTheGame);
        IdentityHashMap<Material, Material> shared = new IdentityHashMap<>();
        for (Spatial each : all) {
            if (each instanceof Geometry geometry
                    && geometry.getMaterial() != null
                    && !stays.test(geometry.getMaterial())) {
                Material mended = shared.computeIfAbsent(geometry.getMaterial(), Materials::mended);
                if (!mayBeHeld && !geometry.isGrouped()) {
                    geometry.setMaterial(mended);
                }
            }
        }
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

    private static Material copy(Material material) {
        return mended(material.clone());
    }

    /** jME lets no geometry of a batch change its material. */
    private static Material mendMaterialOf(Geometry geometry) {
        if (!geometry.isGrouped()) {
            geometry.setMaterial(mended(geometry.getMaterial()));
        }
        return geometry.getMaterial();
    }

    private static boolean hasControlOfTheGame(Spatial spatial) {
        return IntStream.range(0, spatial.getNumControls())
                .mapToObj(index -> spatial.getControl(index).getClass().getName())
                .anyMatch(name -> !name.startsWith("com.jme3.") && !name.startsWith("dev.vicinity.internal."));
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

    static boolean takes(Material material, String parameter) {
        return material.getMaterialDef().getMaterialParam(parameter) != null;
    }
}
