package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.asset.Serialised;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.captured.ModelEdits;
import dev.vicinity.internal.captured.Places;
import dev.vicinity.internal.captured.StoredProgress;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StorageException;
import dev.vicinity.record.Transform;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Stores the spatials of mounts with their entities, and has their bodies, sounds and lights come, move and go with them. */
final class KeptSpatials implements SharedStore {
    /** A spatial that could not be stored is tried again after so many steps. */
    private static final int STEPS_TO_RETRY = 60;

    private final World world;
    private final Serialised serialised;

    private final SceneOrigin origin;
    private final StoredProgress progress = new StoredProgress();
    private final Callbacks callbacks;

    private final Set<Mount> unstorable = new LinkedHashSet<>();
    private final Set<Mount> resuming = new LinkedHashSet<>();
    private int stepsWaited;

    KeptSpatials(World world, Serialised serialised, SceneOrigin origin, Callbacks callbacks) {
        this.world = world;
        this.serialised = serialised;

        this.origin = origin;
        this.callbacks = callbacks;

        origin.onJump(() -> serialised.parts.originMovedTo(origin.at()));
    }

    void placed(Mount mount, com.jme3.math.@Nullable Transform before) {
        Vector3dc from = mount.sceneOrigin();
        if (!mount.isInItsPlace()) {
            return;
        }
        boolean jumped = mount.wasPlacedBefore && !from.equals(mount.drawnFrom);
        boolean isActive = mount.entity.isActive();
        Kept kept = jumped || !isActive ? keptWithAdditions(mount) : mount.kept;
        if (kept != null && !isActive) {
            kept.setActive(false, callbacks);
        }
        if (kept != null && !kept.isStanding()) {
            arrive(mount, kept);
        } else if (kept != null && jumped) {
            kept.jumped(mount.drawnFrom, from, callbacks);
            if (before != null && origin.wraps()) {
                followMoveOverASeam(mount, kept, before.getTranslation());
            }
        } else if (kept != null && before != null && !Places.areAlike(before, mount.spatial.getWorldTransform())) {
            kept.moved(mount.spatial.getWorldTranslation().subtract(before.getTranslation()), callbacks);
        }
        if (kept != null && isActive) {
            kept.setActive(true, callbacks);
        }
        if (kept != null && kept.waits()) {
            resuming.add(mount);
        }
        mount.drawnFrom.set(from);
        mount.wasPlacedBefore = true;
    }

    void leave(Mount mount) {
        unstorable.remove(mount);
        resuming.remove(mount);
        Kept kept = keptWithAdditions(mount);
        if (kept != null) {
            kept.leave(mount.wasTaken() && mount.spatial.getParent() != null, callbacks);
        }
    }

    /** {@code pull} takes the spatial's place for the entity's. */
    void store(Mount mount, Runnable pull) {
        Kept kept = keptWithAdditions(mount);
        if (kept != null && mount.isInItsPlace()) {
            kept.prepareToStore(callbacks);
        }
        pull.run();
        if (kept != null) {
            tryToWrite(mount, kept);
            if (kept.isStanding() && mount.failure == null) {
                kept.noteProgress(progress, () -> progressName(mount), callbacks);
            }
        }
    }

    void endStep() {
        if (!resuming.isEmpty()) {
            resuming.removeIf(mount -> !requireNonNull(mount.kept).resume(callbacks));
        }
        if (!unstorable.isEmpty() && ++stepsWaited % STEPS_TO_RETRY == 1) {
            List.copyOf(unstorable).forEach(mount -> tryToWrite(mount, requireNonNull(mount.kept)));
        }
    }

    @Override
    public void offer(Map<String, Blob> parts) {
        serialised.parts.offer(progress.othersOf(parts));
    }

    @Override
    public void open(Map<String, Blob> ofWorld) {
        serialised.parts.open(ofWorld);
        progress.restore(Map.of());
    }

    @Override
    public void restore(Map<String, Blob> ofSave) {
        serialised.parts.restore(progress.othersOf(ofSave));
        progress.restore(ofSave);
    }

