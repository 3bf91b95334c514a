package dev.vicinity;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** A project folder of models and materials whose textures have known sizes. */
record ArtFolder(Path root) {
    static byte[] picture(String format, int type, int side) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(side, side, type), format, bytes);
        return bytes.toByteArray();
    }

    static EntityRecord at(double x, Object... modelFields) {
        return EntityRecord.named("thing").at(x, 0, 1).withComponent("Model", Table.of(modelFields));
    }

    AssetManager manager() {
        AssetManager manager = new DesktopAssetManager(true);
        manager.registerLocator(root.toString(), FileLocator.class);
        return manager;
    }

    /** It takes 4 bytes for each pixel. */
    void png(String name, int side) throws IOException {
        Files.write(root.resolve(name), picture("png", BufferedImage.TYPE_4BYTE_ABGR, side));
    }

    void modelNaming(String name, String texture) {
        GltfBuilder gltf = new GltfBuilder();
        square(gltf, gltf.add("textures", "{source: %d}", gltf.add("images", "{uri: '%s'}", texture)))
                .write(root.resolve(name));
    }

    void modelHolding(String name, int side) throws IOException {
        GltfBuilder gltf = new GltfBuilder();
        square(gltf, gltf.texture(picture("png", BufferedImage.TYPE_4BYTE_ABGR, side)))
                .write(root.resolve(name));
    }

    void material(String name, String texture) throws IOException {
        Files.writeString(root.resolve(name), """
                Material M : Common/MatDefs/Misc/Unshaded.j3md {
                    MaterialParameters {
                        ColorMap : %s
                    }
                }
                """.formatted(texture));
    }

    static GltfBuilder square(GltfBuilder gltf, int texture) {
        int material = gltf.add("materials", "{pbrMetallicRoughness: {baseColorTexture: {index: %d}}}", texture);
        gltf.add("scenes", "{nodes: [%d]}", gltf.add("nodes", "{mesh: %d}", gltf.square(material)));
        return gltf;
    }
}
