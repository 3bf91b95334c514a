package dev.vicinity.internal.prefab;

import com.jme3.asset.AssetInfo;
import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetLoadException;
import com.jme3.asset.AssetManager;
import com.jme3.asset.AssetNotFoundException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The prefabs of one world. Each file is read once. The frame thread uses it, or the worker while that waits. */
public final class Prefabs {
    private static final String ENDING = ".prefab.json";

    public final PrefabSyntax syntax;

    private final AssetManager assets;
    private final List<Function<String, @Nullable Path>> locators = new ArrayList<>();
    private final Map<String, EntityRecord> read = new HashMap<>();

    /** The files that are being read, each for the one before it. */
    private final List<String> chain = new ArrayList<>();

    public Prefabs(AssetManager assets, PrefabSyntax syntax) {
        this.assets = assets;
        this.syntax = syntax;
    }

    public static boolean isPrefab(String file) {
        return file.regionMatches(true, file.length() - ENDING.length(), ENDING, 0, ENDING.length());
    }

    /** The file of which an entity is the root of a copy, or null. */
    public static @Nullable String fileOf(EntityRecord record) {
        return record.components().get(Builtin.PREFAB) instanceof Table mark && mark.get("file") instanceof String file
                ? file
                : null;
    }

    public void addLocator(Function<String, @Nullable Path> locator) {
        locators.add(locator);
    }

    public void locateAs(Prefabs other) {
        locators.addAll(other.locators);
    }

    /** Null unless it has been read. */
    public @Nullable EntityRecord ifRead(String file) {
        return read.get(file);
    }

    /** A prefab's record, with the mark of a copy. {@code checks} sees its components if it is read now. */
    public EntityRecord get(String path, InputChecks checks) {
        EntityRecord prefab = read.get(path);
        if (prefab == null) {
            String file = plain(path);
            prefab = read.get(file);
            prefab = prefab == null ? load(file, checks) : prefab;
            read.put(file, prefab);
            read.put(path, prefab);
        }
        return prefab;
    }

    /** The same for the worker, which may run none of the game's code: a file that is read now is not migrated, and not kept. */
    public EntityRecord asWritten(String file) {
        return read.containsKey(file) ? read.get(file) : apart().get(file, InputChecks.builtIn());
    }

    /** Finds the same files, and has read none. */
    public Prefabs apart() {
        Prefabs apart = new Prefabs(assets, syntax);
        apart.locateAs(this);
        return apart;
    }

    private EntityRecord load(String file, InputChecks checks) {
        if (chain.contains(file)) {
            throw new InputException("a prefab cannot hold itself: "
                    + String.join(" -> ", chain.subList(chain.indexOf(file), chain.size())) + " -> " + file);
        }
        if (chain.size() >= Limits.NESTING) {
            throw Limits.tooDeep();
        }
        OwnRefs refs = new OwnRefs();
        chain.add(file);
        try {
            EntityRecord record = syntax.record(file, text(file), within(refs, checks), this, refs);
            // A key names one entity, so each copy brings its own.
            return refs.markTargets(record).withKey(null).withComponent(Builtin.PREFAB, Table.of("file", file));
        } finally {
            chain.remove(chain.size() - 1);
        }
    }

    private static InputChecks within(OwnRefs refs, InputChecks outer) {
        return new InputChecks() {
            @Override
            public EntityRef ref(@Nullable Object target, Supplier<String> place) {
                return refs.of(target, place);
            }

            @Override
            public void component(String type, Table fields, Supplier<String> place) {
                outer.component(type, fields, place);
            }

            @Override
            public Table migrated(String type, Table fields, boolean exported) {
                return outer.migrated(type, fields, exported);
            }
        };
    }

    private byte[] text(String file) {
        try {
            for (Function<String, @Nullable Path> locator : locators) {
                Path path = locator.apply(file);
                if (path != null && Files.isRegularFile(path)) {
                    return Files.readAllBytes(path);
                }
            }
            AssetInfo asset = assets.locateAsset(new AssetKey<>(file));
            if (asset != null) {
                try (InputStream bytes = asset.openStream()) {
                    return bytes.readAllBytes();
                }
            }
        } catch (AssetNotFoundException e) {
            // One of jME's locators throws this for a name in the wrong case.
        } catch (IOException | AssetLoadException | InvalidPathException e) {
            throw new InputException("cannot read " + file + ": " + StoreException.explain(e));
        }
        throw new InputException("cannot read " + file + ": there is no such file"
                + (chain.size() > 1 ? " (a path in a prefab starts at the project's folder too)" : " in the project"));
    }

    /** One spelling for each file, so that a loop is seen and an export is the same on every system. */
    private static String plain(String path) {
        if (!isPrefab(path)) {
            throw new InputException("expected the path of a " + ENDING + " file, got \"" + path + "\"");
        }
        Deque<String> steps = new ArrayDeque<>();
        boolean leaves = path.indexOf(':') == 1 || path.startsWith("/") || path.startsWith("\\");
        for (String step : path.split("[/\\\\]", -1)) {
            if (step.equals("..")) {
                leaves |= steps.pollLast() == null;
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        if (leaves) {
            throw new InputException("\"" + path + "\" is outside the project: a prefab's path starts at its folder");
        }
        return String.join("/", steps);
    }
}
