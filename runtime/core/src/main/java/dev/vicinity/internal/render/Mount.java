package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.captured.ModelEdits;
import dev.vicinity.internal.captured.Places;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** An entity with a scene node of its own, which the game may hold and move. */
final class Mount implements Visual, LiveEntity.Stateful {
    private record Place(com.jme3.math.Transform local, com.jme3.math.Transform world) {}

    final LiveEntity entity;

    /** What the game holds: its own captured object, or the carrier. */
    final Spatial spatial;

    /** Its place in the scene's list, or -1. */
    int slot = -1;

    /** Which of the spatials of all mounts multiply their matrices. It is set when the mount enters the scene. */
    Predicate<Spatial> multiplying = any -> true;

    /** Tells the spatials and carriers of all mounts. It is set then too. */
    Predicate<Spatial> isOfAMount = any -> false;

    /** Is told of each placing, with the world transform before it, if that is known and the spatial is stored. */
    BiConsumer<Mount, com.jme3.math.@Nullable Transform> onPlaced = (mount, before) -> {};

    /** Holds the model and the children's nodes. A captured object stands beside it, so that it is stored alone. */
    final Node carrier;

    private final com.jme3.math.Transform written = new com.jme3.math.Transform();
    private @Nullable Node holder;
    private @Nullable Tile tile;

    /** Stands between a tile and the topmost mount of a tree. */
    private @Nullable ExactNode top;

    /** The parent of the spatial while it is not drawn. */
    private @Nullable Node outside;

    private List<ModelLight> lights = List.of();
    private @Nullable Spatial model;

    /** What the spatial's translation is measured from. Null under another entity's node. */
    private @Nullable Vector3dc origin;

    /** Whether the spatial has been given its place, which it keeps up with even while it is not drawn. */
    private boolean placed;

    private @Nullable Look look;

    /** What is stored of the spatial. Null for a carrier until the game is found to have added to it. */
    @Nullable
    Kept kept;

    /** What the game has done inside the model. Null for a captured object. */
    @Nullable
    ModelEdits edits;

    /** Where the origin was when the spatial was last placed. */
    final Vector3d drawnFrom = new Vector3d();

    boolean wasPlacedBefore;

    /** Where a spatial that is stored was last placed. */
    private @Nullable Place lastPlace;

    /** Why the spatial could not be stored at the last try. */
    @Nullable
    InputException failure;

    /** {@code stored} is a captured object, or else a carrier with what the game has added to it. */
    Mount(LiveEntity entity, @Nullable Kept stored, boolean isCaptured) {
        this.entity = entity;
        this.kept = stored;
        this.carrier = !isCaptured && stored != null && stored.spatial instanceof Node node ? node : new Node();
        this.spatial = isCaptured ? requireNonNull(stored).spatial : carrier;
        carrier.setName(entity.name());
    }

