package dev.vicinity.internal.gltf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Matrix4f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.texture.Image;
import dev.vicinity.internal.asset.RestPose;
import dev.vicinity.internal.model.ArtAccess;
import dev.vicinity.internal.model.ArtFiles;
import dev.vicinity.internal.model.ImageSource;
import dev.vicinity.internal.model.ModelFile;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Files in memory, and a load's access that counts what it gives. */
final class Project implements ArtFiles, ArtAccess {
    private static final AssetManager MANAGER = new DesktopAssetManager(true);

    final Map<String, byte[]> files = new HashMap<>();
    final List<ImageSource> images = new ArrayList<>();
    long allocated;
    long read;

    ModelFile open(String name, byte[] bytes) {
        files.put(name, bytes);
        return GltfFile.open(this, name);
    }

    ModelFile open(GltfBuilder file) {
        return open("model.glb", file.glb());
    }

    Node whole(GltfBuilder file) {
        return (Node) open(file).whole(this);
    }

    Mesh mesh(GltfBuilder file) {
        return geometries(open(file).part("0", this)).get(0).getMesh();
    }

    @Override
    public InputStream open(String name) {
        if (!files.containsKey(name)) {
            throw new AssetNotFoundException(name);
        }
        return new ByteArrayInputStream(files.get(name)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                int got = super.read(into, offset, length);
                read += Math.max(got, 0);
                return got;
            }
        };
    }

    @Override
    public ByteBuffer allocate(int bytes) {
        allocated += bytes;
        return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
    }

    @Override
    public Image image(ImageSource source) {
        images.add(source);
        return new Image(Image.Format.RGBA8, 1, 1, ByteBuffer.allocateDirect(4), source.space());
    }

    @Override
    public AssetManager manager() {
        return MANAGER;
    }

    static List<Geometry> geometries(Spatial spatial) {
        List<Geometry> found = new ArrayList<>();
        spatial.depthFirstTraversal(each -> {
            if (each instanceof Geometry geometry) {
                found.add(geometry);
            }
        });
        return found;
    }

    static float[] numbers(FloatBuffer buffer) {
        float[] numbers = new float[buffer.limit()];
        buffer.get(0, numbers);
        return numbers;
    }

    /** Every vertex, in its pose and placed by the product of its parents' matrices. */
    static float[] drawn(Spatial model) {
        FloatArrayList all = new FloatArrayList();
        for (Geometry geometry : geometries(model)) {
            Matrix4f world = new Matrix4f();
            for (Spatial each = geometry; each != null; each = each.getParent()) {
                world = each.getLocalTransform().toTransformMatrix().mult(world);
            }
            FloatBuffer positions = RestPose.positions(geometry);
            while (positions.hasRemaining()) {
                Vector3f at = world.mult(new Vector3f(positions.get(), positions.get(), positions.get()));
                all.addElements(all.size(), at.toArray(null));
            }
        }
        return all.toFloatArray();
    }

    static void assertNear(float[] actual, double... expected) {
        float[] rounded = new float[expected.length];
        for (int i = 0; i < expected.length; i++) {
            rounded[i] = (float) expected[i];
        }
        assertThat(actual).containsExactly(rounded, within(2e-3f));
    }

    static void assertNear(Mesh mesh, VertexBuffer.Type type, double... expected) {
        assertNear(numbers(mesh.getFloatBuffer(type)), expected);
    }
}
