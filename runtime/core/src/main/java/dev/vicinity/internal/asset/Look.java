package dev.vicinity.internal.asset;

import com.jme3.bounding.BoundingBox;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.space.Box;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A model with its materials, ready to be drawn as instances or copied. */
public final class Look {
    /** One mesh in the model's own space, with a material that reads instance buffers. */
    public record Part(
            Mesh mesh,
            Material material,
            RenderQueue.Bucket bucket,
            RenderQueue.ShadowMode shadows,
            boolean takesTint) {}

    static final List<String> VERTEX_COLOUR_SWITCHES = List.of("UseVertexColor", "VertexColor");
    private static final List<String> COLOUR_PARAMETERS = List.of("BaseColor", "Diffuse", "Ambient", "Color");

    private final Spatial template;
    private final List<Part> parts;
    private final boolean takesTint;
    private final Box bounds;
    private final double radius;
    private final double halfWidth;

    private final LookArt art;

    /** Whether its own nodes compose as glTF's do. */
    @SuppressWarnings("UnusedVariable")
    private final boolean multipliesMatrices;

    Look(Spatial template, boolean multipliesMatrices, LookArt art) {
        this.template = template;
        this.multipliesMatrices = multipliesMatrices;
        this.art = art;
        template.updateGeometricState();
        parts = isStatic(template)
                ? geometries(template).stream()
                        .filter(each -> each.getCullHint() != Spatial.CullHint.Always)
                        .map(Look::part)
                        .toList()
                : List.of();
        takesTint = parts.stream().allMatch(Part::takesTint);
        bounds = measure(template);
        halfWidth = Math.max(
                Math.abs(bounds.centre().x) + bounds.size().x / 2, Math.abs(bounds.centre().z) + bounds.size().z / 2);
        radius = bounds.centre().length() + bounds.size().length() / 2;
    }

    public LookArt art() {
        return art;
    }

    public boolean canBeInstanced(Colour tint) {
        return !parts.isEmpty() && (takesTint || tint.equals(Colour.WHITE));
    }

    public List<Part> parts() {
        return parts;
    }

    /** Of a sphere around the origin that encloses it. */
    public double radius() {
        return radius;
    }

    /** From the origin to its furthest side. */
    public double halfWidth() {
        return halfWidth;
    }

    /** Three corners for each of its triangles, in its own space. */
    public List<Vector3f> triangles() {
        List<Vector3f> corners = new ArrayList<>();
        for (Geometry geometry : geometries(template)) {
            Mesh mesh = geometry.getMesh();
            FloatBuffer positions = mesh.getFloatBuffer(VertexBuffer.Type.Position);
            if (positions != null && mesh.getMode().name().startsWith("Triangle")) {
                com.jme3.scene.mesh.IndexBuffer indices = mesh.getIndicesAsList();
                for (int i = 0; i < indices.size(); i++) {
                    int at = 3 * indices.get(i);
                    Vector3f corner = new Vector3f(positions.get(at), positions.get(at + 1), positions.get(at + 2));
                    corners.add(geometry.getWorldTransform().transformVector(corner, corner));
                }
            }
        }
        return corners;
    }

    /** A spatial with materials of its own, so that the game may change them. */
    public Spatial copy(Colour tint) {
        Spatial copy = template.clone(true);
        if (!tint.equals(Colour.WHITE)) {
            geometries(copy).forEach(geometry -> tint(geometry.getMaterial(), linear(tint)));
        }
        return copy;
    }

    public static ColorRGBA linear(Colour colour) {
        return new ColorRGBA().setAsSrgb(colour.r(), colour.g(), colour.b(), colour.a());
    }

    /** A copy that shows its mesh's vertex colours, if it can. */
    public static Material withVertexColours(Material material) {
        Material copy = material.clone();
        VERTEX_COLOUR_SWITCHES.stream()
                .filter(name -> copy.getMaterialDef().getMaterialParam(name) != null)
                .forEach(name -> copy.setBoolean(name, true));
        return copy;
    }

    Spatial template() {
        return template;
    }

    Box bounds() {
        return bounds;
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

    private static void tint(Material material, ColorRGBA tint) {
        for (String name : COLOUR_PARAMETERS) {
            if (material.getMaterialDef().getMaterialParam(name) != null) {
                material.setColor(
                        name, material.getParamValue(name) instanceof ColorRGBA own ? own.mult(tint) : tint.clone());
            }
        }
    }

    /** The box around all of a spatial's meshes. */
    public static Box measure(Spatial template) {
        Box box = new Box();
        for (Geometry geometry : geometries(template)) {
            BoundingBox own = new BoundingBox();
            FloatBuffer positions = geometry.getMesh().getFloatBuffer(VertexBuffer.Type.Position);
            if (positions != null && positions.limit() > 0) {
                own.computeFromPoints(positions.duplicate());
                Vector3f centre = own.getCenter();
                box.enclose(
                        new Box()
                                .enclose(
                                        centre.x,
                                        centre.y,
                                        centre.z,
                                        own.getXExtent(),
                                        own.getYExtent(),
                                        own.getZExtent()),
                        JmeTransforms.fromJme(geometry.getWorldTransform()));
            }
        }
        return box.isEmpty() ? Box.unit() : box;
    }

    private static boolean isStatic(Spatial spatial) {
        if (spatial.getNumControls() > 0 || spatial.getLocalLightList().size() > 0) {
            return false;
        }
        if (spatial instanceof Node node) {
            return node.getChildren().stream().allMatch(Look::isStatic);
        }
        return spatial instanceof Geometry geometry
                && geometry.getClass() == Geometry.class
                && !geometry.getMesh().hasMorphTargets()
                && geometry.getMaterial().getMaterialDef().getMaterialParam("UseInstancing") != null;
    }

    private static Part part(Geometry geometry) {
        Mesh mesh = geometry.getMesh();
        if (!geometry.getWorldTransform().equals(com.jme3.math.Transform.IDENTITY)) {
            mesh = new Mesh();
            jme3tools.optimize.GeometryBatchFactory.mergeGeometries(List.of(geometry), mesh);
            mesh.updateBound();
        }
        Material material = geometry.getMaterial().clone();
        material.setBoolean("UseInstancing", true);
        // The tint travels in the vertex colour attribute, which is only free if the mesh has none.
        Optional<String> colours = VERTEX_COLOUR_SWITCHES.stream()
                .filter(name -> material.getMaterialDef().getMaterialParam(name) != null)
                .findFirst();
        boolean takesTint = colours.isPresent() && mesh.getBuffer(VertexBuffer.Type.Color) == null;
        if (takesTint) {
            material.setBoolean(colours.get(), true);
        }
        return new Part(mesh, material, geometry.getQueueBucket(), geometry.getLocalShadowMode(), takesTint);
    }
}
