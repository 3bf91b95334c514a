package dev.vicinity.internal.upload;

import com.jme3.material.MatParam;
import com.jme3.scene.Mesh;
import com.jme3.texture.Texture;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The uploads that one cell, proxy or tile waits for. Its owner keeps their memory until it has cancelled the request. */
public final class UploadRequest {
    /** A higher priority first, and then the nearer. */
    static final Comparator<UploadRequest> ORDER = Comparator.<UploadRequest>comparingDouble(
                    request -> -request.priority)
            .thenComparingDouble(request -> request.distance);

    private static final int STAGES = 2;

    private final Uploads uploads;
    private final Deque<Upload> due = new ArrayDeque<>();

    /** What is left to send of the first that is due. */
    final Deque<Object> pieces = new ArrayDeque<>();

    /** How many of its stages the first that is due has been through. */
    private int stage;

    private double priority;
    private double distance;

    UploadRequest(Uploads uploads, List<? extends Uploadable> things) {
        this.uploads = uploads;
        things.stream()
                .map(Uploadable::upload)
                .filter(upload -> !upload.isSent())
                .forEach(due::add);
    }

    public void rank(double newPriority, double newDistance) {
        priority = newPriority;
        distance = newDistance;
    }

    /** Whether there is no more to wait for: all has been sent, or nothing is being sent. */
    public boolean isDone() {
        return due.isEmpty() || !uploads.isOn();
    }

    public void cancel() {
        uploads.forget(this);
        due.clear();
        pieces.clear();
    }

    boolean isEmpty() {
        return due.isEmpty();
    }

    /** The texture, spatial, buffer or draw call whose turn it is, or null at the end. It stays first among the pieces. */
    @Nullable
    Object next() {
        while (!due.isEmpty()) {
            Upload first = due.getFirst();
            while (pieces.isEmpty() && stage < STAGES && !first.isSent()) {
                addStage(first, stage++);
            }
            if (!pieces.isEmpty()) {
                return pieces.getFirst();
            }
            due.removeFirst().markSent();
            stage = 0;
        }
        return null;
    }

    /** Textures come first, since trying a shader binds them. A spatial's skins then decide which buffers and shaders it has. */
    private void addStage(Upload upload, int number) {
        List<Upload.Call> calls = upload.calls();
        if (number == 0) {
            calls.forEach(this::addTextures);
            Optional.ofNullable(upload.own()).ifPresent(pieces::add);
        } else {
            calls.forEach(call -> addBuffers(call.mesh()));
            pieces.addAll(calls);
        }
    }

    private void addTextures(Upload.Call call) {
        Stream.concat(call.material().getParams().stream(), call.overrides().stream())
                .map(MatParam::getValue)
                .filter(value -> value instanceof Texture texture && texture.getImage() != null)
                .forEach(pieces::add);
    }

    private void addBuffers(Mesh mesh) {
        pieces.addAll(mesh.getBufferList());
        for (int level = 0; level < mesh.getNumLodLevels(); level++) {
            pieces.add(mesh.getLodLevel(level));
        }
    }
}
