package dev.vicinity.internal.shading;

import static dev.vicinity.internal.shading.Materials.isOn;
import static dev.vicinity.internal.shading.Materials.takes;

import com.jme3.material.Material;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector4f;
import com.jme3.shader.VarType;
import dev.vicinity.builtin.internal.Definitions;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tints a material through its own colour where it has one, so that highlights and emission keep theirs. The alpha is
 * applied last of all, so that it cuts nothing out.
 */
final class Tints {
    private Tints() {}

    static void apply(Material material, ColorRGBA tint) {
        boolean finishes = takes(material, Definitions.TINT);
        boolean coloured = tintColours(material, new ColorRGBA(tint.r, tint.g, tint.b, finishes ? 1 : tint.a));
        ColorRGBA rest = coloured ? new ColorRGBA(1, 1, 1, tint.a) : tint;
        if (finishes && !rest.equals(ColorRGBA.White)) {
            multiply(material, Definitions.TINT, rest);
        }
        if (tint.a < 1) {
            if (!Materials.isBlended(material)) {
                blend(material);
            }
            material.getAdditionalRenderState().setDepthWrite(false);
        }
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
}
