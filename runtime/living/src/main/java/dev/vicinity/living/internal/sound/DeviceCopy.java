package dev.vicinity.living.internal.sound;

import com.jme3.audio.AudioBuffer;
import com.jme3.audio.AudioRenderer;
import com.jme3.util.NativeObject;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The renderer's copy of a clip, which is deleted with its last voice. jME would delete it again once it is collected, when
 * its number may be another's, and its queue for early deletion is not safe across threads. So jME is given a clone that does nothing.
 */
final class DeviceCopy extends AudioBuffer {
    /** jME's own keys are all positive. */
    private static final AtomicLong KEYS = new AtomicLong();

    int voices;

    private final long key;

    DeviceCopy(Clip clip) {
        key = KEYS.decrementAndGet();
        setupFormat(clip.channels, Short.SIZE, clip.rate);
        updateData(clip.data.duplicate());
    }

    private DeviceCopy(int id, long key) {
        super(id);
        this.key = key;
    }

    void deleteFrom(AudioRenderer renderer) {
        renderer.deleteAudioData(new DeviceCopy(id, key));
    }

    @Override
    public long getUniqueId() {
        return key;
    }

    @Override
    public NativeObject createDestructableClone() {
        return new DeviceCopy(id, key);
    }

    @Override
    public void deleteObject(Object renderer) {
        resetObject();
    }

    @Override
    protected void deleteNativeBuffers() {
        // The samples are the art cache's.
    }
}
