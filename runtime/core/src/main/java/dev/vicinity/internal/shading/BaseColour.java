package dev.vicinity.internal.shading;

import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Matrix3f;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Texture;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The colour that a material gives a surface before it is lit: the factor, times the texture, times the vertex colour.
 *
 * @param factor in linear light
 * @param texCoords the mesh's buffer that the texture is read by
 * @param transform takes the column (u, v, 1) from that buffer to the place in the texture
 * @param cutoff what has less alpha is not drawn; 0 where nothing is cut out
 */
public record BaseColour(
        ColorRGBA factor,
        @Nullable Texture texture,
        VertexBuffer.Type texCoords,
        Matrix3f transform,
        boolean usesVertexColours,
        AlphaMode alphaMode,
        float cutoff,
        boolean doubleSided) {

    public enum AlphaMode {
        OPAQUE,
        MASK,
        BLEND
    }

    private static final List<String> MAPS = List.of("BaseColorMap", "DiffuseMap", "ColorMap");
    private static final List<String> COLOURS = List.of("BaseColor", "Diffuse", "Color");

    public static BaseColour of(Material material) {
        ColorRGBA factor = ColorRGBA.White.clone();
        for (String name : COLOURS) {
            if (material.getParamValue(name) instanceof ColorRGBA own
                    && (!name.equals("Diffuse") || Materials.isOn(material, "UseMaterialColors"))) {
                factor.set(factor.mult(own));
            }
        }
        Texture texture = null;
        for (String name : MAPS) {
            if (material.getParamValue(name) instanceof Texture own && own.getImage() != null) {
                texture = own;
            }
        }
        int set = material.getParamValue("BaseColorMapSet") instanceof Integer own ? own : 0;
        float cutoff = material.getParamValue("AlphaDiscardThreshold") instanceof Float own ? own : 0;
        AlphaMode unblended = cutoff > 0 ? AlphaMode.MASK : AlphaMode.OPAQUE;
        return new BaseColour(
                factor,
                texture,
                set == 0 ? VertexBuffer.Type.TexCoord : VertexBuffer.Type.valueOf("TexCoord" + (set + 1)),
                material.getParamValue("BaseColorMapTransform") instanceof Matrix3f own ? own.clone() : new Matrix3f(),
                Materials.showsVertexColours(material),
                Materials.isBlended(material) ? AlphaMode.BLEND : unblended,
                cutoff,
                material.getAdditionalRenderState().getFaceCullMode() == RenderState.FaceCullMode.Off);
    }
}
