package dev.vicinity.internal.upload;

import com.jme3.renderer.RenderManager;
import com.jme3.scene.Spatial;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queue of what is to be sent to the graphics card, and each frame's budget for that. For the frame thread. */
public final class Uploads {
    public static final long DEFAULT_BYTES = 4_000_000;

    /** A game may run several frames for each picture. After this many with none, nothing waits for the card. */
    private static final int MOST_FRAMES_UNDRAWN = 4;

    /** One part in this many of the budget is left for what drawing sends itself, such as instance buffers. */
    private static final int SPARE_SHARE = 8;

    private final List<UploadRequest> waiting = new ArrayList<>();
    private @Nullable Sender sender;
    private long limit = DEFAULT_BYTES;
    private int framesUndrawn = MOST_FRAMES_UNDRAWN;
    private long charged;

    /** 0 for none. */
    public long limit() {
        return limit;
    }

    public void setLimit(long bytes) {
        limit = bytes;
    }

    /** Whether there is a budget, and the world is being drawn. If not, jME sends each thing when it first draws it. */
    public boolean isOn() {
        return framesUndrawn < MOST_FRAMES_UNDRAWN && limit > 0;
    }

    /** Queues what has not been sent yet of some things. */
    public UploadRequest request(List<? extends Uploadable> things) {
        UploadRequest request = new UploadRequest(this, things);
        if (!request.isEmpty()) {
            waiting.add(request);
        }
        return request;
    }

    /** Counts bytes that reach the card by another way. They are taken from the next budget that is spent. */
    public void charge(long bytes) {
        charged += bytes;
    }

    public void beginFrame() {
        framesUndrawn = Math.min(framesUndrawn + 1, MOST_FRAMES_UNDRAWN);
    }

    /** Spends the frame's budget, unless another viewport has. Call it as the scene under {@code root} is drawn. */
    public void send(RenderManager renderManager, Spatial root) {
        if (framesUndrawn == 0) {
            return;
        }
        framesUndrawn = 0;
        long bytes = limit - Math.max(limit / SPARE_SHARE, Math.min(charged, limit - limit / SPARE_SHARE));
        charged = 0;
        if (waiting.isEmpty() || limit == 0) {
            return;
        }
        if (sender == null || !sender.isFor(renderManager)) {
            sender = new Sender(renderManager);
        }
        waiting.sort(UploadRequest.ORDER);
        sender.begin(bytes, root);
        while (!waiting.isEmpty() && sender.sendAll(waiting.get(0))) {
            waiting.remove(0);
        }
    }

    void forget(UploadRequest request) {
        if (!request.isEmpty() && waiting.remove(request) && sender != null) {
            sender.abandon(request);
        }
    }
}
