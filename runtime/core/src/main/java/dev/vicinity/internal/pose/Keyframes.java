package dev.vicinity.internal.pose;

import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.export.Savable;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A glTF animation sampler. It holds its first value before its first key, and its last after its last. */
public final class Keyframes implements Savable {
    public enum Interpolation {
        STEP,
        LINEAR,
        CUBICSPLINE
    }

    private FloatBuffer times = FloatBuffer.allocate(0);
    private FloatBuffer values = times;
    private Interpolation interpolation = Interpolation.LINEAR;

    /** For jME's importer. */
    public Keyframes() {}

    /** A cubic spline has three values for each key: the tangent that leads in, the value, and the one that leads out. */
    public Keyframes(FloatBuffer times, FloatBuffer values, Interpolation interpolation) {
        this.times = times;
        this.values = values;
        this.interpolation = interpolation;
    }

    DoubleStream times() {
        return IntStream.range(0, times.limit()).mapToDouble(times::get);
    }

    float end() {
        return times.get(times.limit() - 1);
    }

    /** Fills an array that is as long as one value. */
    void sample(double time, float[] out) {
        int key = keyAt(time);
        double share = share(key, time);
        for (int i = 0; i < out.length; i++) {
            out[i] = component(key, share, i, out.length);
        }
    }

    void sample(double time, Vector3f out) {
        int key = keyAt(time);
        double share = share(key, time);
        out.set(component(key, share, 0, 3), component(key, share, 1, 3), component(key, share, 2, 3));
    }

    void sample(double time, Quaternion out) {
        int key = keyAt(time);
        double share = share(key, time);
        if (interpolation == Interpolation.LINEAR && share > 0) {
            out.slerp(rotation(key, 0, out), rotation(key + 1, 0, new Quaternion()), (float) share)
                    .normalizeLocal();
        } else {
            rotation(key, share, out);
        }
    }

    private Quaternion rotation(int key, double share, Quaternion out) {
        out.set(
                component(key, share, 0, 4),
                component(key, share, 1, 4),
                component(key, share, 2, 4),
                component(key, share, 3, 4));
        return out.norm() > 0 ? out.normalizeLocal() : out.set(Quaternion.IDENTITY);
    }

    /** The last key at or before a time, or else the first. */
    private int keyAt(double time) {
        int low = 0;
        int high = times.limit() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (times.get(middle) <= (float) time) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** How far the value has gone from a key's towards the next one's. */
    private double share(int key, double time) {
        return interpolation == Interpolation.STEP || key == times.limit() - 1 || time <= times.get(key)
                ? 0
                : (time - times.get(key)) / (times.get(key + 1) - times.get(key));
    }

    private float component(int key, double share, int component, int width) {
        boolean cubic = interpolation == Interpolation.CUBICSPLINE;
        int at = (cubic ? 3 * key + 1 : key) * width + component;
        float from = values.get(at);
        if (share == 0) {
            return from;
        }
        if (!cubic) {
            return (float) (from + share * (values.get(at + width) - from));
        }
        // The Hermite curve, as the Bezier curve with the same tangents.
        double third = (times.get(key + 1) - times.get(key)) / 3.0;
        double to = values.get(at + 3 * width);
        double leaving = from + third * values.get(at + width);
        double arriving = to - third * values.get(at + 2 * width);
        double rest = 1 - share;
        return (float) (rest * rest * (rest * from + 3 * share * leaving)
                + share * share * (3 * rest * arriving + share * to));
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        OutputCapsule out = exporter.getCapsule(this);
        out.write(times.duplicate(), "times", null);
        out.write(values.duplicate(), "values", null);
        out.write(interpolation, "interpolation", Interpolation.LINEAR);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        times = in.readFloatBuffer("times", times);
        values = in.readFloatBuffer("values", values);
        interpolation = in.readEnum("interpolation", Interpolation.class, Interpolation.LINEAR);
    }
}
