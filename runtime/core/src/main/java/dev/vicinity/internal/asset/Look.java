package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.MorphControl;
import com.jme3.anim.SkinningControl;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.geometry.CopiedBuffers;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.asset.geometry.Parts;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.shading.Materials;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.upload.Upload;
import dev.vicinity.internal.upload.Uploadable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4x3dc;
import org.jspecify.annotations.Nullable;

/** A model with its materials, ready to be drawn as instances or copied. */
public final class Look implements Uploadable {
    /** The box that a model with no vertices counts as. */
    static final Box NOTHING = Box.unit();

    private final Spatial template;
    private final boolean multipliesMatrices;
    private final LookArt art;
    private final List<ModelLight> lights;

    /** Null if it cannot be instanced. */
    private final @Nullable Parts parts;

    private final Upload upload = new Upload(this::drawCalls);
    private final boolean takesTint;

    private final Box bounds;
    private final double radius;
    private final double halfWidth;

    /** Null until it is asked, which only a server does. */
    private @Nullable Boolean isInert;

    /** It keeps the template, and changes it. {@code measured} is its box, if another look of the model has found that. */
    Look(Spatial template, boolean multipliesMatrices, LookArt art, @Nullable Box measured) {
        this.template = template;
        this.multipliesMatrices = multipliesMatrices;
        this.art = art;
        lights = multipliesMatrices ? ModelLight.takeFrom(template) : List.of();
        geometries(template).forEach(Look::sortIfBlended);
        template.updateGeometricState();
        List<PlacedGeometry> placed = geometries();
        parts = isStatic(template) ? Parts.of(placed) : null;

        takesTint = parts != null && parts.takeTint();
        bounds = measured == null ? measure(placed) : measured;
        halfWidth = Math.max(
                Math.abs(bounds.centre().x) + bounds.size().x / 2, Math.abs(bounds.centre().z) + bounds.size().z / 2);
        radius = bounds.centre().length() + bounds.size().length() / 2;
    }

    public LookArt art() {
        return art;
    }

    /** Whether its own nodes compose as glTF's do. */
    public boolean multipliesMatrices() {
        return multipliesMatrices;
    }

    /** A tint that is seen through needs a material of its own, and sorting. */
    public boolean canBeInstanced(Colour tint) {
        return parts != null && (tint.equals(Colour.WHITE) || (takesTint && tint.a() >= 1));
    }

    /** Whether a copy gives no light, and stays as it is unless something poses it. */
    public boolean isInert() {
        if (isInert == null) {
            isInert = lights.isEmpty() && staysAsItIs(template);
        }
        return isInert;
    }

    /** For a look that can be instanced. */
    public Parts parts() {
        return requireNonNull(parts);
    }

    /** They are shared, and so are never changed. */
    public List<PlacedGeometry> geometries() {
        return PlacedGeometry.of(template, multipliesMatrices);
    }

    public List<ModelLight> lights() {
        return lights;
    }

    /** Of a sphere around the origin that encloses it. */
    public double radius() {
        return radius;
    }

    /** From the origin to its furthest side. */
    public double halfWidth() {
        return halfWidth;
    }

    /** Its triangles, in its own space as a matrix places that. */
    public Triangles triangles(Matrix4x3dc place) {
        return new Triangles(geometries(), place);
    }

    /** A spatial with materials of its own, so that the game may change them. */
    public Spatial copy(Colour tint) {
        Spatial copy = template.clone(true);
        List<Geometry> geometries = geometries(copy);
        geometries.forEach(CopiedBuffers::unshareMorphs);
        if (!tint.equals(Colour.WHITE)) {
            Tinting.tintAll(geometries, tint);
        }
        return copy;
    }

    /** For a {@link #copy} that has just been made. */
    public CopiedBuffers buffersOf(Spatial copy) {
        return new CopiedBuffers(geometries(copy), geometries(template));
    }

    /** For a {@link #copy} that has just been made. They follow its nodes. */
    public List<ModelLight> lightsOf(Spatial copy) {
        return lights.isEmpty()
                ? lights
                : lights.stream().map(light -> light.in(copy)).toList();
    }

    @Override
    public Upload upload() {
        return upload;
    }

    @Override
    public boolean isDecoded() {
        return art.isDecoded();
    }

    @Override
    public void decode(Lease lease) {
        art.decode(lease);
    }

    private List<Upload.Call> drawCalls() {
        if (parts == null) {
            // Each copy has the vertices of a skinned mesh for itself, and sends those.
            return Upload.callsOf(template).stream()
                    .filter(call -> !call.mesh().isAnimated())
                    .toList();
        }
        return Stream.concat(parts.instanced().stream(), parts.sorted().stream())
                .flatMap(layout -> layout.parts.stream())
                .map(part -> new Upload.Call(part.mesh(), part.material(), part.overrides()))
                .toList();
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

    /** The box around all of a spatial's meshes. */
    public static Box measure(Spatial spatial) {
        return measure(PlacedGeometry.of(spatial));
    }

    private static Box measure(List<PlacedGeometry> geometries) {
        Box box = UsedVertices.boundsOf(geometries);
        return box.isEmpty() ? NOTHING : box;
    }

    /** jME sorts by bucket, and a material has none to give the model that it is put on. */
    private static void sortIfBlended(Geometry geometry) {
        if (Materials.isBlended(geometry.getMaterial())
                && Parts.inherited(geometry, Spatial::getLocalQueueBucket, Bucket.Inherit) == Bucket.Inherit) {
            geometry.setQueueBucket(Bucket.Transparent);
        }
    }

    private static boolean staysAsItIs(Spatial spatial) {
        return IntStream.range(0, spatial.getNumControls())
                        .mapToObj(spatial::getControl)
                        .allMatch(control -> control instanceof AnimComposer composer
                                ? composer.getLayerNames().stream()
                                        .allMatch(layer -> composer.getCurrentAction(layer) == null)
                                : control instanceof SkinningControl || control instanceof MorphControl)
                && (spatial instanceof Geometry
                        || (spatial instanceof Node node
                                && node.getChildren().stream().allMatch(Look::staysAsItIs)));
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
                && !geometry.isIgnoreTransform()
                && !geometry.getMesh().hasMorphTargets()
                && Materials.canBeInstanced(geometry.getMaterial());
    }
}
