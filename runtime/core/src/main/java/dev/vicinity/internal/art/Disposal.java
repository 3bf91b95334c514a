package dev.vicinity.internal.art;

import com.jme3.util.NativeObject;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Frees the memory of art that has been dropped, each kind on the thread that suits it. */
final class Disposal {
    private final Executor background;
    private final Queue<OwnedMemory> toFree = new ConcurrentLinkedQueue<>();
    private final Queue<NativeObject> onTheCard = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean freeingIsDue = new AtomicBoolean();

    Disposal(Executor background) {
        this.background = background;
    }

    /** Empties its meshes and images at once. Large buffers are best freed {@code later}, as one can take a millisecond. */
    void add(OwnedMemory memory, boolean later) {
        onTheCard.addAll(memory.detach());
        if (!later) {
            memory.freeAllocations();
            return;
        }
        toFree.add(memory);
        if (!freeingIsDue.getAndSet(true)) {
            background.execute(() -> {
                freeingIsDue.set(false);
                freeAll();
            });
        }
    }

    boolean isPending() {
        return !toFree.isEmpty();
    }

    /** Under a lock, so that a thread that needs the room waits for one that is still making it. */
    synchronized void freeAll() {
        for (OwnedMemory memory = toFree.poll(); memory != null; memory = toFree.poll()) {
            memory.freeAllocations();
        }
    }

    /** On the frame thread. */
    void deleteFromTheCard() {
        for (NativeObject object = onTheCard.poll(); object != null; object = onTheCard.poll()) {
            NativeMemory.dispose(object);
        }
    }
}
