package dev.vicinity.internal.plug;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.schedule.Streamer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The parts of one world that an optional module builds on. */
public final class Internals {
    /** Set by the public face of a world, so that this needs no public method there. */
    private static Function<Object, Internals> finder = world -> {
        throw new IllegalStateException("no world has been made");
    };

    public final World world;
    public final Streamer streamer;
    public final Scene scene;
    public final Assets assets;
    public final SceneOrigin origin;

    /** Run in each frame after the streaming step, with the frame's length in seconds. */
    public final List<DoubleConsumer> afterStep = new ArrayList<>();

    public final List<Runnable> onClose = new ArrayList<>();

    private final Map<Class<?>, Object> modules = new HashMap<>();

    public Internals(World world, Streamer streamer, Scene scene, Assets assets, SceneOrigin origin) {
        this.world = world;
        this.streamer = streamer;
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
