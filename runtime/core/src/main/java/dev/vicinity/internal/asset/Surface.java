package dev.vicinity.internal.asset;

import com.jme3.material.MatParam;
import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Matrix3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.mesh.IndexBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.asset.image.Texels;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.proxy.Sheet;
import dev.vicinity.internal.proxy.Triangles;
import dev.vicinity.internal.shading.BaseColour;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiFunction;
import org.joml.Matrix4x3dc;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector4d;
import org.jspecify.annotations.Nullable;

/** One geometry as a merged proxy reads it: its triangles, and the colour that its material, texture and vertices give. */
final class Surface implements Sheet {
    /** The copies of one model's images have no more texels together, nor any one a longer side. */
    private static final int MOST_TEXELS = 1 << 22;

    private static final int LONGEST_SIDE = 512;

    /** A card that is seen at a slant is read from a coarser mipmap: on average, as if a pixel were this many times as wide. */
    private static final double SLANT = 1.65;

    /** About the white light that a rough, physically based material reflects. It is much of the colour of dark leaves. */
    private static final double SHEEN = 0.014;

    private final Mesh mesh;
    private final FloatBuffer positions;
    private final IndexBuffer indices;
    private final Matrix4x3dc place;
    private final boolean mirrored;
    private final BaseColour base;
    private final double sheen;
    private final @Nullable VertexBuffer colours;
    private final @Nullable VertexBuffer uvs;
    private final Vector3d at = new Vector3d();
    private @Nullable Texels texels;

    /** The triangle whose density was last worked out, and that. */
    private int measured = -1;

    private double density;

    private Surface(Geometry geometry, FloatBuffer positions, Matrix4x3dc place) {
        this.mesh = geometry.getMesh();
        this.positions = positions;
        this.indices = mesh.getIndicesAsList();
        this.place = place;
        this.mirrored = place.determinant() < 0;
        this.base = BaseColour.of(overridden(geometry));
        this.sheen = base.alphaMode() != BaseColour.AlphaMode.OPAQUE
                        && geometry.getMaterial().getParam("Roughness") != null
                ? SHEEN
                : 0;
        this.colours = base.usesVertexColours() ? attribute(VertexBuffer.Type.Color, 3) : null;
        this.uvs = attribute(base.texCoords(), 2);
    }

    /** Lines, points and what is hidden are left out. {@code copies} gives a copy of an image with at most some side. */
    static Reduction reduce(List<PlacedGeometry> geometries, BiFunction<Image, Integer, Texels> copies) {
        List<Surface> surfaces = new ArrayList<>();
        for (PlacedGeometry each : geometries) {
            Geometry geometry = each.geometry();
            if (!each.hidden()
                    && geometry.getMaterial() != null
                    && geometry.getMesh().getMode().name().startsWith("Triangle")) {
                surfaces.add(new Surface(geometry, RestPose.positions(geometry), each.matrix()));
            }
        }
        copyImages(surfaces, copies);
        return Reduction.of(surfaces);
    }

    private static Material overridden(Geometry geometry) {
        Material material = geometry.getMaterial();
        for (MatParamOverride override : geometry.getWorldMatParamOverrides()) {
            MatParam own = material.getMaterialDef().getMaterialParam(override.getName());
            if (override.isEnabled() && own != null && own.getVarType() == override.getVarType()) {
                material = material.clone();
                if (override.getValue() == null) {
                    material.clearParam(override.getName());
                } else {
                    material.setParam(override.getName(), override.getVarType(), override.getValue());
                }
            }
        }
        return material;
    }

    private static void copyImages(List<Surface> surfaces, BiFunction<Image, Integer, Texels> copies) {
        IdentityHashMap<Image, List<Surface>> users = new IdentityHashMap<>();
        for (Surface surface : surfaces) {
            Texture texture = surface.base.texture();
            if (texture != null) {
                users.computeIfAbsent(texture.getImage(), unused -> new ArrayList<>())
                        .add(surface);
            }
        }
        users.forEach((image, its) -> {
            int side = Math.min(LONGEST_SIDE, Integer.highestOneBit((int) Math.sqrt(1.0 * MOST_TEXELS / users.size())));
            Texels copy = copies.apply(image, side);
            its.forEach(surface -> surface.texels = copy);
        });
    }

    @Override
    public int triangles() {
        return vertices() == 0 ? 0 : indices.size() / 3;
    }

    @Override
    public int vertices() {
        return positions.limit() / 3;
    }

    /** An index beyond the last vertex, as a game's own mesh may have, counts as that. */
    @Override
    public int vertex(int triangle, int corner) {
        int index = indices.get(3 * triangle + (mirrored && corner > 0 ? 3 - corner : corner));
        return Math.max(0, Math.min(vertices() - 1, index));
    }

