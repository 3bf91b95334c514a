package dev.vicinity.internal.asset;

import com.jme3.material.MatParam;
import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.shader.VarType;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.shading.Materials;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Tints geometries that are not instanced, to the colours that instances would have. */
public final class Tinting {
    private Tinting() {}

    /** Its material must be its own. {@code overrides} are all that reach it, of which a colour is tinted too. */
    public static void tint(Geometry geometry, List<MatParamOverride> overrides, Colour tint) {
        Material material = geometry.getMaterial();
        List<MatParamOverride> colours = overrides.stream()
                .filter(each -> each.isEnabled() && each.getValue() instanceof ColorRGBA && takes(material, each))
                .toList();
        colours.forEach(each -> material.setColor(each.getName(), ((ColorRGBA) each.getValue()).clone()));
        Materials.tint(geometry, tint);
        for (MatParamOverride each : colours) {
            Object tinted = geometry.getMaterial().getParamValue(each.getName());
            if (!each.getValue().equals(tinted)) {
                geometry.addMatParamOverride(new MatParamOverride(VarType.Vector4, each.getName(), tinted));
            }
        }
    }

    /** For those of a fresh copy of a model. */
    static void tintAll(List<Geometry> geometries, Colour tint) {
        // A material that several geometries share would be tinted once for each.
        Set<Material> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Geometry geometry : geometries) {
            if (!geometry.isGrouped() && !seen.add(geometry.getMaterial())) {
                geometry.setMaterial(geometry.getMaterial().clone());
            }
        }
        geometries.stream()
                .filter(geometry -> !geometry.isGrouped() && geometry.getUserData(BuiltinAssets.UNTINTED) == null)
                .forEach(geometry -> tint(geometry, geometry.getWorldMatParamOverrides(), tint));
    }

    private static boolean takes(Material material, MatParamOverride override) {
        MatParam declared = material.getMaterialDef().getMaterialParam(override.getName());
        return declared != null && declared.getVarType() == VarType.Vector4;
    }
}
