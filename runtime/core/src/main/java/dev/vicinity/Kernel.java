package dev.vicinity;

import com.jme3.asset.AssetManager;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.asset.ArtWeights;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.cull.Culler;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.plug.Internals;
import dev.vicinity.internal.render.Cameras;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.schedule.Environment;
import dev.vicinity.internal.schedule.Streamer;
import dev.vicinity.internal.tuning.Tuner;
import dev.vicinity.record.InputException;
import java.util.List;

/** The parts of one world, which its public objects share. */
final class Kernel {
    final Callbacks callbacks = new Callbacks();
    final World world = new World(callbacks);
    final SceneOrigin origin = new SceneOrigin();
    final Cameras cameras = new Cameras(world, origin);
    /** Run in each frame, after all updates. */
    final Subscribers<Runnable> beforeStep = new Subscribers<>(callbacks, "a route");

    final Assets assets;
    final ArtWeights artWeights;
    final Scene scene;
    final Streamer streamer;
    final Culler culler;
    final Tuner tuner;
    final Internals internals;

    double time;

    Kernel(AssetManager assetManager, Environment environment) {
        assets = new Assets(assetManager, new ArtCache(environment.artThreads()));
        artWeights = new ArtWeights(assets);
        scene = new Scene(world, assets, origin, cameras);
        streamer = new Streamer(world, scene, assets.cache, callbacks, () -> time, environment);
        culler = new Culler(world, assets, scene, cameras, origin, callbacks);
        tuner = new Tuner(streamer);
        internals = new Internals(world, streamer, scene, assets, origin);
    }

    Entity handle(LiveEntity entity) {
        return new Entity(this, entity.id);
    }

    List<Entity> handles(List<LiveEntity> entities) {
        return entities.stream().map(this::handle).toList();
    }

    /** The standing entity of a handle of this world. */
    LiveEntity live(Entity handle) {
        return world.require(own(handle));
    }

    long own(Entity handle) {
        if (handle.kernel != this) {
            throw new InputException("entity " + handle.id() + " belongs to another world");
        }
        return handle.id();
    }
}
