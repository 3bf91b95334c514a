package dev.vicinity;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLocator;
import com.jme3.asset.AssetManager;
import com.jme3.asset.StreamAssetInfo;
import dev.vicinity.internal.gltf.GltfBuilder;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

/** A few small model files in memory, some of which share a texture. Public for jME to make. */
public final class Kit implements AssetLocator {
    static final int TEXTURE_SIDE = 8;

    /** Each draws one geometry. */
    static final List<String> MODELS = new ArrayList<>(List.of(Rig.ROCK, "kit/pair.glb#0", "kit/pair.glb#1"));

    private static final Map<String, byte[]> FILES = new HashMap<>();

    static {
        FILES.put("kit/shared.png", png(TEXTURE_SIDE, 0xff8040));
        for (int i = 0; i < 12; i++) {
            FILES.put(
                    "kit/" + i + ".glb",
                    textured(i % 2 == 0 ? "shared.png" : null, TEXTURE_SIDE).glb());
            MODELS.add("kit/" + i + ".glb");
        }
        GltfBuilder pair = textured("shared.png", TEXTURE_SIDE);
        pair.add("nodes", "{mesh: %d}", pair.cube(-1));
        FILES.put("kit/pair.glb", pair.glb());
    }

    /** A square whose texture is in the file at {@code uri}, or with none inside its own. */
    static GltfBuilder textured(String uri, int side) {
        GltfBuilder file = new GltfBuilder();
        int texture = uri == null
                ? file.texture(png(side, 0x4080ff))
                : file.add("textures", "{source: %d}", file.add("images", "{uri: '%s'}", uri));
        int material = file.add(
                "materials", "{pbrMetallicRoughness: {metallicFactor: 0, baseColorTexture: {index: %d}}}", texture);
        file.add("nodes", "{mesh: %d}", file.square(material));
        return file;
    }

    /** Of one colour, with an alpha channel. */
    static byte[] png(int side, int rgb) {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < side * side; i++) {
            image.setRGB(i % side, i / side, 0xff000000 | rgb);
        }
        return encoded(image, "png");
    }

    static byte[] encoded(BufferedImage image, String format) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    @Override
    public void setRootPath(String root) {}

    @Override
    @SuppressWarnings("rawtypes")
    public AssetInfo locate(AssetManager manager, AssetKey key) {
        byte[] file = FILES.get(key.getName());
        return file == null ? null : new StreamAssetInfo(manager, key, new ByteArrayInputStream(file));
    }
}
