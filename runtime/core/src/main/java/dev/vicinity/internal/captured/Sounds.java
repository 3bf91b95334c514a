package dev.vicinity.internal.captured;

import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioData;
import com.jme3.audio.AudioNode;
import com.jme3.audio.AudioParam;
import com.jme3.audio.AudioRenderer;
import com.jme3.audio.AudioSource.Status;
import com.jme3.audio.AudioStream;
import com.jme3.math.Vector3f;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which sounds of one spatial loop or are paused, and where. jME stores neither. The place of one that plays is {@link StoredProgress}. */
final class Sounds {
    private static final String PAUSED = "paused";

    /** A paused sound that is this near to where it was noted has only been started and paused again, in seconds. */
    private static final float PAUSE_SLACK = 0.05f;

    /** jME's streams seek only to their start, so one is read up to its place. This much of that is done in a step. */
    private static final int BYTES_SKIPPED_IN_A_STEP = 256 << 10;

    /** A sound that is yet to be started again. */
    private static final class Start {
        final Note note;
        float seconds;
        long bytesSkipped;

        /** False once there was no renderer or no free channel. It is then only stored again as it is. */
        boolean isDue = true;

        Start(Note note) {
            this.note = note;
            this.seconds = (float) note.number(0);
        }
    }

    private final Map<AudioNode, Start> waiting = new HashMap<>();
    private final Map<AudioNode, Note> pauses = new HashMap<>();

    void expect(AudioNode sound, Note note) {
        waiting.put(sound, new Start(note));
        if (isPause(note)) {
            pauses.put(sound, note);
        }
    }

    List<Note> notes(AudioNode sound) {
        Start start = startOf(sound);
        if (start != null) {
            return List.of(start.note);
        }
        if (sound.getStatus() == Status.Paused) {
            float seconds = timeOf(sound);
            Note known = pauses.get(sound);
            return List.of(
                    known != null && Math.abs(known.number(0) - seconds) < PAUSE_SLACK
                            ? known
                            : new Note(sound, List.of(PAUSED), seconds));
        }
        return sound.isLooping() && sound.getStatus() == Status.Playing
                ? List.of(new Note(sound, List.of()))
                : List.of();
    }

    /** A time for each, or none if no loop has begun. */
    float[] progressOf(List<AudioNode> sounds) {
        float[] times = new float[sounds.size()];
        boolean any = false;
        for (int i = 0; i < times.length; i++) {
            AudioNode sound = sounds.get(i);
            Start start = startOf(sound);
            if (start != null && !isPause(start.note)) {
                times[i] = start.seconds;
            } else if (sound.isLooping() && sound.getStatus() == Status.Playing) {
                times[i] = timeOf(sound);
            }
            any |= times[i] > 0;
        }
        return any ? times : new float[0];
    }

    void takeProgress(List<AudioNode> sounds, float[] times) {
        for (int i = 0; i < Math.min(times.length, sounds.size()); i++) {
            Start start = waiting.get(sounds.get(i));
            if (start != null && !isPause(start.note)) {
                start.seconds = times[i];
            }
        }
    }

    /** Does a step's work of starting those that are still among {@code sounds}. {@code guard} runs that of each. */
    void resume(List<AudioNode> sounds, Consumer<Runnable> guard) {
        waiting.keySet().retainAll(sounds);
        for (AudioNode sound : sounds) {
            Start start = startOf(sound);
            if (start != null && start.isDue) {
                start.isDue = false;
                guard.accept(() -> resume(sound, start));
            }
        }
    }

    boolean isAnyDue() {
        return waiting.values().stream().anyMatch(start -> start.isDue);
    }

    /** Stops a sound, which {@link #resume} then starts where it was if it loops or is paused. */
    void suspend(AudioNode sound) {
        Start before = startOf(sound);
        if (before != null) {
            before.isDue = true;
            return;
        }
        for (Note note : notes(sound)) {
            Start start = new Start(note);
            start.seconds = isPause(note) ? start.seconds : timeOf(sound);
            waiting.put(sound, start);
        }
        stop(sound);
    }

