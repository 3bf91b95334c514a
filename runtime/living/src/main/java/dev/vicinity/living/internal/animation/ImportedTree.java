package dev.vicinity.living.internal.animation;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Quaternion;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.gltf.MovingParts;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Plays the clips of a glTF file on the entities that were imported from it, which are matched to its nodes by name. A node's track
 * moves its entity. An entity with a skin or morphs is drawn with a stand-in that can be posed.
 */
final class ImportedTree {
    private static final Pattern PART = Pattern.compile("(?i)(.+\\.gl(?:b|tf))#(?:node)?[0-9]{1,9}");

    private static final Quaternion HALF_TURN = new Quaternion(0, 1, 0, 0);

    private record Mover(LiveEntity entity, Tracks.Moved node) {}

    /** The entities that are drawn with stand-ins. */
    final List<LiveEntity> posed = new ArrayList<>();

    final Tracks tracks;

    private final AnimationHost host;
    private final LiveEntity top;
    private final Look look;
    private final List<Mover> movers = new ArrayList<>();
    private long movedAt = -1;

    private ImportedTree(AnimationHost host, LiveEntity top, String file, Lease lease) {
        this.host = host;
        this.top = top;
        look = outline(host.assets(), file, lease);
        Spatial outline = look.copy(Colour.WHITE);
        tracks = new Tracks(outline);
        standIns(top, file, outline).forEach((entity, standIn) -> {
            host.standIn().accept(entity, standIn);
            posed.add(entity);
        });
        Map<String, Tracks.Moved> byName = new HashMap<>();
        tracks.nodes.forEach(node -> byName.putIfAbsent(((Spatial) node.target()).getName(), node));
        for (LiveEntity each : members(top)) {
            Tracks.Moved node = byName.remove(each.name());
            if (node != null && needsMoving(each, (Spatial) node.target())) {
                movers.add(new Mover(each, node));
            }
        }
        host.assets().drawing.use(look.art());
    }

    /** Null unless the entity or a descendant has a part of a glTF file as its model. */
    static @Nullable ImportedTree of(AnimationHost host, LiveEntity top) {
        String file = fileOf(top);
        if (file == null) {
            return null;
        }
        try (Lease lease = host.assets().cache.lease()) {
            return new ImportedTree(host, top, file, lease);
        }
    }

    /** Loads, on any thread, what {@link #of} will need. */
    static void preload(Assets assets, LiveEntity top, Lease lease) {
        String file = fileOf(top);
        if (file != null) {
            standIns(top, file, outline(assets, file, lease).copy(Colour.WHITE))
                    .forEach((entity, standIn) -> assets.lookToDraw(
                            requireNonNull(entity.fields(Builtin.MODEL)).with("model", standIn), lease));
        }
    }

    /** Null as for {@link #of}. */
    static @Nullable Look outlineOf(Assets assets, LiveEntity top, Lease lease) {
        String file = fileOf(top);
        return file == null ? null : outline(assets, file, lease);
    }

    /** Moves the entities. That is state, which colliders follow, so it is done in view or not. */
    void update(Playhead head) {
        if (movedAt == head.version) {
            return;
        }
        movedAt = head.version;
        for (Mover mover : movers) {
            LiveEntity entity = mover.entity();
            if (!entity.isGone()
                    && head.layers.stream()
                            .anyMatch(layer -> mover.node().byClip().containsKey(layer.clip))
                    && isMember(entity)) {
                Transform now = entity.transform();
                Spatial node = (Spatial) mover.node().target();
                var pose = tracks.sample(mover.node(), turned(JmeTransforms.toJme(now), node), head);
                Transform next = JmeTransforms.changed(now, turned(pose, node), JmeTransforms.ZERO);
                if (!next.equals(now)) {
                    host.world().setTransform(entity, next);
                }
            }
        }
    }

    void release() {
        posed.forEach(entity -> host.standIn().accept(entity, null));
        host.assets().drawing.endUse(look.art());
    }

    /** Changes a node's place into its entity's, or back: a half turn undoes itself. */
    private static com.jme3.math.Transform turned(com.jme3.math.Transform place, Spatial node) {
        if (node.getUserData(MovingParts.UNDER_TURNED) != null) {
            place.getTranslation().multLocal(-1, 1, -1);
            place.setRotation(HALF_TURN.mult(place.getRotation()));
        }
        if (node.getUserData(MovingParts.TURNED) != null) {
            place.getRotation().multLocal(HALF_TURN);
        }
        return place;
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isMember(LiveEntity entity) {
        return entity == top || entity.anyAbove(above -> above == top);
    }

    /** A stand-in follows its own joints, so the entity of a joint only moves for the sake of something else that it holds. */
    private boolean needsMoving(LiveEntity entity, Spatial node) {
        return node.getUserData(MovingParts.JOINT) == null
                || (!entity.anyInTree(posed::contains)
                        && entity.anyInTree(each -> !each.components().isEmpty()));
    }

    private static Look outline(Assets assets, String file, Lease lease) {
        return requireNonNull(assets.look(Table.of("model", file + "#" + MovingParts.OUTLINE), lease));
    }

    private static Map<LiveEntity, String> standIns(LiveEntity top, String file, Spatial outline) {
        Map<String, String> byModel = new HashMap<>();
        outline.depthFirstTraversal(node -> {
            String part = node.getUserData(MovingParts.PART);
            if (part != null) {
                String standIn = file + "#" + node.<String>getUserData(MovingParts.POSED);
                // Several nodes may share a mesh. One that the game has renamed is taken for the first of them.
                byModel.put(file + "#" + part + " " + node.getName(), standIn);
                byModel.putIfAbsent(file + "#" + part, standIn);
            }
        });
        Map<LiveEntity, String> found = new LinkedHashMap<>();
        for (LiveEntity each : members(top)) {
            String model = modelOf(each);
            String standIn = byModel.getOrDefault(model + " " + each.name(), byModel.get(model));
            if (standIn != null) {
                found.put(each, standIn);
            }
        }
        return found;
    }

    /** The tree, less the branches that have animators of their own. */
    private static List<LiveEntity> members(LiveEntity top) {
        List<LiveEntity> members = new ArrayList<>(List.of(top));
        LiveEntity each = top.next(top);
        while (each != null) {
            if (each.fields(AnimatorPresenter.TYPE) == null) {
                members.add(each);
                each = each.next(top);
            } else {
                each = each.nextSkippingChildren(top);
            }
        }
        return members;
    }

    private static @Nullable String fileOf(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            Matcher part = PART.matcher(modelOf(each));
            if (part.matches()) {
                return part.group(1);
            }
        }
        return null;
    }

    /** Empty for none. */
    static String modelOf(LiveEntity entity) {
        Table fields = entity.fields(Builtin.MODEL);
        return fields != null && fields.get("model") instanceof String name ? name : "";
    }
}
