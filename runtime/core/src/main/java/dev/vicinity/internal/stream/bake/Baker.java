package dev.vicinity.internal.stream.bake;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.reference.NamedRefs;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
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
            OpenWorld openWorld) {
        this.openWorld = openWorld;
        this.world = world;
        this.archive = archive;
        this.manifest = manifest;
        this.ledger = ledger;
        this.worldWriter = worldWriter;
        this.generators = generators;
        this.lostHandles = lostHandles;
    }

    public Baked bake(Path path) {
        return bake(path, new NamedRefs(), new byte[0]);
    }

    /** The placeholders of {@code names} become handles to the stored entities of those names. */
    public Baked bake(Path path, NamedRefs names, byte[] handEdits) {
        try (NewFile file = new NewFile(path, FileKind.WORLD)) {
            file.put(Section.HAND_EDITS, handEdits);
            ContentSource open = openWorld.file();
            if (open != null) {
                file.put(
                        Section.ANCESTORS,
                        archive.call(unused -> Ancestors.after(open)).encode());
            }
            generators.makeAreas(null, false);
            ledger.storeChanges();
            Map<Layer, LayerSnapshot> layers = new LinkedHashMap<>();
            manifest.layers(null)
                    .forEach(layer -> layers.put(
                            layer, new LayerSnapshot(manifest, ledger, layer, Baker::shouldBake).withWorldFile()));
            BakedIds bakedIds = assignIds(layers.values(), names);
            FarFieldLosses losses = new FarFieldLosses(path);

            Baked baked = archive.call(shelves -> worldWriter.write(layers, bakedIds, file, losses, shelves));
            world.editions.baked(baked.contentHash());
            losses.warn(List.copyOf(layers.keySet()));
            return baked;
        } catch (StoreException e) {
            // The worker wraps every error as a fault of the store, even a refused input.
            throw e.getCause() instanceof InputException refusal ? refusal : e;
        }
    }

    /** An endless generator's pristine cells are left out, since they depend on where the sources have been. */
    private static boolean shouldBake(Cell cell) {
        return !cell.stored().isPristine()
                || cell.isChanged()
                || requireNonNull(cell.layer().generator()).hasArea();
    }

    private BakedIds assignIds(Collection<LayerSnapshot> layers, NamedRefs names) {
        BakedIds bakedIds = new BakedIds(world.ids.nextBaked());
        if (ledger.anyReferences() || layers.stream().anyMatch(LayerSnapshot::haveFreshReferences)) {
            archive.call(shelves -> {
                bakedIds.resolveReferences(layers, names, world, shelves);
                return true;
            });
            lostHandles.refuse(bakedIds.unstored, layers);
        }
        return bakedIds;
    }
}