    @Override
    public SharedBytes forFile(FileKind kind) {
        for (Mount mount : unstorable) {
            if (mount.failure != null && (mount.entity.owner != null || kind == FileKind.SAVE)) {
                throw new NotWritten("nothing was written: " + mount.failure.getMessage(), mount.failure);
            }
        }
        SharedBytes parts = serialised.parts.snapshot(kind == FileKind.SAVE, serialised.classesOfTheGame());
        return kind == FileKind.SAVE ? progress.addedTo(parts) : parts;
    }

    /** No {@code StoreException}, which a bake takes for the worker's wrapping of its cause. */
    private static final class NotWritten extends StorageException {
        NotWritten(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private void tryToWrite(Mount mount, Kept kept) {
        boolean failedBefore = mount.failure != null;
        InputException failure = write(mount, kept);
        mount.failure = failure;
        if (failure != null && unstorable.add(mount)) {
            world.errors.report(failure.getMessage() + ". Its group stays standing", failure);
        } else if (failure == null) {
            unstorable.remove(mount);
        }
        if (failedBefore != (failure != null)) {
            world.storableChanged(mount.entity);
        }
    }

    /** Returns why it could not, or null. */
    private @Nullable InputException write(Mount mount, Kept kept) {
        String type = typeOf(mount);
        try {
            if (!mount.isCaptured() && !hasAdditions(mount)) {
                kept.forgetStored();
                world.components.put(mount.entity, type, null);
            } else {
                Blob data = serialised.write(kept);
                if (kept.accept(data)) {
                    world.components.put(mount.entity, type, Serialised.fields(data, mount.drawnFrom));
                }
            }
        } catch (InputException e) {
            return e;
        }
        return null;
    }

    private void arrive(Mount mount, Kept kept) {
        if (!mount.isCaptured()) {
            kept.exclude(mount::isForeign);
        }
        kept.arrive(mount.sceneOrigin(), progress, () -> progressName(mount), callbacks);
    }

    /** On a map that wraps, one move of an entity can change both its place and what that is measured from. */
    private void followMoveOverASeam(Mount mount, Kept kept, Vector3f before) {
        Vector3f shift = Places.between(mount.drawnFrom, mount.sceneOrigin());
        Vector3f by = mount.spatial.getWorldTranslation().subtract(before).addLocal(shift);
        if (by.length() > 4 * Math.ulp(before.length() + shift.length())) {
            kept.moved(by, callbacks);
        }
    }

    private static String typeOf(Mount mount) {
        return mount.isCaptured() ? Builtin.SPATIAL : Builtin.ADDED;
    }

    private String progressName(Mount mount) {
        Blob data = (Blob) requireNonNull(mount.entity.fields(typeOf(mount))).get("data");
        Transform at = mount.entity.worldTransform();
        return StoredProgress.nameOf(
                requireNonNull(data),
                origin.torus().wrapX(at.x()),
                at.y(),
                origin.torus().wrapZ(at.z()));
    }

    private @Nullable Kept keptWithAdditions(Mount mount) {
        if (mount.kept == null && hasAdditions(mount)) {
            Kept kept = serialised.keep(mount.carrier);
            kept.setModel(mount.edits);
            mount.kept = kept;
            arrive(mount, kept);
        }
        return mount.kept;
    }

    private static boolean hasAdditions(Mount mount) {
        Node node = mount.carrier;
        ModelEdits edits = mount.edits;
        for (int i = 0; i < node.getQuantity(); i++) {
            if (!mount.isForeign(node.getChild(i)) && (edits == null || !edits.owns(node.getChild(i)))) {
                return true;
            }
        }
        return node.getNumControls() > 0
                || node.getLocalLightList().size() > 0
                || !node.getLocalMatParamOverrides().isEmpty()
                || !node.getUserDataKeys().isEmpty()
                || node.getLocalCullHint() != Spatial.CullHint.Inherit
                || node.getLocalQueueBucket() != RenderQueue.Bucket.Inherit
                || node.getLocalShadowMode() != RenderQueue.ShadowMode.Inherit
                || (edits != null && edits.isEdited(mount::isForeign));
    }
}
