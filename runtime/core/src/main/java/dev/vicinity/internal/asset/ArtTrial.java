package dev.vicinity.internal.asset;

import static java.util.Objects.requireNonNull;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads art as a game would, outside any world, only to weigh it and to find what is wrong with it. For one thread. */
public final class ArtTrial implements AutoCloseable {
    public enum Trouble {
        MISSING,
        UNUSABLE,
        NOT_A_FILE
    }

    public interface Listener {
        /** It may hear of a name more than once. {@code neededBy} is null for the name that was asked for. */
        void found(Trouble trouble, String name, String reason, @Nullable String neededBy);
    }

    /** A name that ends in one of these is meant as a file's. */
    private static final Set<String> EXTENSIONS =
            Set.of("gltf", "glb", "j3o", "obj", "fbx", "blend", "xml", "meshxml", "scene", "j3m", "material");

    private final AssetManager manager;
    private final Listener listener;
    private final ArtCache cache = new ArtCache(Runnable::run);
    private final LoadFaults faults = new LoadFaults((kind, name, fault) -> failed(name, fault));
    private final Assets assets;
    private final ArtWeights weights;

    /** By file: whether it could be opened. */
    private final Map<String, Boolean> opened = new HashMap<>();

    private final Set<String> models = new HashSet<>();

    /** Keeps the last file open, which may outweigh the cache, for its other parts. */
    private Lease lastFile = cache.lease();

    /** What is being loaded, and the files that it has missed. */
    private @Nullable String subject;

    private final Set<String> missed = new HashSet<>();

    public ArtTrial(AssetManager manager, Listener listener) {
        this.manager = manager;
        this.listener = listener;
        assets = new Assets(WatchedManager.of(manager, this::missing), cache, faults);
        weights = new ArtWeights(assets);
    }

    /** The file in a model's name. */
    public static String fileOf(String model) {
        return Models.fileOf(model);
    }

    /** The art of a {@code Model}, as far as it can be had. */
    public ArtSet look(@Nullable String model, @Nullable String material) {
        ArtSet ofMaterial = material == null ? null : material(material);
        ArtSet whole = model == null ? null : model(model, ofMaterial == null ? null : material);
        return whole != null ? whole : ofMaterial != null ? ofMaterial : new ArtSet();
    }

    /** How far a model reaches across the ground from its origin. One that cannot be had counts as a 1 m cube. */
    public double halfWidth(String model) {
        Box box = Objects.requireNonNullElseGet(attempt(fileOf(model), () -> assets.bounds(model)), Box::unit);
        return Math.max(
                Math.max(-box.min().x(), box.max().x()),
                Math.max(-box.min().z(), box.max().z()));
    }

    /** A file that is only looked for. */
    public void require(String name) {
        attempt(name, () -> checkThere(name));
    }

    /** Takes what the captured spatials of a file share. */
    public void share(Map<String, Blob> parts) {
        assets.spatials().parts.offer(parts);
    }

    /** Looks for the files of a captured spatial. One that only its game can read is passed over. */
    public void captured(Blob data) {
        subject = null;
        missed.clear();
        try {
            assets.spatials().read(data);
        } catch (RuntimeException e) {
            LoadFaults.rethrowOutOfMemory(e);
        }
    }

    /** How many distinct models could be loaded. */
    public long models() {
        return models.size();
    }

    @Override
    public void close() {
        lastFile.close();
        cache.close();
    }

    private @Nullable ArtSet material(String name) {
        return attempt(name, () -> {
            if (!isToBeHad(name)) {
                return null;
            }
            try (Lease lease = cache.lease()) {
                LookArt art = assets.materialArt(name, lease);
                return faults.hasFailed("material", name) ? null : weights.of(List.of(art));
            }
        });
    }

    private @Nullable ArtSet model(String name, @Nullable String material) {
        String file = fileOf(name);
        if (!opened.computeIfAbsent(file, unused -> Boolean.TRUE.equals(attempt(file, () -> open(file))))) {
            return null;
        }
        return attempt(file, () -> {
            Lease before = lastFile;
            lastFile = cache.lease();
            try (before) {
                Table fields =
                        material == null ? Table.of("model", name) : Table.of("model", name, "material", material);
                LookArt art = requireNonNull(assets.look(fields, lastFile)).art();
                if (faults.hasFailed("model", name)) {
                    return null;
                }
                models.add(name);
                return weights.of(List.of(art));
            }
        });
    }

    private boolean open(String file) {
        if (!isToBeHad(file)) {
            return false;
        }
        if (!file.startsWith(BuiltinAssets.PREFIX)) {
            lastFile.close();
            lastFile = cache.lease();
            for (String needed : assets.file(file, lastFile).neededFiles()) {
                attempt(file, () -> checkThere(needed));
            }
        }
        return true;
    }

    private boolean isToBeHad(String name) {
        if (name.startsWith(BuiltinAssets.PREFIX)) {
            return true;
        }
        if (EXTENSIONS.contains(new AssetKey<>(name).getExtension())) {
            return checkThere(name);
        }
        boolean isAFile = !name.isEmpty() && isThere(name);
        if (!isAFile) {
            listener.found(Trouble.NOT_A_FILE, name, "it is not the name of a file", null);
        }
        return isAFile;
    }

    private boolean checkThere(String name) {
        boolean there = isThere(AssetNames.inside(name));
        if (!there) {
            missing(name);
        }
        return there;
    }

    private boolean isThere(String name) {
        return manager.locateAsset(new AssetKey<>(name)) != null;
    }

    private <T> @Nullable T attempt(String name, Supplier<@Nullable T> work) {
        subject = name;
        missed.clear();
        try {
            return work.get();
        } catch (RuntimeException | OutOfMemoryError e) {
            failed(name, e);
            return null;
        }
    }

    private void missing(String name) {
        missed.add(name);
        found(Trouble.MISSING, name, "there is no such file");
    }

    private void failed(String name, Throwable fault) {
        Throwable cause = LoadFaults.innermost(fault);
        if (cause instanceof OutOfMemoryError) {
            found(Trouble.UNUSABLE, name, MemoryShortage.CAUSE + " to load it: give Java more with -Xmx");
        } else if (!(cause instanceof AssetNotFoundException)) {
            String reason = LoadFaults.explain(fault);
            // A model that is refused for want of its buffer has nothing wrong of its own.
            if (missed.stream().map(Values::describe).noneMatch(reason::contains)) {
                found(Trouble.UNUSABLE, name, reason);
            }
        } else if (missed.isEmpty()) {
            // A loader that goes round the watched manager.
            missing(String.valueOf(cause.getMessage()));
        }
    }

    private void found(Trouble trouble, String name, String reason) {
        listener.found(trouble, name, reason, fileOf(name).equals(subject) ? null : subject);
    }
}
