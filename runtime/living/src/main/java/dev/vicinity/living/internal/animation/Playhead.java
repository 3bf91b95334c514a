package dev.vicinity.living.internal.animation;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one animator is in its clip, and in the clips that it is fading from. It knows no model. */
final class Playhead {
    /** One clip in the mix. It covers those before it by its weight. */
    static final class Layer {
        final @Nullable String clip;
        double time;
        double weight = 1;

        /** NaN while no model has the clip. */
        double length = Double.NaN;

        private double fade;
        private double speed = 1;
        private boolean loop;

        private Layer(@Nullable String clip) {
            this.clip = clip;
        }
    }

    private static final int MOST_LAYERS = 4;

    /** Times are sums of many steps, and a clip's length is a float. */
    private static final double SLACK = 1e-6;

    /** The last is the current clip. */
    final List<Layer> layers = new ArrayList<>(2);

    Layer current = new Layer(null);
    boolean playing;

    /** Counts the changes to the pose. */
    long version;

    Playhead() {
        layers.add(current);
    }

    void begin(@Nullable String clip, double fade) {
        if (fade == 0) {
            layers.clear();
        } else if (layers.size() == MOST_LAYERS) {
            layers.remove(0);
            layers.get(0).weight = 1;
        }
        if (!playing) {
            current.speed = 0;
        }
        current = new Layer(clip);
        current.fade = fade;
        current.weight = fade == 0 ? 1 : 0;
        layers.add(current);
    }

    void set(double time, double speed, boolean loop, boolean isPlaying) {
        current.time = time;
        current.speed = speed;
        current.loop = loop;
        playing = isPlaying;
        version++;
    }

    boolean loops() {
        return current.loop;
    }

    /** Whether a clip that does not loop has nowhere to go. */
    boolean isAtEnd() {
        return !current.loop
                && current.speed != 0
                && (current.speed > 0 ? current.time >= current.length - SLACK : current.time <= SLACK);
    }

    void rewind() {
        current.time = current.speed < 0 && current.length > 0 ? current.length : 0;
    }

    /** Returns whether the clip has just ended. */
    boolean advance(double dt) {
        if (layers.size() > 1) {
            fade(dt);
        }
        if (!playing || current.speed == 0 || Double.isNaN(current.length)) {
            return false;
        }
        move(current, dt);
        version++;
        if (isAtEnd()) {
            current.time = current.speed > 0 ? current.length : 0;
            playing = false;
        }
        return !playing;
    }

    private void fade(double dt) {
        version++;
        for (int i = layers.size() - 1; i > 0; i--) {
            Layer layer = layers.get(i);
            layer.weight = Math.min(1, layer.weight + dt / layer.fade);
            if (layer.weight == 1) {
                layers.subList(0, i).clear();
                return;
            }
            move(layers.get(i - 1), dt);
        }
    }

    private static void move(Layer layer, double dt) {
        double time = layer.time + dt * layer.speed;
        if (!(layer.length > 0) || !Double.isFinite(time)) {
            layer.time = 0;
        } else {
            double within = layer.loop ? time - layer.length * Math.floor(time / layer.length) : time;
            layer.time = Math.max(0, Math.min(layer.length, within));
        }
    }
}
