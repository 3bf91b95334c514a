package dev.vicinity.benchmarks.content;

import static java.util.Objects.requireNonNull;

import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.control.AbstractControl;
import dev.vicinity.ComponentType;
import dev.vicinity.record.Table;
import java.io.IOException;

/** The script of the harder mix, as a jME control and as a component: each frame it adds to a clock of its own. */
public final class Timer extends AbstractControl {
    public static final String TYPE = "Timer";
    static final double RATE = 2;

    private double rate = RATE;
    private double elapsed;

    public static ComponentType componentType() {
        return new ComponentType(TYPE, Table.of("rate", 1))
                .onStart(self -> self.setLocal(new double[1]))
                .onUpdate((self, dt) -> ((double[]) requireNonNull(self.local()))[0] += dt * self.number("rate"));
    }

    public double elapsed() {
        return elapsed;
    }

    @Override
    protected void controlUpdate(float dt) {
        elapsed += dt * rate;
    }

    @Override
    protected void controlRender(RenderManager manager, ViewPort view) {}

    @Override
    public void write(JmeExporter exporter) throws IOException {
        super.write(exporter);
        exporter.getCapsule(this).write(rate, "rate", 1);
    }

    @Override
    public void read(JmeImporter importer) throws IOException {
        super.read(importer);
        rate = importer.getCapsule(this).readDouble("rate", 1);
    }
}
