package dev.vicinity.internal.render;

import com.jme3.bounding.BoundingBox;
import com.jme3.bounding.BoundingSphere;
import com.jme3.bounding.BoundingVolume;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.NodePlace;
import dev.vicinity.internal.asset.geometry.PlacedGeometry;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowView;
import dev.vicinity.internal.entity.Rows;
import java.util.function.BiConsumer;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.joml.Matrix4x3dc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Tells what each entity is drawn with: a shared look as an instance, or spatials of its own. */
public final class Shown {
    /** jME's bounds are those of a skinned mesh's bind pose, and lag behind a shear. */
    private static final double SLACK = 3;

    private final Tiles tiles;
    private final Mounts mounts;

    Shown(Tiles tiles, Mounts mounts) {
        this.tiles = tiles;
        this.mounts = mounts;
    }

    /** Null for a row with no model. */
    public static @Nullable Look lookOf(Rows rows, int row) {
        for (RowView view : rows.views()) {
            if (view instanceof RowModels models) {
                return models.lookOf(row);
            }
        }
        return null;
    }

    /** Null for an entity with no model. */
    public static @Nullable Look lookOf(LiveEntity entity) {
        return entity.visual instanceof Visual visual ? visual.look() : null;
    }

    /** Null unless it is an instance. */
    public static @Nullable Look instancedLookOf(LiveEntity entity) {
        return entity.visual instanceof Instance || entity.visual instanceof RowVisual ? lookOf(entity) : null;
    }

    /** Visits the drawn entities that have spatials, each with a distance from it within which those lie. */
    public void visitSpatials(ObjDoubleConsumer<LiveEntity> visitor) {
        tiles.copies.forEach(copy -> visitor.accept(copy.entity, reachOf(copy.node())));
        tiles.unseen.forEach(copy -> visitor.accept(copy.entity, reachOfUnseen(copy)));
        tiles.merged.forEach(merged -> visitor.accept(merged.entity, reachOf(merged.built.spatial())));
        mounts.forEach(mount -> {
            if (mount.entity.isDrawn() && !mount.wasTaken()) {
                visitor.accept(mount.entity, Math.max(reachOf(mount.spatial), reachOf(mount.carrier)));
            }
        });
    }

    /** Visits the geometries of such an entity, each with what takes its place into the world. */
    public void visitGeometries(LiveEntity entity, BiConsumer<PlacedGeometry, Matrix4x3dc> visitor) {
        Matrix4x3dc inWorld = entity.worldMatrix();
        if (entity.visual instanceof Copy copy) {
            copy.geometries().forEach(each -> visitor.accept(each, inWorld));
        } else if (entity.visual instanceof Merged merged) {
            visitAtItsEntity(merged.built.spatial(), inWorld, visitor);
        } else if (entity.visual instanceof Mount mount) {
            if (mount.isCaptured()) {
                visitAtItsEntity(mount.spatial, inWorld, visitor);
            }
            Look look = mount.look();
            for (Spatial child : mount.carrier.getChildren()) {
                if (mounts.ownerOf(child) == null && mount.carrier.getCullHint() != Spatial.CullHint.Always) {
                    PlacedGeometry.of(child, look != null && look.multipliesMatrices() && mount.multiplies(child))
                            .forEach(each -> visitor.accept(each, inWorld));
                }
            }
        }
    }

    /** Only a merged proxy can be of a level above 0. */
    public void visitProxies(ObjIntConsumer<Geometry> visitor) {
        tiles.merged.forEach(merged -> visitIfProxy(merged.entity, merged.built.spatial(), visitor));
        tiles.copies.forEach(copy -> visitIfProxy(copy.entity, copy.node(), visitor));
        mounts.forEach(mount -> visitIfProxy(mount.entity, mount.figure(), visitor));
        tiles.batches()
                .filter(InstanceBatch::drawsOnlyProxies)
                .forEach(batch -> batch.visitParts(part -> visitor.accept(part, 0)));
    }

    /** The entity that a spatial is, or is a part of. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable LiveEntity ownerOf(Spatial spatial) {
        for (Spatial each = spatial; each != null; each = each.getParent()) {
            LiveEntity owner = mounts.ownerOf(each);
            if (owner != null) {
                return owner;
            }
        }
        Predicate<Spatial> holds = top -> top == spatial || (top instanceof Node node && spatial.hasAncestor(node));
        return Stream.concat(
                        tiles.copies.stream()
                                .filter(copy -> holds.test(copy.node()))
                                .map(copy -> copy.entity),
                        tiles.merged.stream()
                                .filter(merged -> holds.test(merged.built.spatial()))
                                .map(merged -> merged.entity))
                .findAny()
                .orElse(null);
    }

    /** For a spatial whose own transform is its entity's place in floats, which the exact place replaces. */
    private static void visitAtItsEntity(
            Spatial top, Matrix4x3dc inWorld, BiConsumer<PlacedGeometry, Matrix4x3dc> visitor) {
        Matrix4x3d outer = new Matrix4x3d(inWorld)
                .mul(NodePlace.ROOT.child(top, true).placement().matrix().invert());
        PlacedGeometry.of(top).forEach(each -> visitor.accept(each, outer));
    }

    private static void visitIfProxy(LiveEntity entity, @Nullable Spatial model, ObjIntConsumer<Geometry> visitor) {
        LiveEntity.Owner owner = entity.owner;
        if (model != null && owner != null && owner.isProxy() && entity.isDrawn()) {
            model.depthFirstTraversal(each -> {
                if (each instanceof Geometry geometry) {
                    visitor.accept(geometry, owner.proxyLevel());
                }
            });
        }
    }

    private static double reachOfUnseen(Copy copy) {
        double radius = copy.look().radius();
        if (copy.isMade()) {
            copy.node().updateGeometricState();
            radius = Math.max(radius, reachOf(copy.node()) / SLACK);
        }
        return SLACK
                * radius
                * copy.entity.worldMatrix().getScale(new Vector3d()).length();
    }

    private static double reachOf(Spatial spatial) {
        BoundingVolume bound = spatial.getWorldBound();
        if (bound == null) {
            return 0;
        }
        double radius = bound instanceof BoundingBox box
                ? Vector3d.length(box.getXExtent(), box.getYExtent(), box.getZExtent())
                : ((BoundingSphere) bound).getRadius();
        Vector3f at = spatial.getWorldTranslation();
        return SLACK * (radius + bound.getCenter().distance(at)) + 4 * Math.ulp(at.length());
    }
}
