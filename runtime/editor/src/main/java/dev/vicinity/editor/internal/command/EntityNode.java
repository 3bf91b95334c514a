package dev.vicinity.editor.internal.command;

import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.info.ModelBounds;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One entity of a group that is being looked at or changed. */
public final class EntityNode {
    /** Places are kept to a tenth of a millimetre, so that the files stay readable. */
    private static final double STEPS_IN_A_METRE = 10_000;

    public final long id;
    final List<EntityNode> children = new ArrayList<>(0);

    /** Without its children. */
    EntityRecord own;

    @Nullable
    EntityNode parent;

    /** Only a root's counts. */
    String layer;

    private final Surroundings level;

    /** {@code ids} gives those of the record's entities, each parent before its children. */
    EntityNode(EntityRecord record, Iterator<Long> ids, String layer, Surroundings level) {
        this.id = ids.next();
        this.own = record.children().isEmpty() ? record : record.withChildren(List.of());
        this.layer = layer;
        this.level = level;
        record.children().forEach(child -> adopt(new EntityNode(child, ids, layer, level)));
    }

    public static EntityNode of(Group group, Surroundings level) {
        return new EntityNode(group.record(), group.ids().iterator(), group.layer(), level);
    }

    /** Without its children. */
    public EntityRecord own() {
        return own;
    }

    public @Nullable EntityNode parent() {
        return parent;
    }

    public List<EntityNode> children() {
        return Collections.unmodifiableList(children);
    }

    public EntityNode root() {
        return parent == null ? this : parent.root();
    }

    public String layer() {
        return root().layer;
    }

    public String describe() {
        return Group.describe(own);
    }

    /** It and its descendants, each parent before its children. */
    public List<EntityNode> tree() {
        List<EntityNode> all = new ArrayList<>();
        addTo(all);
        return all;
    }

    public EntityRecord record() {
        return children.isEmpty()
                ? own
                : own.withChildren(children.stream().map(EntityNode::record).toList());
    }

    List<Long> ids() {
        return tree().stream().map(node -> node.id).toList();
    }

    /** Where it stands, on the ground if it is measured from that and there is any. */
    public Transform world() {
        Transform local = own.transform();
        Transform above = parent == null ? null : parent.world();
        Transform world = above == null ? local : local.under(above);
        if (!Records.isOnGround(own)) {
            return world;
        }
        Transform foot = above == null
                ? local
                : local.withPosition(local.x(), 0, local.z()).under(above);
        double ground = level.groundAt(foot.x(), foot.z());
        return Double.isNaN(ground) ? world : world.withPosition(foot.x(), ground + local.y(), foot.z());
    }

    /** A part that is as good as unchanged keeps its very numbers. */
    void setWorld(Transform world) {
        Transform before = own.transform();
        Transform local = parent == null ? world : world.relativeTo(parent.world());
        double ground = Records.isOnGround(own) ? level.groundAt(world.x(), world.z()) : Double.NaN;
        Vector3d foot = parent == null || Double.isNaN(ground) ? local.position() : inPlane(local, parent.world());
        double x = tidy(foot.x, before.x());
        double z = tidy(foot.z, before.z());
        double y = Double.isNaN(ground) ? local.y() : world.y() - ground;
        boolean isTurned = Math.abs(local.rotation().dot(before.rotation())) < 1 - 1e-14;
        own = own.placed((isTurned ? before.withRotation(local.rotation()) : before)
                .withPosition(x, tidy(y, before.y()), z)
                .withScale(
                        tidy(local.sx(), before.sx()), tidy(local.sy(), before.sy()), tidy(local.sz(), before.sz())));
    }

    /** It stays where it is. */
    void setOnGround(boolean onGround) {
        Transform world = world();
        own = Records.withOnGround(own, onGround);
        setWorld(world);
    }

    /** The box around its models and its descendants', in its own space. With no model it is a small cube. */
    public ModelBounds bounds() {
        Vector3d min = new Vector3d(Double.POSITIVE_INFINITY);
        Vector3d max = new Vector3d(Double.NEGATIVE_INFINITY);
        enclose(Transform.IDENTITY, min, max);
        return min.isFinite()
                ? new ModelBounds(min, max)
                : new ModelBounds(new Vector3d(-0.25, 0, -0.25), new Vector3d(0.25, 0.5, 0.25));
    }

    /** The corners of a box that is placed so. The bits of a corner's number choose its x, y and z. */
    public static List<Vector3d> corners(ModelBounds box, Transform place) {
        List<Vector3d> corners = new ArrayList<>(8);
        for (int i = 0; i < 8; i++) {
            Vector3d corner = new Vector3d(
                    ((i & 1) == 0 ? box.min() : box.max()).x(),
                    ((i & 2) == 0 ? box.min() : box.max()).y(),
                    ((i & 4) == 0 ? box.min() : box.max()).z());
            corners.add(place.rotation().transform(corner.mul(place.scale())).add(place.position()));
        }
        return corners;
    }

    /** How far above the ground its origin is when it stands on that. One that is modelled to stand on its origin does so. */
    public double footing(Transform world) {
        ModelBounds box = bounds();
        boolean standsOnItsOrigin =
                -box.min().y() < 0.3 * (box.max().y() - box.min().y())
                        && box.min().y() <= 0;
        return standsOnItsOrigin
                ? 0
                : world.y()
                        - corners(box, world).stream()
                                .mapToDouble(Vector3d::y)
                                .min()
                                .orElseThrow();
    }

    void adopt(EntityNode child) {
        child.detach();
        child.parent = this;
        children.add(child);
    }

    void detach() {
        if (parent != null) {
            layer = layer();
            parent.children.remove(this);
            parent = null;
        }
    }

    boolean isWithin(Predicate<EntityNode> test) {
        return test.test(this) || (parent != null && parent.isWithin(test));
    }

    private void addTo(List<EntityNode> all) {
        all.add(this);
        children.forEach(child -> child.addTo(all));
    }

    private void enclose(Transform place, Vector3d min, Vector3d max) {
        if (own.components().get("Model") instanceof Table fields && fields.get("model") instanceof String model) {
            for (Vector3d corner : corners(level.boundsOf(model), place)) {
                min.min(corner);
                max.max(corner);
            }
        }
        children.forEach(child -> child.enclose(child.own.transform().under(place), min, max));
    }

    /** The point of a parent's plane y = 0 that is straight above or below a place in its space, unless that plane is upright. */
    private static Vector3d inPlane(Transform local, Transform parent) {
        Vector3d up = parent.rotation().transformInverse(new Vector3d(0, 1, 0)).div(parent.scale());
        return Math.abs(up.y) > 1e-3 * up.length() ? local.position().fma(-local.y() / up.y, up) : local.position();
    }

    private static double tidy(double value, double before) {
        double rounded = Math.rint(value * STEPS_IN_A_METRE) / STEPS_IN_A_METRE + 0.0;
        return Math.abs(value - before) < 0.5 / STEPS_IN_A_METRE ? before : rounded;
    }
}
