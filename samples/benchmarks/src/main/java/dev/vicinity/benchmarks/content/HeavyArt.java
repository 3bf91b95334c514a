package dev.vicinity.benchmarks.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.jme3.asset.AssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.record.EntityRecord;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * Models that weigh what a game's do: 20,000 triangles and a texture each. Every fourth holds its texture, and the others
 * name a file beside them. To spare the disk they are links to a few files, which nothing can tell, since art is shared by
 * name.
 */
public record HeavyArt(Path folder, int textureSide) {
    public static final double SPACING = 64;
    public static final String HUGE = "huge/model.glb";

    private static final int KINDS = 12;
    private static final int POINTS_ALONG_A_SIDE = 101;
    private static final String MODEL = "model.glb";
    private static final String TEXTURE = "texture.png";

    /** Writes those of the first {@code count} models that are not there yet. */
    public static HeavyArt write(Path parent, int textureSide, int count) throws IOException {
        HeavyArt art = new HeavyArt(parent.resolve("art-" + textureSide), textureSide);
        for (int model = 0; model < count; model++) {
            art.write(model);
        }
        return art;
    }

    /** One to a cell, along +z. */
    public static List<EntityRecord> road(int count) {
        return IntStream.range(0, count)
                .mapToObj(model -> EntityRecord.named("hall")
                        .at(12, 8, (model + 0.5) * SPACING)
                        .withModel(name(model)))
                .toList();
    }

    public static String name(int model) {
        return model + "/" + MODEL;
    }

    public AssetManager assets() {
        AssetManager assets = Models.quietAssets();
        assets.registerLocator(folder.toString(), FileLocator.class);
        return assets;
    }

    /** Writes {@link #HUGE}, whose bytes are those of its mesh and of a texture of noise. Returns its size. */
    public long writeHuge() throws IOException {
        Random random = new Random(1);
        byte[] noise = png(textureSide * 3 / 2, (x, y) -> random.nextInt());
        Path file = Files.createDirectories(folder.resolve("huge")).resolve(MODEL);
        return Files.size(Files.write(file, glb(Math.max(2, textureSide * 11 / 32), 30, noise, true)));
    }

    private void write(int model) throws IOException {
        Path own = folder.resolve(Integer.toString(model));
        if (Files.exists(own.resolve(MODEL))) {
            return;
        }
        Files.createDirectories(own);
        if (model >= KINDS) {
            Path kind = folder.resolve(Integer.toString(model % KINDS));
            Files.createLink(own.resolve(TEXTURE), kind.resolve(TEXTURE));
            Files.createLink(own.resolve(MODEL), kind.resolve(MODEL));
            return;
        }
        int colour = new Random(model).nextInt() | 0x404040;
        int square = Math.max(1, textureSide / 16);
        byte[] texture =
                png(textureSide, (x, y) -> (x / square + y / square) % 2 == 0 ? colour : colour >> 1 & 0x7f7f7f);
        Files.write(own.resolve(TEXTURE), texture);
        Files.write(own.resolve(MODEL), glb(POINTS_ALONG_A_SIDE, 8 + model / 8f, texture, model % 4 == 0));
    }

    private static byte[] png(int side, IntBinaryOperator rgb) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < side * side; i++) {
            image.setRGB(i % side, i / side, 0xff000000 | rgb.applyAsInt(i % side, i / side));
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }

    /** A globe, as interleaved positions, normals and texture coordinates, then its indices, then its texture. */
    private static byte[] glb(int side, float radius, byte[] texture, boolean holdsTexture) {
        int vertices = side * side;
        int indices = 6 * (side - 1) * (side - 1);
        int meshBytes = 32 * vertices + 4 * indices;
        int binaryBytes = meshBytes + (holdsTexture ? (texture.length + 3) / 4 * 4 : 0);
        String text = """
                {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                 "meshes": [{"primitives": [
                   {"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}]}],
                 "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
                 "textures": [{"source": 0}], "images": [IMAGE], "buffers": [{"byteLength": BINARY}],
                 "bufferViews": [{"buffer": 0, "byteLength": VERTEX_BYTES, "byteStride": 32},
                   {"buffer": 0, "byteOffset": VERTEX_BYTES, "byteLength": INDEX_BYTES} TEXTURE_VIEW],
                 "accessors": [
                   {"bufferView": 0, "componentType": 5126, "count": VERTICES, "type": "VEC3",
                    "min": [-RADIUS, -RADIUS, -RADIUS], "max": [RADIUS, RADIUS, RADIUS]},
                   {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": VERTICES, "type": "VEC3"},
                   {"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": VERTICES, "type": "VEC2"},
                   {"bufferView": 1, "componentType": 5125, "count": INDICES, "type": "SCALAR"}]}
                """.replace(
                        "IMAGE",
                        holdsTexture
                                ? "{\"bufferView\": 2, \"mimeType\": \"image/png\"}"
                                : "{\"uri\": \"" + TEXTURE + "\"}")
                .replace(
                        "TEXTURE_VIEW",
                        holdsTexture
                                ? ", {\"buffer\": 0, \"byteOffset\": " + meshBytes + ", \"byteLength\": "
                                        + texture.length + "}"
                                : "")
                .replace("BINARY", Integer.toString(binaryBytes))
                .replace("VERTEX_BYTES", Integer.toString(32 * vertices))
                .replace("INDEX_BYTES", Integer.toString(4 * indices))
                .replace("VERTICES", Integer.toString(vertices))
                .replace("INDICES", Integer.toString(indices))
                .replace("RADIUS", Float.toString(radius));
        byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(UTF_8);
        ByteBuffer file = ByteBuffer.allocate(28 + json.length + binaryBytes).order(ByteOrder.LITTLE_ENDIAN);
        file.put("glTF".getBytes(UTF_8)).putInt(2).putInt(file.capacity());
        file.putInt(json.length).put("JSON".getBytes(UTF_8)).put(json);
        file.putInt(binaryBytes).put("BIN\0".getBytes(UTF_8));
        putGlobe(file, side, radius);
        return (holdsTexture ? file.put(texture) : file).array();
    }

    private static void putGlobe(ByteBuffer out, int side, float radius) {
        for (int i = 0; i < side * side; i++) {
            int row = i / side;
            float u = (i % side) / (side - 1f);
            float v = row / (side - 1f);
            float x = (float) (Math.sin(Math.PI * v) * Math.cos(2 * Math.PI * u));
            float y = (float) Math.cos(Math.PI * v);
            float z = (float) (Math.sin(Math.PI * v) * Math.sin(2 * Math.PI * u));
            for (float number : new float[] {radius * x, radius * y, radius * z, x, y, z, u, v}) {
                out.putFloat(number);
            }
        }
        for (int i = 0; i < side * (side - 1); i++) {
            if (i % side < side - 1) {
                IntStream.of(i, i + 1, i + side, i + 1, i + side + 1, i + side).forEach(out::putInt);
            }
        }
    }
}
