package dev.vicinity;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetManager;
import com.jme3.export.Savable;
import com.jme3.renderer.Camera;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.option.Side;
import dev.vicinity.record.Limits;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** One streamed world. It needs no window: {@link VicinityState} runs and draws one in a jME application. */
public final class Vicinity implements AutoCloseable {
    final Kernel kernel;
    private final Entities entities;
    private final Streaming streaming;
    private final Culling culling;
    private final Origin origin;
    private final Modules modules;
    private final Frame frame = new Frame();
    private boolean closed;

    /** Models and materials are loaded through {@code assets}, on other threads too. */
    public Vicinity(AssetManager assets) {
        this(assets, Environment.real());
    }

    Vicinity(AssetManager assets, Environment environment) {
        kernel = new Kernel(assets, environment);
        entities = new Entities(kernel);
        streaming = new Streaming(kernel);
        culling = new Culling(kernel);
        origin = new Origin(kernel);
        modules = new Modules(kernel);
        Schedule.fill(kernel);
    }

    /**
     * Has the calling thread hold the world, once the one that did has stopped using it. A call from a thread that does not hold it
     * fails. A world is held by the thread that made it, and then by the one that runs its first frame.
     */
    public void takeOver() {
        kernel.world.holder.take();
    }

    /** Makes and finds entities. */
    public Entities entities() {
        return entities;
    }

    /** Content, sources, settings and files. */
    public Streaming streaming() {
        return streaming;
    }

    /** What is switched off while it is out of view. */
    public Culling culling() {
        return culling;
    }

    /** What the loaded models and textures weigh. */
    public ArtInfo art() {
        return new ArtInfo(kernel);
    }

    /** Whether it is a client or a server. */
    public Side side() {
        return kernel.configuration.rules().side();
    }

    /** Layers of the other side are unloaded. A world starts as a client. */
    public void setSide(Side side) {
        kernel.world.holder.check();
        kernel.configuration.setSide(requireNonNull(side, "side"));
        kernel.scene.setOfAServer(side == Side.SERVER);
    }

    /** The moving origin of the scene. */
    public Origin origin() {
        return origin;
    }

    /** Calls back with the frame's length in seconds, before the components' updates. Returns what cancels it. */
    public Runnable onUpdate(DoubleConsumer callback) {
        kernel.world.holder.check();
        return kernel.updates.add(callback);
    }

    /** How many errors this world has survived: what its callbacks threw, and spatials that could not be stored. */
    public long errorCount() {
        return kernel.callbacks.errors.count();
    }

    /**
     * Calls back with the message and the cause of each of this world's errors that is logged. Of an error that repeats,
     * that is the first, the 10th, the 100th and so on. Returns what cancels it.
     */
    public Runnable onError(BiConsumer<String, Throwable> listener) {
        return kernel.callbacks.errors.listen(listener);
    }

    /** Runs one frame of the frame loop: culling, updates, then a streaming step that never waits for the disk. */
    public void update(double dt) {
        frame(dt, false);
    }

    /** Runs one frame whose streaming step waits for what it needs, and so gives the same result on every run. */
    public void step(double dt) {
        frame(dt, true);
    }

    /**
     * Simulates a disk that takes this long, in engine time, over each read of a cell or a proxy, one at a time. Frames
     * feel it, and {@link Streaming#step} and {@link Streaming#flush} do not. Zero turns it off.
     */
    public void delayReads(Duration latency) {
        kernel.disk.setLatency(Limits.notNegative(latency.toNanos() / 1e9, "latency"));
    }

    /** The sum of all frames' lengths, in seconds. */
    public double time() {
        return kernel.time;
    }

    /**
     * The root of all that stands, which each frame leaves ready to draw. It is a scene of its own in a viewport, unless
     * the game attaches it under a node that is not moved, turned or scaled. Then each landing makes jME walk the game's tree again.
     */
    public Node sceneRoot() {
        return kernel.scene.rootToSee();
    }

    /**
     * Visits what the proxies are drawn with, each with its proxy's level, for a tool that draws over them. The visitor must
     * change nothing and keep nothing. Instances that share a draw call with content are left out.
     */
    public void visitProxyGeometries(ObjIntConsumer<Geometry> visitor) {
        kernel.world.holder.check();
        kernel.scene.shown().visitProxies(visitor);
    }

    /** Gives a camera the place and lens of the latest enabled {@code Camera} component, if there is one. */
    public boolean aim(Camera camera) {
        kernel.world.holder.check();
        return kernel.cameras.aim(camera);
    }

    /** Applies to models that come to stand from now on. */
    public void setResolver(AssetResolver resolver) {
        kernel.assets.resolveWith(resolver::model, resolver::material);
    }

    /**
     * Lets captured spatials in world files and saves hold objects of these classes of the game's. The scene data of jME and
     * Minie, and classes that this run has captured, need no leave.
     */
    @SafeVarargs
    public final void allow(Class<? extends Savable>... types) {
        for (Class<? extends Savable> type : types) {
            kernel.assets.spatials().allow(type);
        }
    }

    /**
     * Names a {@code PhysicsSpace} for the bodies of spatials that come from a file. A game needs it only if it has several
     * spaces, which it then names in the same order in every run, or if its space was not made on this thread.
     */
    public void addPhysicsSpace(Object space) {
        kernel.assets.spatials().bodies.addSpace(requireNonNull(space, "space"));
    }

    /**
     * The world's one module of a type, which the first call installs. It is for Vicinity's own modules: a game calls
     * theirs, such as {@code Ground.of}, since the host may change in any release.
     */
    public <T> T module(Class<T> type, Function<ModuleHost, T> install) {
        kernel.world.holder.check();
        return modules.get(type, install);
    }

    /**
     * Ends its threads, empties its scene, frees its art and deletes the working file. No hook runs. An interrupt does
     * not cut it short, and a second call only waits for the first.
     */
    @Override
    public void close() {
        synchronized (kernel) {
            if (!closed) {
                closed = true;
                kernel.world.holder.take();
                kernel.close();
            }
        }
    }

    void stillFrame(double seconds) {
        kernel.world.holder.checkForFrame();
        kernel.callbacks.refuseInside();
        frame.begin(0, false);
        Schedule.runStill(kernel, frame, seconds);
    }

    private void frame(double dt, boolean waits) {
        kernel.world.holder.checkForFrame();
        kernel.callbacks.refuseInside();
        kernel.time += Limits.notNegative(dt, "dt");
        frame.begin(dt, waits);
        kernel.frame.run(frame);
    }
}
