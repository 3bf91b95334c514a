package dev.vicinity.internal.asset;

import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ColorSpace;
import com.jme3.texture.image.ImageRaster;
import dev.vicinity.internal.proxy.Blend;
import dev.vicinity.internal.proxy.Triangle;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Reads a model as triangles, each in the one colour that its material, texture and vertices give it on the whole. */
public final class Surface {
    private static final List<String> MAPS = List.of("BaseColorMap", "DiffuseMap", "ColorMap");
    private static final List<String> COLOURS = List.of("BaseColor", "Diffuse", "Color");

    /** Where a triangle is sampled, as the shares of its three corners. */
    private static final double[][] SAMPLES = {{.34, .33, .33}, {.68, .16, .16}, {.16, .68, .16}, {.16, .16, .68}};

    /** Stands for a texture that cannot be read, as a compressed one cannot. */
    private static final double GREY = 0.2;

    private final Geometry geometry;
    private final Vector3d base = new Vector3d(1);
    private final @Nullable VertexBuffer colours;
    private final @Nullable VertexBuffer uvs;
    private @Nullable ImageRaster map;

    private Surface(Geometry geometry, Material material) {
        this.geometry = geometry;
        boolean usesColours = Look.VERTEX_COLOUR_SWITCHES.stream().anyMatch(name -> isOn(material, name));
        colours = usesColours ? geometry.getMesh().getBuffer(VertexBuffer.Type.Color) : null;
        uvs = geometry.getMesh().getBuffer(VertexBuffer.Type.TexCoord);
        for (String name : COLOURS) {
            if (material.getParamValue(name) instanceof ColorRGBA own
                    && (!name.equals("Diffuse") || isOn(material, "UseMaterialColors"))) {
                base.mul(own.r, own.g, own.b);
            }
        }
        for (String name : MAPS) {
            if (material.getParamValue(name) instanceof Texture texture && texture.getImage() != null) {
                read(texture.getImage());
            }
        }
    }

    /** In the space of the spatial's parent. Lines, points and what is hidden are left out. */
    public static List<Triangle> of(Spatial spatial) {
        List<Triangle> triangles = new ArrayList<>();
        for (Geometry geometry : Look.geometries(spatial)) {
            Mesh mesh = geometry.getMesh();
            if (geometry.getCullHint() != Spatial.CullHint.Always
                    && geometry.getMaterial() != null
                    && mesh.getMode().name().startsWith("Triangle")
                    && mesh.getBuffer(VertexBuffer.Type.Position) != null
                    && mesh.getBuffer(VertexBuffer.Type.Position).getData() instanceof FloatBuffer floats) {
                new Surface(geometry, geometry.getMaterial()).addTo(triangles, floats);
            }
        }
        return triangles;
    }

    private static boolean isOn(Material material, String name) {
        return material.getParamValue(name) instanceof Boolean on && on;
    }

    private void read(Image image) {
        ByteBuffer texels = image.getData(0);
        if (texels == null) {
            return;
        }
        try {
            // A raster moves its buffer's position, and the renderer may be reading that.
            map = ImageRaster.create(new Image(
                    image.getFormat(),
                    image.getWidth(),
                    image.getHeight(),
                    texels.duplicate().clear(),
                    ColorSpace.Linear));
        } catch (UnsupportedOperationException ofSuchAFormat) {
            base.mul(GREY);
        }
    }

    private void addTo(List<Triangle> triangles, FloatBuffer positions) {
        IndexBuffer indices = geometry.getMesh().getIndicesAsList();
        List<Triangle> fronts = new ArrayList<>();
        for (int i = 0; i + 2 < indices.size(); i += 3) {
            int[] vertices = {indices.get(i), indices.get(i + 1), indices.get(i + 2)};
            Vector3d a = position(positions, vertices[0]);
            Vector3d b = position(positions, vertices[1]);
            Vector3d c = position(positions, vertices[2]);
            if (Stream.of(a, b, c).allMatch(Vector3d::isFinite)) {
                fronts.add(new Triangle(a, b, c, colour(vertices)));
            }
        }
        triangles.addAll(fronts);
        if (geometry.getMaterial().getAdditionalRenderState().getFaceCullMode() == RenderState.FaceCullMode.Off) {
            triangles.addAll(backs(fronts));
        }
    }

    /** Those along an open edge, as of a leaf. Exporters call solids two-sided too, whose backs are never seen. */
    private static List<Triangle> backs(List<Triangle> fronts) {
        Set<List<Vector3dc>> edges = new HashSet<>();
        fronts.forEach(front -> edges.addAll(edges(front)));
        return fronts.stream()
                .map(front -> new Triangle(front.a(), front.c(), front.b(), front.colour()))
                .filter(back -> !edges.containsAll(edges(back)))
                .toList();
    }

    private static List<List<Vector3dc>> edges(Triangle of) {
        return List.of(List.of(of.a(), of.b()), List.of(of.b(), of.c()), List.of(of.c(), of.a()));
    }

    private Vector3d position(FloatBuffer positions, int vertex) {
        Vector3f at =
                new Vector3f(positions.get(3 * vertex), positions.get(3 * vertex + 1), positions.get(3 * vertex + 2));
        geometry.getWorldTransform().transformVector(at, at);
        return new Vector3d(at.x, at.y, at.z);
    }

    private int colour(int[] vertices) {
        Vector3d sum = new Vector3d();
        double total = 0;
        for (double[] shares : SAMPLES) {
            Vector3d sample = new Vector3d(base);
            double weight = 1;
            if (colours != null && colours.getNumComponents() >= 3) {
                sample.mul(
                        mix(colours, 0, vertices, shares),
                        mix(colours, 1, vertices, shares),
                        mix(colours, 2, vertices, shares));
            }
            if (map != null && uvs != null && uvs.getNumComponents() >= 2) {
                ColorRGBA texel = map.getPixel(
                        texel(mix(uvs, 0, vertices, shares), map.getWidth()),
                        texel(mix(uvs, 1, vertices, shares), map.getHeight()));
                sample.mul(Blend.linear(Blend.pack(texel.r, texel.g, texel.b)));
                // What is cut out of a leaf hardly counts.
                weight = texel.a + 0.01;
            }
            sum.fma(weight, sample);
            total += weight;
        }
        return Blend.packed(sum.div(total));
    }

    private static int texel(double coordinate, int texels) {
        return Math.floorMod((int) Math.floor(coordinate * texels), texels);
    }

    /** Whole numbers are taken as shares of their unsigned range. */
    private static double mix(VertexBuffer buffer, int component, int[] vertices, double[] shares) {
        double mixed = 0;
        for (int i = 0; i < vertices.length; i++) {
            int at = vertices[i] * buffer.getNumComponents() + component;
            if (buffer.getData() instanceof FloatBuffer floats) {
                mixed += shares[i] * floats.get(at);
            } else if (buffer.getData() instanceof ShortBuffer shorts) {
                mixed += shares[i] * Short.toUnsignedInt(shorts.get(at)) / 65_535;
            } else if (buffer.getData() instanceof ByteBuffer bytes) {
                mixed += shares[i] * Byte.toUnsignedInt(bytes.get(at)) / 255;
            }
        }
        return mixed;
    }
}
