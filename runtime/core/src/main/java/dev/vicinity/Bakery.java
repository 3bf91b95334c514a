package dev.vicinity;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.asset.Ancestry;
import dev.vicinity.internal.asset.Importer;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.SharedPage;
import dev.vicinity.internal.json.HandEdits;
import dev.vicinity.internal.json.JsonSources;
import dev.vicinity.internal.json.PrefabJson;
import dev.vicinity.internal.reference.BakeChecks;
import dev.vicinity.internal.stream.bake.BakeRequest;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Streams JSON, scenes and exported folders into a world's "vfs" store, and bakes that with all else that the store
 * holds. An input that is refused may be partly in the store, so the world is of no further use.
 */
public final class Bakery {
    private final Kernel kernel;
    private final Path output;
    private final BakeChecks checks;
    private final JsonSources json;
    private final HandEdits handEdits = new HandEdits();
    private LongConsumer progress = entities -> {};
    private long entities;
    private @Nullable Path previous;
    private @Nullable Boolean navigation;
    private boolean spreadsIds;

    /** What comes before the settings of any input. */
    private final Settings fixed = new Settings();

    /** Refuses at once an output that a bake could not replace. */
    public Bakery(Vicinity world, Path output) {
        this(world.kernel, replaceable(output), new BakeChecks(world.kernel.world));
    }

    Bakery(Kernel kernel, Path output, BakeChecks checks) {
        this.kernel = kernel;
        this.output = output;
        this.checks = checks;
        this.json = new JsonSources(
                kernel.configuration,
                kernel.adder,
                kernel.proxyEditor,
                kernel.generators,
                checks,
                kernel.prefabs,
                kernel.world.stamps,
                this::count);
        kernel.configuration.configure(new Settings().store(Store.VFS));
    }

    /**
     * Bakes an exported folder as {@link Streaming#open(Path)} does: with a game's assets, prefabs and types of component, and
     * with no change to its world. The file holds no navigation mesh.
     */
    public static Baked bakeFolder(Vicinity game, Path folder, Path output, BakeOptions options) {
        game.kernel.world.holder.check();
        return new FolderWorld(game.kernel, folder, System::nanoTime).bake(replaceable(output), options);
    }

    /** Comes before the cell size of any input. */
    public Bakery cellSize(double metres) {
        kernel.configuration.configure(new Settings().cellSize(metres));
        fixed.cellSize(metres);
        return this;
    }

    /** Comes before the {@linkplain Settings#gridOrigin grid's origin} of any input. */
    public Bakery gridOrigin(double x, double z) {
        kernel.configuration.configure(new Settings().gridOrigin(x, z));
        fixed.gridOrigin(x, z);
        return this;
    }

    /** As {@link BakeOptions#previous}. A file that is missing or is no world file is refused at once. */
    public Bakery previous(Path world) {
        new ContentFile(world, FileKind.WORLD).close();
        previous = world;
        return this;
    }

    /** As {@link BakeOptions#navigation}. */
    public Bakery navigation(boolean stored) {
        navigation = stored;
        return this;
    }

    /** The layer of all that enters the store from now on and names none. */
    public Bakery layer(String name) {
        kernel.adder.fileUnder(name);
        return this;
    }

    /** After each group, tells how many entities have been read in all. */
    public Bakery onProgress(LongConsumer listener) {
        progress = listener;
        return this;
    }

    /**
     * While proxies are derived or the file is written, by this or by a script, gives a line such as {@code "deriving
     * proxies: 120 of 300 cells"} at that interval. It is called on the store's worker.
     */
    public Bakery onReport(Duration interval, Consumer<String> listener) {
        kernel.progress.reportTo(listener, interval);
        return this;
    }

    /** Reads a .json array of records, a .jsonl file, or an exported folder. */
    public Bakery addJson(Path input) throws IOException {
        // An export's times count from 0, whatever frames a script has run.
        if (!kernel.worldClock.isInUse()) {
            kernel.worldClock.set(0);
        }
        if (Files.isDirectory(input)) {
            kernel.scene.shared().offer(SharedPage.read(input));
            spreadsIds |= json.readExport(input, fixed, handEdits);
        } else if (PrefabJson.isPrefab(input)) {
            Log.warn(input + " is a prefab, so it is baked only where a record has it as its prefab");
        } else if (input.toString().toLowerCase(Locale.ROOT).endsWith(".jsonl")) {
            json.readLines(input);
        } else {
            json.readArray(input);
        }
        return this;
    }

    /** Reads a glTF, GLB or j3o scene, by the name under which the game's asset manager will find it. */
    public Bakery addScene(String name) {
        for (EntityRecord top : Importer.readForBake(kernel.assets, kernel.prefabs, checks, name)) {
            try {
                addNode(top, kernel.adder.layerAskedBy(top), name);
            } catch (InputException e) {
                throw new InputException(name + ": node " + Values.describe(top.name()) + ": " + e.getMessage());
            }
        }
        return this;
    }

    /** Resolves the references by name, and writes the file whole or not at all. Call it once. */
    public Baked bake() {
        checks.warnOfUnknownTypes();
        try (NewFile file = new NewFile(output, FileKind.WORLD)) {
            return bakeInto(file);
        }
    }

    Baked bakeInto(NewFile file) {
        kernel.configuration.configure(fixed);
        return kernel.files.baker.bake(
                new BakeRequest(
                        output, previous, checks.names, handEdits.encode(), spreadsIds, kernel.mesh, navigation),
                file);
    }

    private static Path replaceable(Path output) {
        new NewFile(output, FileKind.WORLD).close();
        return output;
    }

    private void addNode(EntityRecord root, String layer, String file) {
        EntityRecord group = withoutOtherLayers(root, Ancestry.of(root), layer, file);
        kernel.adder.addChecked(group, new long[group.size()], layer, () -> file);
        count(group.size());
    }

    /** A node that asks for another layer than its group's becomes a group of its own, where it stands. */
    private EntityRecord withoutOtherLayers(EntityRecord node, Ancestry ancestry, String layer, String file) {
        List<EntityRecord> kept = new ArrayList<>();
        for (EntityRecord child : node.children()) {
            Ancestry own = ancestry.child(child);
            if (child.components().get(Builtin.LAYER) != null
                    && !kernel.adder.layerAskedBy(child).equals(layer)) {
                addNode(own.standingAlone(child), kernel.adder.layerAskedBy(child), file);
            } else {
                kept.add(withoutOtherLayers(child, own, layer, file));
            }
        }
        return node.withChildren(kept);
    }

    private void count(int more) {
        entities += more;
        progress.accept(entities);
    }
}
