package dev.vicinity.player.window;

import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioRenderer;
import com.jme3.audio.Listener;
import com.jme3.audio.lwjgl.LwjglAL;
import com.jme3.audio.lwjgl.LwjglALC;
import com.jme3.audio.lwjgl.LwjglEFX;
import com.jme3.audio.openal.ALAudioRenderer;
import dev.vicinity.internal.file.Natives;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.openal.ALC;
import org.lwjgl.openal.ALC10;
import org.lwjgl.system.JNI;
import org.lwjgl.system.Platform;
import org.lwjgl.system.linux.DynamicLinkLoader;

/** Opens the audio device. jME's own way ends the application where there is none. */
final class Speakers {
    private Speakers() {}

    /** Null if there is no device, or no OpenAL for this machine. */
    static @Nullable AudioRenderer open(Listener listener) {
        try {
            Natives.loadInTurn("OpenAL", Natives.folder(), ALC::getFunctionProvider);
            if (Platform.get() == Platform.LINUX) {
                quietenAlsa();
            }
            long device = ALC10.alcOpenDevice((ByteBuffer) null);
            if (device == 0) {
                return null;
            }
            ALC10.alcCloseDevice(device);
            AudioRenderer renderer = new ALAudioRenderer(new LwjglAL(), new LwjglALC(), new LwjglEFX());
            renderer.initialize();
            renderer.setListener(listener);
            AudioContext.setAudioRenderer(renderer);
            return renderer;
        } catch (LinkageError | RuntimeException unusable) {
            return null;
        }
    }

    /** With no sound card, ALSA writes eight errors of its own. As its handler it gets a C function that takes nothing and does no harm. */
    private static void quietenAlsa() {
        long alsa = DynamicLinkLoader.dlopen("libasound.so.2", DynamicLinkLoader.RTLD_LAZY);
        long setHandler = alsa == 0 ? 0 : DynamicLinkLoader.dlsym(alsa, "snd_lib_error_set_handler");
        if (setHandler != 0) {
            JNI.invokePI(DynamicLinkLoader.dlsym(alsa, "snd_asoundlib_version"), setHandler);
        }
    }
}