    static void stop(AudioNode sound) {
        AudioRenderer renderer = AudioContext.getAudioRenderer();
        if (renderer != null && sound.getStatus() != Status.Stopped) {
            sound.stop();
        }
        // Each copy opens a stream of its own, whose buffers jME would never free.
        if (renderer != null && sound.getAudioData() instanceof AudioStream stream && stream.getIds() != null) {
            renderer.deleteAudioData(stream);
        }
    }

    /** After a jump. jME would not tell the renderer of a sound that is culled, and would take the jump for a speed. */
    static void replace(AudioNode sound) {
        if (sound.isVelocityFromTranslation()) {
            lastPlaceOf(sound).set(Vector3f.NAN);
        }
        AudioRenderer renderer = AudioContext.getAudioRenderer();
        if (renderer != null && sound.getChannel() >= 0) {
            renderer.updateSourceParam(sound, AudioParam.Position);
        }
    }

    /** Null too once the game has started the sound itself. */
    private @Nullable Start startOf(AudioNode sound) {
        if (sound.getStatus() != Status.Stopped) {
            waiting.remove(sound);
        }
        return waiting.get(sound);
    }

    private void resume(AudioNode sound, Start start) {
        AudioData data = sound.getAudioData();
        if (AudioContext.getAudioRenderer() == null || data == null) {
            return;
        }
        float seconds = start.seconds > 0 && start.seconds < data.getDuration() ? start.seconds : 0;
        if (data instanceof AudioStream stream && !skip(stream, seconds, start)) {
            start.isDue = true;
            return;
        }
        float volume = sound.getVolume();
        if (isPause(start.note)) {
            sound.setVolume(0);
        }
        try {
            playFrom(sound, data instanceof AudioStream ? 0 : seconds);
            if (isPause(start.note)) {
                sound.pause();
            }
        } finally {
            sound.setVolume(volume);
        }
        if (sound.getStatus() != Status.Stopped) {
            waiting.remove(sound);
        }
    }

    /** For 0 it plays from the game's own offset, which it leaves as it is. */
    private static void playFrom(AudioNode sound, float seconds) {
        if (seconds == 0) {
            sound.play();
            return;
        }
        float own = sound.getTimeOffset();
        sound.setTimeOffset(seconds);
        try {
            sound.play();
        } finally {
            // Setting the offset of a node that says it plays would start it again.
            Status status = sound.getStatus();
            sound.setStatus(Status.Paused);
            sound.setTimeOffset(own);
            sound.setStatus(status);
        }
    }

    /** Returns whether the stream has reached its place. */
    private static boolean skip(AudioStream stream, float seconds, Start start) {
        int frameBytes = stream.getChannels() * stream.getBitsPerSample() / 8;
        long wanted = Math.round((double) seconds * stream.getSampleRate()) * frameBytes;
        long end = Math.min(wanted, start.bytesSkipped + BYTES_SKIPPED_IN_A_STEP);
        byte[] skipped = new byte[8192];
        while (start.bytesSkipped < end) {
            int read = stream.readSamples(skipped, 0, (int) Math.min(skipped.length, end - start.bytesSkipped));
            if (read <= 0) {
                return true;
            }
            start.bytesSkipped += read;
        }
        // The renderer counts the playback time from this.
        stream.setUnqueuedBufferBytes((int) start.bytesSkipped);
        return start.bytesSkipped >= wanted;
    }

    private static float timeOf(AudioNode sound) {
        AudioData data = sound.getAudioData();
        return AudioContext.getAudioRenderer() == null || data == null || !(data.getDuration() > 0)
                ? 0
                : sound.getPlaybackTime() % data.getDuration();
    }

    private static boolean isPause(Note note) {
        return note.word(0).equals(PAUSED);
    }

    private static Vector3f lastPlaceOf(AudioNode sound) {
        try {
            Field field = AudioNode.class.getDeclaredField("previousWorldTranslation");
            field.setAccessible(true);
            return (Vector3f) field.get(sound);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
