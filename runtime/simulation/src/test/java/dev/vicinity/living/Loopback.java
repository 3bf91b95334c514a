package dev.vicinity.living;

import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioRenderer;
import com.jme3.audio.Listener;
import com.jme3.audio.lwjgl.LwjglAL;
import com.jme3.audio.lwjgl.LwjglEFX;
import com.jme3.audio.openal.ALAudioRenderer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.openal.AL;
import org.lwjgl.openal.AL10;
import org.lwjgl.openal.ALC;
import org.lwjgl.openal.ALC10;
import org.lwjgl.openal.SOFTLoopback;

/** jME's real audio renderer on OpenAL Soft's loopback device, which mixes into memory, and only when it is asked. */
final class Loopback implements com.jme3.audio.openal.ALC, AutoCloseable {
    static final int RATE = 44_100;

    final Listener listener = new Listener();
    final AudioRenderer renderer = new ALAudioRenderer(new LwjglAL(), this, new LwjglEFX());

    private long device;
    private long context;

    Loopback() {
        renderer.initialize();
        renderer.setListener(listener);
        AudioContext.setAudioRenderer(renderer);
    }

    /** The next samples of the left and of the right. */
    float[][] mix(double seconds) {
        int frames = (int) Math.round(seconds * RATE);
        float[] both = new float[2 * frames];
        SOFTLoopback.alcRenderSamplesSOFT(device, both, frames);
        renderer.update((float) seconds);
        float[][] sides = new float[2][frames];
        for (int i = 0; i < both.length; i++) {
            sides[i % 2][i / 2] = both[i];
        }
        return sides;
    }

    /** The x of each source that OpenAL says is playing. */
    List<Float> voices() {
        return IntStream.rangeClosed(1, 64)
                .filter(source -> AL10.alGetSourcei(source, AL10.AL_SOURCE_STATE) == AL10.AL_PLAYING)
                .mapToObj(source -> {
                    float[] place = new float[3];
                    AL10.alGetSourcefv(source, AL10.AL_POSITION, place);
                    return place[0];
                })
                .toList();
    }

    long buffers() {
        return IntStream.rangeClosed(1, 256).filter(AL10::alIsBuffer).count();
    }

    @Override
    public void close() {
        AudioContext.setAudioRenderer(null);
        renderer.cleanup();
    }

    @Override
    public void createALC() {
        device = SOFTLoopback.alcLoopbackOpenDeviceSOFT((CharSequence) null);
        context = ALC10.alcCreateContext(device, new int[] {
            ALC10.ALC_FREQUENCY,
            RATE,
            SOFTLoopback.ALC_FORMAT_CHANNELS_SOFT,
            SOFTLoopback.ALC_STEREO_SOFT,
            SOFTLoopback.ALC_FORMAT_TYPE_SOFT,
            SOFTLoopback.ALC_FLOAT_SOFT,
            0
        });
        ALC10.alcMakeContextCurrent(context);
        AL.createCapabilities(ALC.createCapabilities(device));
    }

    @Override
    public void destroyALC() {
        ALC10.alcMakeContextCurrent(0);
        ALC10.alcDestroyContext(context);
        ALC10.alcCloseDevice(device);
    }

    @Override
    public boolean isCreated() {
        return device != 0;
    }

    @Override
    public String alcGetString(int parameter) {
        return ALC10.alcGetString(device, parameter);
    }

    @Override
    public boolean alcIsExtensionPresent(String extension) {
        return ALC10.alcIsExtensionPresent(device, extension);
    }

    @Override
    public void alcGetInteger(int parameter, IntBuffer into, int size) {
        ALC10.alcGetIntegerv(device, parameter, into);
    }

    @Override
    public void alcDevicePauseSOFT() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void alcDeviceResumeSOFT() {
        throw new UnsupportedOperationException();
    }
}
