package dev.vicinity.living.internal.sound;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Vector3f;
import dev.vicinity.presenter.Presented;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** One {@code Sound} component. Its time passes whether or not it has a voice. */
final class Emitter {
    /** Where a shorter loop resumes cannot be heard, and is not worth making its group a changed one. */
    private static final double SHORTEST_REMEMBERED_LOOP = 10;

    final @Nullable String file;

    /** Null if it names no file, or if that could not be read for the reason in {@link #fault}. */
    final @Nullable Clip clip;

    final @Nullable String fault;

    /** In the scene. */
    final Vector3f place = new Vector3f();

    double volume;
    double pitch;
    double radius;
    boolean loops;
    boolean playing;
    double time;

    /** Whether it has just ended by itself. Its voice may lag behind, and is left to finish. */
    boolean hasEnded;

    /** Whether a voice that it has is at the wrong time. */
    boolean hasLeapt;

    /** From the listener, in this frame. */
    double distance;

    /** What the field {@code time} holds, so that the game's setting it can be told. */
    private double timeInField;

    Emitter(Table fields, @Nullable Clip clip, @Nullable String fault) {
        this.file = (String) fields.get("file");
        this.clip = clip;
        this.fault = fault;
        take(fields);
    }

    static double number(Table fields, String name) {
        return (Double) requireNonNull(fields.get(name));
    }

    boolean isTimeGiven(Table fields) {
        return number(fields, "time") != timeInField;
    }

    void take(Table fields) {
        volume = number(fields, "volume");
        pitch = number(fields, "pitch");
        radius = number(fields, "radius");
        loops = Boolean.TRUE.equals(fields.get("loop"));
        playing = Boolean.TRUE.equals(fields.get("playing"));
        if (isTimeGiven(fields)) {
            timeInField = number(fields, "time");
            time = loops && clip != null ? timeInField % clip.seconds : timeInField;
            hasLeapt = true;
        }
        if (playing && hasEnded) {
            hasEnded = false;
            hasLeapt = true;
        }
    }

    /** A file that cannot be read has no length, and a script may be waiting for its end. */
    boolean endsAtOnce() {
        return fault != null && !loops;
    }

    /** Returns whether this has ended it. */
    boolean advance(double dt) {
        double seconds = clip == null ? 0 : clip.seconds;
        time += dt * pitch;
        if (time >= seconds && loops) {
            time %= seconds;
        } else if (time >= seconds) {
            time = 0;
            playing = false;
            hasEnded = true;
        }
        return hasEnded;
    }

    void store(Presented on) {
        if (clip == null ? hasEnded : !(loops && playing && clip.seconds < SHORTEST_REMEMBERED_LOOP)) {
            timeInField = time;
            on.set("time", time);
            on.set("playing", playing);
        }
    }

    /** It falls to nothing at the radius, which none of OpenAL's curves that jME uses does. */
    double gain() {
        double nearness = radius == 0 ? 1 : Math.max(0, 1 - distance / radius);
        return volume * nearness * nearness;
    }
}
