package dev.vicinity.internal.gltf;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Locale;

/**
 * Makes small glTF and GLB files. JSON is given loosely, as in {@code add("nodes", "{name: 'a', mesh: %d}", mesh)}, and
 * each method that adds something returns its index. With no scene, every node that has no parent is shown.
 */
public final class GltfBuilder {
    public static final int BYTE = 5120;
    public static final int UNSIGNED_BYTE = 5121;
    public static final int SHORT = 5122;
    public static final int UNSIGNED_SHORT = 5123;
    public static final int UNSIGNED_INT = 5125;
    public static final int FLOAT = 5126;

    private final JsonObject document = parse("{asset: {version: '2.0'}}").getAsJsonObject();
    private final ByteArrayOutputStream binary = new ByteArrayOutputStream();

    @SuppressWarnings("AnnotateFormatMethod")
    private static JsonElement parse(String json, Object... values) {
        return JsonParser.parseString(values.length == 0 ? json : String.format(Locale.ROOT, json, values));
    }

    /** Adds to a top-level array, such as "nodes" or "materials". */
    public int add(String array, String json, Object... values) {
        if (!document.has(array)) {
            document.add(array, new JsonArray());
        }
        document.getAsJsonArray(array).add(parse(json, values));
        return document.getAsJsonArray(array).size() - 1;
    }

    /** Sets a member by its path, such as "accessors.0.count". */
    public GltfBuilder set(String path, String json, Object... values) {
        String[] steps = path.split("\\.", -1);
        JsonElement at = document;
        for (int i = 0; i < steps.length - 1; i++) {
            at = at instanceof JsonArray array
                    ? array.get(Integer.parseInt(steps[i]))
                    : at.getAsJsonObject().get(steps[i]);
        }
        at.getAsJsonObject().add(steps[steps.length - 1], parse(json, values));
        return this;
    }

    public int view(byte[] bytes) {
        int view = add("bufferViews", "{buffer: 0, byteOffset: %d, byteLength: %d}", binary.size(), bytes.length);
        binary.writeBytes(bytes);
        binary.writeBytes(new byte[-bytes.length & 3]);
        return view;
    }

    /** An accessor of a type such as "VEC3". */
    public int floats(String type, double... values) {
        return accessor(FLOAT, type, values);
    }

    public int normalized(int componentType, String type, double... values) {
        int accessor = accessor(componentType, type, values);
        set("accessors." + accessor + ".normalized", "true");
        return accessor;
    }

    public int accessor(int componentType, String type, double... values) {
        int components = type.equals("SCALAR") ? 1 : type.equals("MAT4") ? 16 : type.charAt(3) - '0';
        return add(
                "accessors",
                "{bufferView: %d, componentType: %d, type: %s, count: %d}",
                view(bytes(componentType, values)),
                componentType,
                type,
                values.length / components);
    }

    public static byte[] bytes(int componentType, double... values) {
        int size = componentType >= UNSIGNED_INT ? 4 : componentType >= SHORT ? 2 : 1;
        ByteBuffer bytes = ByteBuffer.allocate(size * values.length).order(ByteOrder.LITTLE_ENDIAN);
        for (double value : values) {
            switch (componentType) {
                case FLOAT -> bytes.putFloat((float) value);
                case UNSIGNED_INT -> bytes.putInt((int) (long) value);
                case SHORT, UNSIGNED_SHORT -> bytes.putShort((short) (int) value);
                default -> bytes.put((byte) (int) value);
            }
        }
        return bytes.array();
    }

    /** A mesh of one primitive. */
    public int mesh(String primitive, Object... values) {
        return add("meshes", "{primitives: [" + primitive + "]}", values);
    }

    /** A mesh with the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0), and nothing else. */
    public int triangle() {
        return mesh("{attributes: {POSITION: %d}}", floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0));
    }

    /** A mesh 1 wide around the origin that faces +Z, with a whole texture upright on it. -1 is no material. */
    public int square(int material) {
        return mesh(
                "{attributes: {POSITION: %d, NORMAL: %d, TEXCOORD_0: %d}, indices: %d%s}",
                floats("VEC3", -.5, -.5, 0, .5, -.5, 0, .5, .5, 0, -.5, .5, 0),
                floats("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
                floats("VEC2", 0, 1, 1, 1, 1, 0, 0, 0),
                accessor(UNSIGNED_SHORT, "SCALAR", 0, 1, 2, 0, 2, 3),
                material < 0 ? "" : ", material: " + material);
    }

    /** A mesh 1 wide around the origin, with flat normals. -1 is no material. */
    public int cube(int material) {
        double[] corners = new double[24];
        for (int i = 0; i < corners.length; i++) {
            corners[i] = (((i / 3) >> (i % 3)) & 1) - .5;
        }
        double[] faces = {
            0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5
        };
        return mesh(
                "{attributes: {POSITION: %d}, indices: %d%s}",
                floats("VEC3", corners),
                accessor(UNSIGNED_BYTE, "SCALAR", faces),
                material < 0 ? "" : ", material: " + material);
    }

    /** A texture whose PNG lies in the file. */
    public int texture(byte[] png) {
        return add("textures", "{source: %d}", add("images", "{bufferView: %d, mimeType: 'image/png'}", view(png)));
    }

    /** The bytes of the first buffer. */
    public byte[] binary() {
        return binary.toByteArray();
    }

    /** The JSON, with its first buffer at a URI, or in the GLB if that is null. Buffers that were added follow it. */
    public String json(String uri) {
        JsonObject whole = document.deepCopy();
        if (binary.size() > 0) {
            JsonArray buffers = parse("[{byteLength: %d}]", binary.size()).getAsJsonArray();
            if (uri != null) {
                buffers.get(0).getAsJsonObject().addProperty("uri", uri);
            }
            if (whole.has("buffers")) {
                buffers.addAll(whole.getAsJsonArray("buffers"));
            }
            whole.add("buffers", buffers);
        }
        return whole.toString();
    }

    public byte[] gltf() {
        return json("data:application/octet-stream;base64,"
                        + Base64.getEncoder().encodeToString(binary()))
                .getBytes(UTF_8);
    }

    public byte[] glb() {
        return glb(json(null), binary());
    }

    public static byte[] glb(String text, byte[] binary) {
        byte[] json = (text + " ".repeat(-text.getBytes(UTF_8).length & 3)).getBytes(UTF_8);
        ByteBuffer file = ByteBuffer.allocate(28 + json.length + binary.length).order(ByteOrder.LITTLE_ENDIAN);
        file.put("glTF".getBytes(UTF_8)).putInt(2).putInt(file.capacity());
        file.putInt(json.length).put("JSON".getBytes(UTF_8)).put(json);
        file.putInt(binary.length).put("BIN\0".getBytes(UTF_8)).put(binary);
        return file.array();
    }

    /** Writes one file, in the form that its extension names. */
    public void write(Path file) {
        try {
            Files.write(file, file.toString().toLowerCase(Locale.ROOT).endsWith(".glb") ? glb() : gltf());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
