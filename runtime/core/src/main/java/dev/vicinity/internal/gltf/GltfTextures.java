package dev.vicinity.internal.gltf;

import com.jme3.material.Material;
import com.jme3.math.Matrix3f;
import com.jme3.shader.VarType;
import com.jme3.texture.Image;
import com.jme3.texture.Texture.MagFilter;
import com.jme3.texture.Texture.MinFilter;
import com.jme3.texture.Texture.WrapAxis;
import com.jme3.texture.Texture.WrapMode;
import com.jme3.texture.Texture2D;
import com.jme3.texture.image.ColorSpace;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiFunction;

/** Gives a material a texture, with its sampler, its set of texture coordinates and its transform. */
final class GltfTextures {
    /** As many as a jME mesh has buffers for. */
    private static final int SETS = 8;

    private static final Map<Integer, WrapMode> WRAPS =
            Map.of(10497, WrapMode.Repeat, 33071, WrapMode.EdgeClamp, 33648, WrapMode.MirroredRepeat);
    private static final Map<Integer, MagFilter> MAG_FILTERS =
            Map.of(9728, MagFilter.Nearest, 9729, MagFilter.Bilinear);
    private static final Map<Integer, MinFilter> MIN_FILTERS = Map.of(
            9728, MinFilter.NearestNoMipMaps,
            9729, MinFilter.BilinearNoMipMaps,
            9984, MinFilter.NearestNearestMipMap,
            9985, MinFilter.BilinearNearestMipMap,
            9986, MinFilter.NearestLinearMipMap,
            9987, MinFilter.Trilinear);

    private final MaterialJson document;
    private final BiFunction<Integer, ColorSpace, Image> imageByIndex;

    GltfTextures(MaterialJson document, BiFunction<Integer, ColorSpace, Image> imageByIndex) {
        this.document = document;
        this.imageByIndex = imageByIndex;
    }

    /** Sets the parameter {@code map} from the texture that {@code owner} names under {@code field}, if it does. */
    void set(Material material, String map, MaterialJson owner, String field, ColorSpace space) {
        if (!owner.has(field)) {
            return;
        }
        MaterialJson use = owner.child(field);
        MaterialJson texture = document.item("textures", use.index("index", document, "textures"));
        MaterialJson webp = texture.extension("EXT_texture_webp");
        MaterialJson source = webp.has("source") ? webp : texture;
        if (!source.has("source")) {
            return;
        }
        MaterialJson transform = use.extension("KHR_texture_transform");
        int set = texCoordSet(transform.has("texCoord") ? transform : use);
        if (set != 0) {
            material.setInt(map + "Set", set);
        }
        Matrix3f matrix = matrix(transform);
        if (!matrix.isIdentity()) {
            material.setParam(map + "Transform", VarType.Matrix3, matrix);
        }
        Texture2D sampled = sampled(texture);
        sampled.setImage(imageByIndex.apply(source.index("source", document, "images"), space));
        material.setTexture(map, sampled);
    }

    private Texture2D sampled(MaterialJson texture) {
        MaterialJson sampler = texture.has("sampler")
                ? document.item("samplers", texture.index("sampler", document, "samplers"))
                : texture.child("sampler");
        Texture2D sampled = new Texture2D();
        sampled.setWrap(WrapAxis.S, choice(sampler, "wrapS", WRAPS, WrapMode.Repeat));
        sampled.setWrap(WrapAxis.T, choice(sampler, "wrapT", WRAPS, WrapMode.Repeat));
        sampled.setMagFilter(choice(sampler, "magFilter", MAG_FILTERS, MagFilter.Bilinear));
        sampled.setMinFilter(choice(sampler, "minFilter", MIN_FILTERS, MinFilter.Trilinear));
        return sampled;
    }

    private static <T> T choice(MaterialJson sampler, String name, Map<Integer, T> choices, T absent) {
        T chosen = sampler.has(name) ? choices.get((int) sampler.number(name, 0)) : absent;
        if (chosen == null) {
            throw sampler.expected(name, "one of " + new TreeSet<>(choices.keySet()));
        }
        return chosen;
    }

    private static int texCoordSet(MaterialJson owner) {
        float set = owner.number("texCoord", 0);
        if (set < 0 || set >= SETS || set != (int) set) {
            throw owner.expected("texCoord", "a whole number from 0 to " + (SETS - 1));
        }
        return (int) set;
    }

    /** Scales, then turns, then shifts. The turn is anticlockwise in an image whose v runs downwards. */
    private static Matrix3f matrix(MaterialJson transform) {
        float[] offset = transform.numbers("offset", 0, 0);
        float[] scale = transform.numbers("scale", 1, 1);
        float rotation = transform.number("rotation", 0);
        float cos = (float) Math.cos(rotation);
        float sin = (float) Math.sin(rotation);
        return new Matrix3f(
                cos * scale[0], sin * scale[1], offset[0], -sin * scale[0], cos * scale[1], offset[1], 0, 0, 1);
    }
}
