package dev.vicinity.internal.query;

import static java.util.Objects.requireNonNull;

import com.jme3.bounding.BoundingBox;
import com.jme3.effect.ParticleEmitter;
import com.jme3.material.RenderState.FaceCullMode;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.render.Shown;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Torus;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Finds the first drawn triangle on a way. */
final class Picker {
    /** One model that is drawn as an instance, at a place in the world. */
    interface InstanceVisitor {
        void visit(long entity, Look look, Matrix4x3d place);
    }

    /** The way is searched in parts that begin this long, in metres, and double. So what lies beyond a hit costs little. */
    private static final double FIRST_PART = 16;

    private static final int MOST_PARTS = 1024;

    /** It must not lead to its look, which is a weak key. */
    private record Part(Matrix4x3dc place, Faces faces, FaceCullMode culled) {}

    private final World world;
    private final Shown shown;
    private final SceneOrigin origin;
    private final Index models;
    private final Map<Look, List<Part>> parts = new WeakHashMap<>();

    Picker(World world, Shown shown, SceneOrigin origin) {
        this.world = world;
        this.shown = shown;
        this.origin = origin;
        this.models = new Index(
                        world, Builtin.MODEL, (look, place) -> look == null ? 0 : look.radius() * place.stretch())
                .follow(world);
    }

    void meet(Cast cast) {
        Torus torus = origin.torus();
        double length = cast.way.length();
        double longest = DoubleStream.of(torus.x(), torus.z(), Double.MAX_VALUE)
                .filter(period -> period > 0)
                .min()
                .orElseThrow();
        double done = 0;
        for (int part = 0; part < MOST_PARTS && done < length && cast.entity() == 0; part++) {
            double next = Math.min(done + Math.min(done + FIRST_PART, longest), length);
            cast.limit(done / length, next / length);
            visitInstances(cast.area(), cast::meets, (entity, look, place) -> meetInstance(cast, entity, look, place));
            if (torus.wraps()) {
                meetSpatials(cast);
            }
            done = next;
        }
        if (!torus.wraps()) {
            cast.limit(0, cast.end());
            meetSpatials(cast);
        }
    }

    /** Visits the drawn instances whose boxes pass a test, which only what meets {@code area} can. */
    void visitInstances(Box area, Predicate<Box> test, InstanceVisitor visitor) {
        models.visit(origin.torus(), area, test, new Index.Visitor() {
            @Override
            public void entity(LiveEntity entity, Vector3dc shift) {
                Look look = Shown.instancedLookOf(entity);
                if (look != null && entity.isDrawn()) {
                    visitor.visit(entity.id, look, entity.worldMatrix().translateLocal(shift));
                }
            }

            @Override
            public void row(RowSpheres among, int row, Vector3d position, Vector3dc shift) {
                Look look = Shown.lookOf(among.rows, row);
                if (look != null && isActive(among.rows, row)) {
                    visitor.visit(
                            among.rows.columns.id(row),
                            look,
                            among.placeOf(row).matrix().translateLocal(shift));
                }
            }
        });
    }

    private boolean isActive(Rows rows, int row) {
        int group = rows.columns.groupOf(row);
        int first = rows.columns.firstRow(group);
        return rows.stands(first)
                ? rows.groups(true).get(group)
                : requireNonNull(world.built(rows.columns.id(first))).isActive();
    }

    private void meetInstance(Cast cast, long entity, Look look, Matrix4x3d place) {
        for (Part part : parts.computeIfAbsent(look, Picker::partsOf)) {
            Matrix4x3d toOwn = toOwn(cast, place, part.place);
            if (toOwn.isFinite()) {
                part.faces.meet(cast, toOwn, part.culled, entity);
            }
        }
    }

    /** The game and animations change these unannounced, so nothing is kept of them. */
    private void meetSpatials(Cast cast) {
        Box area = cast.area();
        shown.visitSpatials((entity, reach) -> {
            Box box = Box.around(entity.worldTransform().position(), reach);
            for (Vector3d shift : origin.torus().shiftsOnto(box, area)) {
                if (cast.meets(box.moved(shift))) {
                    shown.visitGeometries(
                            entity,
                            (placed, outer) ->
                                    meetGeometry(cast, entity.id, placed, new Matrix4x3d(outer).translateLocal(shift)));
                }
            }
        });
    }

    private static void meetGeometry(Cast cast, long entity, PlacedGeometry placed, Matrix4x3d outer) {
        Geometry geometry = placed.geometry();
        Matrix4x3d toOwn = toOwn(cast, outer, placed.matrix());
        if (!isSolid(placed) || !toOwn.isFinite()) {
            return;
        }
        Mesh mesh = geometry.getMesh();
        if (mesh.getBound() instanceof BoundingBox bound && !mesh.isAnimated() && !mesh.hasMorphTargets()) {
            Vector3f at = bound.getCenter();
            Box box = new Box().enclose(at.x, at.y, at.z, bound.getXExtent(), bound.getYExtent(), bound.getZExtent());
            // A mesh whose bound was never updated has a point for it.
            double size = box.size().length();
            if (size > 0
                    && !cast.meets(
                            box.widen(1e-5 * size),
                            toOwn.getTranslation(new Vector3d()),
                            toOwn.transformDirection(cast.way, new Vector3d()))) {
                return;
            }
        }
        new Faces(geometry, false).meet(cast, toOwn, culledSideOf(geometry), entity);
    }

    private static List<Part> partsOf(Look look) {
        IdentityHashMap<Mesh, Faces> shared = new IdentityHashMap<>();
        return look.geometries().stream()
                .filter(Picker::isSolid)
                .map(placed -> new Part(
                        placed.matrix(),
                        shared.computeIfAbsent(placed.geometry().getMesh(), mesh -> new Faces(placed.geometry(), true)),
                        culledSideOf(placed.geometry())))
                .toList();
    }

    /** The game's own instances are met through the geometries that they stand for. */
    private static boolean isSolid(PlacedGeometry placed) {
        Geometry geometry = placed.geometry();
        return !placed.hidden()
                && geometry.getMesh() != null
                && !geometry.isIgnoreTransform()
                && !(geometry instanceof ParticleEmitter || geometry instanceof InstancedGeometry);
    }

    private static FaceCullMode culledSideOf(Geometry geometry) {
        return geometry.getMaterial() == null
                ? FaceCullMode.Back
                : geometry.getMaterial().getAdditionalRenderState().getFaceCullMode();
    }

    /** From places that are measured from the cast's start, so that no large numbers are multiplied. */
    private static Matrix4x3d toOwn(Cast cast, Matrix4x3dc outer, Matrix4x3dc inner) {
        return new Matrix4x3d(outer)
                .translateLocal(cast.from.negate(new Vector3d()))
                .mul(inner)
                .invert();
    }
}