    @Override
    public void corners(int triangle, double[] into) {
        for (int corner = 0; corner < 3; corner++) {
            int first = 3 * vertex(triangle, corner);
            place.transformPosition(at.set(positions.get(first), positions.get(first + 1), positions.get(first + 2)));
            into[3 * corner] = at.x;
            into[3 * corner + 1] = at.y;
            into[3 * corner + 2] = at.z;
        }
    }

    @Override
    public boolean isTwoSided() {
        return base.doubleSided();
    }

    @Override
    public boolean mayHaveGaps() {
        return base.alphaMode() != BaseColour.AlphaMode.OPAQUE;
    }

    @Override
    public void sample(int triangle, double u, double v, double blur, Vector4d into) {
        ColorRGBA factor = base.factor();
        into.set(factor.r, factor.g, factor.b, factor.a);
        if (colours != null) {
            into.mul(new Vector4d(
                    mix(colours, 0, triangle, u, v),
                    mix(colours, 1, triangle, u, v),
                    mix(colours, 2, triangle, u, v),
                    colours.getNumComponents() > 3 ? mix(colours, 3, triangle, u, v) : 1));
        }
        Texture texture = base.texture();
        if (texels != null && texture != null) {
            Vector2d uv = inTexture(triangle, u, v);
            texels.tint(into, texture, uv.x, uv.y, blur == 0 ? 0 : SLANT * blur * density(triangle, texels));
        }
        into.add(sheen, sheen, sheen, 0);
        if (mayHaveGaps() && !(into.w >= base.cutoff())) {
            into.w = 0;
        } else if (base.alphaMode() != BaseColour.AlphaMode.BLEND || into.w > 1) {
            into.w = 1;
        }
    }

    /** How many texels lie along a unit of the triangle, in the direction that has most: mipmaps are chosen by that. */
    private double density(int triangle, Texels image) {
        if (triangle != measured) {
            double[] t = new double[Triangles.NUMBERS];
            corners(triangle, t);
            Vector3d side = new Vector3d(t[3] - t[0], t[4] - t[1], t[5] - t[2]);
            double length = side.length();
            double along = side.dot(t[6] - t[0], t[7] - t[1], t[8] - t[2]) / length;
            Vector2d first = inTexture(triangle, 0, 0);
            Vector2d x = inTexture(triangle, 1, 0).sub(first).mul(image.size()).div(length);
            Vector2d y = inTexture(triangle, 0, 1).sub(first).mul(image.size()).fma(-along, x);
            y.mul(length / (2 * Triangles.area(t)));
            density = Math.max(x.length(), y.length());
            measured = triangle;
        }
        return density;
    }

    private Vector2d inTexture(int triangle, double u, double v) {
        double s = uvs == null ? 0 : mix(uvs, 0, triangle, u, v);
        double t = uvs == null ? 0 : mix(uvs, 1, triangle, u, v);
        Matrix3f m = base.transform();
        return new Vector2d(
                m.get(0, 0) * s + m.get(0, 1) * t + m.get(0, 2), m.get(1, 0) * s + m.get(1, 1) * t + m.get(1, 2));
    }

    /** Null unless it has that many numbers for every vertex. */
    private @Nullable VertexBuffer attribute(VertexBuffer.Type type, int components) {
        VertexBuffer buffer = mesh.getBuffer(type);
        return buffer != null
                        && buffer.getData() != null
                        && buffer.getNumComponents() >= components
                        && buffer.getNumElements() >= vertices()
                ? buffer
                : null;
    }

    private double mix(VertexBuffer buffer, int component, int triangle, double u, double v) {
        return (1 - u - v) * number(buffer, vertex(triangle, 0), component)
                + u * number(buffer, vertex(triangle, 1), component)
                + v * number(buffer, vertex(triangle, 2), component);
    }

    /** As a shader is given it. */
    private static double number(VertexBuffer buffer, int vertex, int component) {
        int at = vertex * buffer.getNumComponents() + component;
        boolean whole = !buffer.isNormalized();
        return switch (buffer.getFormat()) {
            case Float -> ((FloatBuffer) buffer.getData()).get(at);
            case Short -> ((ShortBuffer) buffer.getData()).get(at) / (whole ? 1 : 32_767.0);
            case UnsignedShort -> (((ShortBuffer) buffer.getData()).get(at) & 0xffff) / (whole ? 1 : 65_535.0);
            case Byte -> ((ByteBuffer) buffer.getData()).get(at) / (whole ? 1 : 127.0);
            case UnsignedByte -> (((ByteBuffer) buffer.getData()).get(at) & 0xff) / (whole ? 1 : 255.0);
            default -> 1;
        };
    }
}
