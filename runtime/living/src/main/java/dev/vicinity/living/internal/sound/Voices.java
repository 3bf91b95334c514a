package dev.vicinity.living.internal.sound;

import static java.util.Objects.requireNonNull;

import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioNode;
import com.jme3.audio.AudioRenderer;
import com.jme3.audio.AudioSource;
import com.jme3.math.Vector3f;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives the nearest sounds the channels of the audio renderer that jME has for the frame thread. */
final class Voices {
    /** Half of jME's channels, so that the game has the rest. */
    private static final int MOST = 32;

    /** One that has a voice counts as this much nearer, so that two do not take turns. */
    private static final double ADVANTAGE = 0.9;

    /** jME warns of each try when the game has taken all channels. */
    private static final double SECONDS_BETWEEN_TRIES = 1;

    private final Map<Emitter, Voice> voices = new LinkedHashMap<>();
    private final Map<Clip, DeviceCopy> copies = new HashMap<>();
    private final AudioNode silent = new AudioNode();
    private @Nullable AudioRenderer renderer;
    private double secondsToWait;

    /** Looks for the renderer, and returns whether there is one. */
    boolean connect() {
        AudioRenderer now = AudioContext.getAudioRenderer();
        if (!Objects.equals(now, renderer)) {
            List.copyOf(voices.keySet()).forEach(this::stop);
            renderer = now;
        }
        return running() != null;
    }

    /** {@code playing} are those that are active and play, and {@code ear} is the listener's place in the scene. */
    void assign(Collection<Emitter> playing, Vector3f ear, double dt) {
        AudioRenderer to = requireNonNull(renderer);
        List<Emitter> heard = new ArrayList<>();
        for (Emitter emitter : playing) {
            emitter.distance = emitter.radius == 0 ? 0 : ear.distance(emitter.place);
            if (emitter.clip != null && emitter.gain() > 0) {
                heard.add(emitter);
            }
        }
        voices.forEach((emitter, voice) -> {
            if (emitter.hasEnded && voice.getStatus() == AudioSource.Status.Playing) {
                heard.add(emitter);
            }
        });
        if (heard.size() > MOST) {
            heard.sort(Comparator.comparingDouble(each -> each.distance * (voices.containsKey(each) ? ADVANTAGE : 1)));
            heard.subList(MOST, heard.size()).clear();
        }
        for (Emitter emitter : List.copyOf(voices.keySet())) {
            // jME forgets all copies when a device is unplugged.
            if (!heard.contains(emitter)
                    || emitter.hasLeapt
                    || requireNonNull(voices.get(emitter)).getAudioData().isUpdateNeeded()) {
                stop(emitter);
            }
        }
        secondsToWait -= dt;
        for (Emitter emitter : heard) {
            Voice voice = voices.get(emitter);
            if (voice != null) {
                voice.follow(emitter, to);
            } else if (secondsToWait <= 0 && emitter.playing) {
                start(emitter, to);
            }
        }
    }

    void stop(Emitter emitter) {
        Voice voice = voices.remove(emitter);
        if (voice == null) {
            return;
        }
        AudioRenderer from = running();
        if (from != null) {
            from.stopSource(voice);
        }
        DeviceCopy copy = (DeviceCopy) voice.getAudioData();
        if (--copy.voices == 0) {
            copies.remove(emitter.clip);
            if (from != null) {
                copy.deleteFrom(from);
            }
        }
    }

    private void start(Emitter emitter, AudioRenderer to) {
        Clip clip = requireNonNull(emitter.clip);
        if (emitter.time >= clip.seconds) {
            return;
        }
        DeviceCopy copy = copies.computeIfAbsent(clip, DeviceCopy::new);
        copy.voices++;
        Voice voice = new Voice(emitter, copy);
        voices.put(emitter, voice);
        emitter.hasLeapt = false;
        to.playSource(voice);
        if (voice.getChannel() < 0) {
            stop(emitter);
            secondsToWait = SECONDS_BETWEEN_TRIES;
        }
    }

    /** Null if there is no renderer, or if the game has shut it down, which only a call that fails can tell. */
    private @Nullable AudioRenderer running() {
        try {
            if (renderer != null) {
                renderer.getSourcePlaybackTime(silent);
            }
            return renderer;
        } catch (IllegalStateException shutDown) {
            return null;
        }
    }
}
