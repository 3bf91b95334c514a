package dev.vicinity.internal.plug;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.persist.FileCallLock;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.PhaseList;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The parts of one world that an optional module builds on. */
public final class Internals {
    /** Set by the public face of a world, so that this needs no public method there. */
    private static Function<Object, Internals> finder = world -> {
        throw new IllegalStateException("no world has been made");
    };

    public final World world;

    public final Scene scene;
    public final Assets assets;
    public final SceneOrigin origin;

    public final Configuration configuration;
    public final Sources sources;
    public final FactFinder facts;
    public final GroundLink ground;
    public final BodySupport bodySupport;
    public final FileCallLock fileCalls;

    /** Runs in each frame after the streaming step. */
    public final PhaseList<Frame> afterStep;

    public final List<Runnable> onClose = new ArrayList<>();

    private final Map<Class<?>, Object> modules = new HashMap<>();

    public Internals(
            World world,
            Scene scene,
            Assets assets,
            SceneOrigin origin,
            Configuration configuration,
            Sources sources,
            FactFinder facts,
            GroundLink ground,
            BodySupport bodySupport,
            FileCallLock fileCalls,
            PhaseList<Frame> afterStep) {
        this.world = world;
        this.configuration = configuration;
        this.sources = sources;
        this.facts = facts;
        this.ground = ground;
        this.bodySupport = bodySupport;
        this.fileCalls = fileCalls;
        this.afterStep = afterStep;

        this.scene = scene;
        this.assets = assets;
        this.origin = origin;
    }

    public static void findWith(Function<Object, Internals> function) {
        finder = function;
    }

    public static Internals of(Object world) {
        return finder.apply(world);
    }

    /** The world's one module of a type, made at the first call. */
    public <T> T module(Class<T> type, Supplier<T> make) {
        return type.cast(modules.computeIfAbsent(type, unused -> make.get()));
    }
}
