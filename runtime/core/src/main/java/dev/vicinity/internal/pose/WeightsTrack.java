package dev.vicinity.internal.pose;

import com.jme3.anim.MorphTrack;
import com.jme3.export.InputCapsule;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.OutputCapsule;
import com.jme3.scene.Geometry;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.io.IOException;

/** Changes a geometry's morph weights. jME's own track has no steps or splines, and starts at its first key. */
public final class WeightsTrack extends MorphTrack {
    private Keyframes weights = new Keyframes();

    /** For jME's importer. */
    public WeightsTrack() {}

    /** One with no target, which only has a length. */
    public WeightsTrack(Keyframes weights) {
        this.weights = weights;
    }

    public WeightsTrack(Geometry target, Keyframes weights) {
        setTarget(target);
        this.weights = weights;
    }

    @Override
    public double getLength() {
        return weights.end();
    }

    @Override
    public void getDataAtTime(double time, float[] out) {
        weights.sample(time, out);
    }

    @Override
    public int getNbMorphTargets() {
        return getTarget().getMorphState().length;
    }

    @Override
    public float[] getTimes() {
        FloatArrayList times = new FloatArrayList();
        weights.times().forEach(time -> times.add((float) time));
        return times.toFloatArray();
    }

    @Override
    public float[] getWeights() {
        FloatArrayList all = new FloatArrayList();
        float[] key = new float[getNbMorphTargets()];
        weights.times().forEach(time -> {
            weights.sample(time, key);
            all.addElements(all.size(), key);
        });
        return all.toFloatArray();
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        OutputCapsule out = exporter.getCapsule(this);
        out.write(getTarget(), "target", null);
        out.write(weights, "weights", null);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        InputCapsule in = importer.getCapsule(this);
        setTarget((Geometry) in.readSavable("target", null));
        weights = (Keyframes) in.readSavable("weights", weights);
    }
}
