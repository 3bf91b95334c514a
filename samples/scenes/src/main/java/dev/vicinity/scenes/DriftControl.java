package dev.vicinity.scenes;

import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.control.AbstractControl;
import java.io.IOException;

/** Moves its spatial with the wind. It knows nothing of streaming: being savable is enough. */
public final class DriftControl extends AbstractControl {
    private final Vector3f wind = new Vector3f();

    /** For jME, which makes a control this way before it calls {@link #read}. */
    public DriftControl() {}

    DriftControl(Vector3f metresPerSecond) {
        wind.set(metresPerSecond);
    }

    @Override
    protected void controlUpdate(float seconds) {
        spatial.move(wind.x * seconds, wind.y * seconds, wind.z * seconds);
    }

    @Override
    protected void controlRender(RenderManager renderManager, ViewPort viewPort) {}

    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        exporter.getCapsule(this).write(wind, "wind", Vector3f.ZERO);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        wind.set((Vector3f) importer.getCapsule(this).readSavable("wind", Vector3f.ZERO));
    }
}
