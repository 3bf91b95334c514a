package dev.vicinity.internal.stream.bake;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.internal.match.WorldScan;
import dev.vicinity.internal.reference.NamedRefs;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.internal.stream.persist.OpenWorld;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes all that the store knows as a world file, a cell at a time. */
public final class Baker {
    private final SharedStore shared;
    private final GroundLink ground;
    private final World world;
    private final Archive archive;
    private final Manifest manifest;
    private final Ledger ledger;
    private final WorldWriter worldWriter;
    private final Generators generators;
    private final LostHandles lostHandles;
    private final OpenWorld openWorld;

    public Baker(
            World world,
            Archive archive,
            Manifest manifest,
            Ledger ledger,
            WorldWriter worldWriter,
            Generators generators,
            LostHandles lostHandles,
            OpenWorld openWorld,
            GroundLink ground,
            SharedStore shared) {
        this.ground = ground;
        this.shared = shared;
        this.openWorld = openWorld;
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.worldWriter = worldWriter;
        this.generators = generators;
        this.lostHandles = lostHandles;
    }

    public Baked bake(BakeRequest request) {
        try (NewFile file = new NewFile(request.path(), FileKind.WORLD)) {
            return bake(request, file);
        }
    }

    /** The caller closes the file. */
    public Baked bake(BakeRequest request, NewFile file) {
        try {
            file.put(Section.HAND_EDITS, request.handEdits());
            ContentSource open = openWorld.file();
            Ancestors ofOpen = open == null ? Ancestors.NONE : archive.call(unused -> Ancestors.after(open));
            return request.previous() == null
                    ? bakeAlone(request, file, ofOpen)
                    : bakeAfter(request.previous(), request, file, ofOpen);
        } catch (StoreException e) {
            // The worker wraps every error as a fault of the store, even a refused input.
            throw e.getCause() instanceof InputException refusal ? refusal : e;
        }
    }

    private Baked bakeAlone(BakeRequest request, NewFile file, Ancestors ofOpen) {
        Map<Layer, LayerSnapshot> layers = snapshot();
        file.share(shared.forFile(FileKind.WORLD));
        long ofNewContent =
                request.spreadsIds() ? archive.call(shelves -> OwnNumbering.ofNewContent(layers.values(), shelves)) : 0;
        long first = Numbering.afterGap(world.ids.nextBaked(), ofNewContent);
        Baked baked = write(request, file, layers, new OwnNumbering(first, ofOpen));
        world.editions.baked(baked.contentHash());
        return baked;
    }

    private Baked bakeAfter(Path previous, BakeRequest request, NewFile file, Ancestors ofOpen) {
        try (Succession succession = readPrevious(previous, ofOpen)) {
            Map<Layer, LayerSnapshot> layers = snapshot();
            file.share(shared.forFile(FileKind.WORLD));
            archive.call(shelves -> {
                succession.match(layers.values(), shelves, worldWriter.progress);
                return true;
            });
            if (succession.foundIdsForeign()) {
                Log.warn("the ids in the inputs name other entities in " + previous.getFileName()
                        + ", as if exported from a world that was baked without it, so they are ignored");
            }
            return write(request, file, layers, succession);
        }
    }

    /** The file is closed again before anything else is done, since it may be the one that the bake replaces. */
    private Succession readPrevious(Path path, Ancestors ofOpen) {
        try (ContentSource previous = new ContentFile(path, FileKind.WORLD)) {
            Succession succession = new Succession(previous.header(), manifest.torus(), brought(previous, ofOpen));
            try {
                return archive.call(unused -> {
                    succession.read(previous, worldWriter.progress);
                    return succession;
                });
            } catch (RuntimeException | OutOfMemoryError e) {
                succession.close();
                throw e;
            }
        }
    }

    /** An export's ids hold while they are plausible, and a world's as far as it shares its past with the previous release. */
    private Succession.Brought brought(ContentSource previous, Ancestors ofOpen) {
        Ancestors lineage = WorldScan.lineageOf(previous);
        long nextId = previous.header().nextId();
        String last = world.editions.currentHash();
        if (last.isEmpty() || ofOpen.include(previous.header().contentHash())) {
            return new Succession.Brought(
                    last.isEmpty(), Ids.END_OF_BAKED, Math.max(nextId, world.ids.nextBaked()), lineage.and(ofOpen));
        }
        return new Succession.Brought(
                false,
                ofOpen.releases().isEmpty() ? lineage.nextIdOf(last) : lineage.sharedBelow(ofOpen),
                nextId,
                lineage);
    }

    private Map<Layer, LayerSnapshot> snapshot() {
        ground.outdateProxies();
        generators.makeAreas(null, false);
        ledger.storeChanges();
        Map<Layer, LayerSnapshot> layers = new LinkedHashMap<>();
        manifest.layers(null).stream()
                .filter(layer -> !layer.isHidden())
                .forEach(layer -> layers.put(
                        layer, new LayerSnapshot(manifest, ledger, layer, Baker::shouldBake).withWorldFile()));
        return layers;
    }

    private Baked write(BakeRequest request, NewFile file, Map<Layer, LayerSnapshot> layers, Numbering numbering) {
        BakedIds bakedIds = assignIds(layers.values(), request.names(), numbering, file);
        request.mesh()
                .bake(
                        request.storesMesh(),
                        worldWriter.progress,
                        (tile, block) -> file.put(Section.NAVIGATION, 0, tile, block));
        FarFieldLosses losses = new FarFieldLosses(request.path());
        Baked baked = archive.call(shelves -> worldWriter.write(layers, bakedIds, file, losses, shelves));
        losses.warn(List.copyOf(layers.keySet()));
        return baked;
    }

    /** An endless generator's pristine cells are left out, since they depend on where the sources have been. */
    private static boolean shouldBake(Cell cell) {
        return !cell.stored().isPristine()
                || cell.isChanged()
                || requireNonNull(cell.layer().generator()).hasArea();
    }

    private BakedIds assignIds(Collection<LayerSnapshot> layers, NamedRefs names, Numbering numbering, NewFile file) {
        BakedIds bakedIds = new BakedIds(numbering);
        if (ledger.logs.anyReferences() || layers.stream().anyMatch(LayerSnapshot::haveFreshReferences)) {
            archive.call(shelves -> {
                bakedIds.resolveReferences(layers, names, world, shelves);
                return true;
            });
            HandleCells generated = lostHandles.resolve(bakedIds.unstored, names.cells, layers);
            file.put(Section.HANDLE_CELLS, generated.encode());
            archive.call(unused -> {
                bakedIds.numberUnstored(generated);
                return true;
            });
        }
        return bakedIds;
    }
}
