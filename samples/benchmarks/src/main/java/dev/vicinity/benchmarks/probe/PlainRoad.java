package dev.vicinity.benchmarks.probe;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.ModelKey;
import com.jme3.material.MatParam;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.texture.Texture;
import dev.vicinity.benchmarks.content.HeavyArt;
import dev.vicinity.internal.art.NativeMemory;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The road of heavy art as a jME game would stream it by hand: {@code loadModel} on a worker, and a plain attach. */
final class PlainRoad implements AutoCloseable {
    private static final double LOAD_RADIUS = 120;
    private static final double UNLOAD_RADIUS = 180;

    final Node root = new Node("road");

    private final AssetManager assets;
    private final List<EntityRecord> road;
    private final ExecutorService worker = Executors.newSingleThreadExecutor();
    private final Map<Integer, CompletableFuture<Spatial>> loading = new TreeMap<>();
    private final Map<Integer, Spatial> standing = new TreeMap<>();

    PlainRoad(AssetManager assets, int models) {
        this.assets = assets;
        this.road = HeavyArt.road(models);
    }

    /** Returns whether all in range stands. */
    boolean update(double z) {
        for (int cell = 0; cell < road.size(); cell++) {
            double distance = Math.max(0, Math.abs((cell + 0.5) * HeavyArt.SPACING - z) - HeavyArt.SPACING / 2);
            int model = cell;
            if (distance <= LOAD_RADIUS && !standing.containsKey(cell)) {
                if (loading.computeIfAbsent(cell, unused -> CompletableFuture.supplyAsync(() -> load(model), worker))
                        .isDone()) {
                    Spatial spatial = requireNonNull(loading.remove(cell)).join();
                    standing.put(cell, spatial);
                    root.attachChild(spatial);
                }
            } else if (distance > UNLOAD_RADIUS && standing.containsKey(cell)) {
                free(standing.remove(cell));
            }
        }
        return loading.isEmpty();
    }

    @Override
    public void close() {
        loading.values().forEach(load -> free(load.join()));
        standing.values().forEach(PlainRoad::free);
        worker.shutdown();
    }

    private Spatial load(int cell) {
        Spatial model = assets.loadModel(HeavyArt.name(cell));
        assets.deleteFromCache(new ModelKey(HeavyArt.name(cell)));
        for (Texture texture : textures(model)) {
            AssetKey<?> key = texture.getKey();
            if (key != null) {
                assets.deleteFromCache(key);
            }
        }
        // The files name no sampler, and jME's loader would then draw them without mipmaps.
        textures(model).forEach(texture -> texture.setMinFilter(Texture.MinFilter.Trilinear));
        Transform at = road.get(cell).transform();
        model.setLocalTranslation((float) at.x(), (float) at.y(), (float) at.z());
        return model;
    }

    /** Frees its texture at once, so that this way is not charged for the collections that jME would need. */
    private static void free(Spatial model) {
        model.removeFromParent();
        for (Texture texture : textures(model)) {
            NativeMemory.dispose(texture.getImage());
            texture.getImage().getData().forEach(NativeMemory::free);
        }
    }

    private static List<Texture> textures(Spatial model) {
        List<Texture> found = new ArrayList<>();
        model.depthFirstTraversal(each -> {
            if (each instanceof Geometry geometry) {
                for (MatParam parameter : geometry.getMaterial().getParams()) {
                    if (parameter.getValue() instanceof Texture texture) {
                        found.add(texture);
                    }
                }
            }
        });
        return found;
    }
}
