package dev.vicinity.inspector.internal.cost;

import com.jme3.post.SceneProcessor;
import com.jme3.profile.AppProfiler;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.Statistics;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.texture.FrameBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Measures the time, the draw calls and the triangles of a frame. Call {@link #beginFrame} once in each frame before anything is
 * drawn, and {@link #close} at the end. It counts all that is drawn before the tool's own viewport, shadows included.
 */
public final class FrameMeter implements AutoCloseable {
    /** Of the frames of one half second: their mean and their longest time, and the counts of the last. */
    public record Reading(double milliseconds, double worstMilliseconds, long drawCalls, long triangles) {}

    private static final double SECONDS_OF_A_READING = 0.5;

    // Places in jME's array of statistics.
    private static final int TRIANGLES = 1;
    private static final int OBJECTS = 3;

    private final Statistics statistics;
    private final boolean wasEnabled;
    private final ViewPort toolView;
    private final SceneProcessor counter = new Counter();
    private final int[] data;
    private Reading reading = new Reading(0, 0, 0, 0);
    private long drawCalls;
    private long triangles;
    private long drawCallsLeftOut;
    private long trianglesLeftOut;
    private int frames;
    private double seconds;
    private double worstSeconds;

    /** {@code toolView} is the viewport of the tool's widgets, which is drawn after the game's. */
    public FrameMeter(Renderer renderer, ViewPort toolView) {
        this.toolView = toolView;
        statistics = renderer.getStatistics();
        wasEnabled = statistics.isEnabled();
        data = new int[statistics.getLabels().length];
        toolView.addProcessor(counter);
    }

    /** Takes the length of the frame before, as the application's timer has it. */
    public void beginFrame(double lastFrameSeconds) {
        frames++;
        seconds += lastFrameSeconds;
        worstSeconds = Math.max(worstSeconds, lastFrameSeconds);
        if (seconds >= SECONDS_OF_A_READING) {
            reading = new Reading(1000 * seconds / frames, 1000 * worstSeconds, drawCalls, triangles);
            frames = 0;
            seconds = 0;
            worstSeconds = 0;
        }
        statistics.setEnabled(true);
        statistics.clearFrame();
        drawCallsLeftOut = 0;
        trianglesLeftOut = 0;
    }

    /** It changes twice a second, so that it can be read. All is 0 until the first half second is over. */
    public Reading reading() {
        return reading;
    }

    /** Runs drawing of the tool's own that happens inside the game's view, and does not count it. */
    public void leaveOut(Runnable drawing) {
        statistics.getData(data);
        drawCallsLeftOut -= data[OBJECTS];
        trianglesLeftOut -= data[TRIANGLES];
        drawing.run();
        statistics.getData(data);
        drawCallsLeftOut += data[OBJECTS];
        trianglesLeftOut += data[TRIANGLES];
    }

    @Override
    public void close() {
        toolView.removeProcessor(counter);
        statistics.setEnabled(wasEnabled);
    }

    private final class Counter implements SceneProcessor {
        @Override
        public void preFrame(float tpf) {
            statistics.getData(data);
            drawCalls = data[OBJECTS] - drawCallsLeftOut;
            triangles = data[TRIANGLES] - trianglesLeftOut;
        }

        @Override
        public boolean isInitialized() {
            return true;
        }

        @Override
        public void initialize(RenderManager manager, ViewPort view) {}

        @Override
        public void reshape(ViewPort view, int width, int height) {}

        @Override
        public void postQueue(RenderQueue queue) {}

        @Override
        public void postFrame(@Nullable FrameBuffer out) {}

        @Override
        public void cleanup() {}

        @Override
        public void setProfiler(AppProfiler profiler) {}
    }
}