    /** Whether a spatial is of another entity. */
    @SuppressWarnings("ReferenceEquality")
    boolean isForeign(Spatial inner) {
        for (Spatial each = inner; each != null && each != carrier; each = each.getParent()) {
            if (isOfAMount.test(each)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the spatial's world transform is its place in the scene. */
    boolean isInItsPlace() {
        return placed && !wasTaken();
    }

    /** What the spatial's place in the scene is measured from. */
    Vector3dc sceneOrigin() {
        return origin == null
                        && entity.parent() != null
                        && requireNonNull(entity.parent()).visual instanceof Mount above
                ? above.sceneOrigin()
                : origin();
    }

    @Override
    public boolean isUnstorable() {
        return failure != null;
    }

    boolean isCaptured() {
        return spatial != carrier;
    }

    /** What an animator poses: the model, or else the game's own object. */
    @Nullable
    Spatial figure() {
        return model == null && isCaptured() ? spatial : model;
    }

    void setModel(Visuals.Outfit outfit) {
        ModelEdits next = outfit.edits();
        if (next != null) {
            next.takeOver(carrier, edits, this::isForeign);
        } else {
            if (model != null) {
                model.removeFromParent();
            }
            if (outfit.model() != null) {
                carrier.attachChild(outfit.model());
            }
        }
        look = outfit.look();
        model = outfit.model();
        lights = outfit.lights();
        edits = next;
        if (kept != null) {
            kept.setModel(next);
        }
    }

    /** For a spatial under the carrier. What the game has put there is composed as jME does it. */
    @SuppressWarnings("ReferenceEquality")
    boolean multiplies(Spatial inner) {
        return inner == model
                || (look != null && look.multipliesMatrices() && model instanceof Node root && inner.hasAncestor(root));
    }

    /** Whether the game has taken the spatial from where it was put. */
    boolean wasTaken() {
        return holder != null && spatial.getParent() != holder;
    }

    boolean wasMoved() {
        return placed
                && !wasTaken()
                && !written.equals(spatial.getLocalTransform())
                && !(kept != null && kept.hasBodies() && Places.areAlike(written, spatial.getLocalTransform()));
    }

    /** The entity's transform with the moves that were made on the spatial. */
    Transform pulled() {
        LiveEntity parent = entity.parent();
        if (parent == null || origin == null) {
            return JmeTransforms.changed(entity.transform(), spatial.getLocalTransform(), origin());
        }
        return parent.placement()
                .localOf(JmeTransforms.changed(entity.worldTransform(), spatial.getLocalTransform(), origin()));
    }

    /** Takes the spatial's transform as seen, so that the next {@link #place} writes over it. */
    void acknowledge() {
        written.set(spatial.getLocalTransform());
    }

    @Override
    public @Nullable Look look() {
        return look;
    }

    @Override
    public void place(Tiles tiles) {
        if (!wasTaken()) {
            com.jme3.math.Transform before = kept != null && isInItsPlace() ? worldBefore() : null;
            put(tiles);
            onPlaced.accept(this, before);
            if (kept != null) {
                lastPlace = new Place(
                        spatial.getLocalTransform().clone(),
                        spatial.getWorldTransform().clone());
            }
        }
    }

    /** A parent is placed first, which has changed the world transform already. A move of the spatial itself is the game's business. */
    private com.jme3.math.Transform worldBefore() {
        return lastPlace != null && lastPlace.local().equals(spatial.getLocalTransform())
                ? lastPlace.world()
                : spatial.getWorldTransform().clone();
    }

    private void put(Tiles tiles) {
        // A move of the spatial that is yet to be pulled must outlast a move of its parent.
        boolean keepsItsPlace = wasMoved();
        LiveEntity parent = entity.parent();
        Mount above = parent != null && parent.visual instanceof Mount mount ? mount : null;
        Transform local = above == null ? entity.worldTransform() : entity.transform();
        if (!entity.isDrawn()) {
            remove(tiles);
            origin = above == null ? tiles.origin.forDrawing(local.x(), local.z(), new Vector3d()) : null;
            attachOutsideTheScene(above);
        } else if (above != null) {
            leaveTile(tiles);
            origin = null;
            attachTo(above.carrier);
        } else {
            tile = tiles.move(entity, local, tile);
            origin = tile.origin;
            if (top == null) {
                top = new ExactNode(multiplying);
            }
            tile.node.attachChild(top);
            attachTo(top);
        }
        if (entity.isDrawn()) {
            tiles.lights.place(entity, lights);
        }
        placed = true;
        if (!keepsItsPlace) {
            written.set(JmeTransforms.toJme(local, origin()));
            spatial.setLocalTransform(written);
            carrier.setLocalTransform(written);
            if (above != null) {
                correctWorldTransform();
            }
        }
    }

    /** jME multiplies scales axis by axis, which puts a turned child of a stretched parent in the wrong place. */
    private void correctWorldTransform() {
        Mount topmost = this;
        boolean stretched = false;
        for (LiveEntity up = entity.parent(); up != null && up.visual instanceof Mount mount; up = up.parent()) {
            stretched |= !Placement.isEven(up.transform());
            topmost = mount;
        }
        if (stretched) {
            com.jme3.math.Transform world = JmeTransforms.toJme(entity.worldTransform(), topmost.origin());
            spatial.getWorldTransform().set(world);
            carrier.getWorldTransform().set(world);
        }
    }

    @Override
    public void remove(Tiles tiles) {
        if (!wasTaken()) {
            spatial.removeFromParent();
        }
        if (isCaptured()) {
            carrier.removeFromParent();
        }
        holder = null;
        placed = false;
        tiles.lights.remove(entity);
        leaveTile(tiles);
    }

    /** What is not drawn still needs its world transform, and a parent from which the game can remove it. */
    private void attachOutsideTheScene(@Nullable Mount above) {
        if (outside == null) {
            outside = new Node();
        }
        outside.setLocalTransform(above == null ? com.jme3.math.Transform.IDENTITY : above.carrier.getWorldTransform());
        attachTo(outside);
    }

    private void attachTo(Node node) {
        holder = node;
        node.attachChild(spatial);
        node.attachChild(carrier);
    }

    private Vector3dc origin() {
        return origin == null ? JmeTransforms.ZERO : origin;
    }

    private void leaveTile(Tiles tiles) {
        if (tile != null) {
            requireNonNull(top).removeFromParent();
            tiles.leave(tile);
            tile = null;
        }
    }
}
