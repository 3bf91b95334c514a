package dev.vicinity.internal.stream.persist;

import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.KeyIndex;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.file.SharedStore;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.ContentRemover;
import dev.vicinity.internal.stream.keys.KeyChecks;
import dev.vicinity.internal.stream.keys.KeyKeeper;
import dev.vicinity.internal.stream.keys.Keys;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Opens and closes the world file. */
public final class WorldOpener {
    private final SharedStore shared;
    private final GeneratorSeeds seeds;
    private final World world;
    private final WorldClock clock;
    private final Manifest manifest;
    private final Ledger ledger;
    private final OpenWorld openWorld;
    private final FileCallLock lock;
    private final HeaderChecks headerChecks;
    private final IdReissuer reissuer;
    private final Keys keys;
    private final KeyChecks keyChecks;
    private final KeyKeeper keyKeeper;
    private final Configuration configuration;
    private final ContentRemover remover;

    public WorldOpener(
            World world,
            WorldClock clock,
            Manifest manifest,
            Ledger ledger,
            OpenWorld openWorld,
            FileCallLock lock,
            HeaderChecks headerChecks,
            IdReissuer reissuer,
            Keys keys,
            KeyChecks keyChecks,
            KeyKeeper keyKeeper,
            Configuration configuration,
            ContentRemover remover,
            GeneratorSeeds seeds,
            SharedStore shared) {
        this.seeds = seeds;
        this.shared = shared;
        this.world = world;
        this.clock = clock;
        this.manifest = manifest;
        this.ledger = ledger;
        this.openWorld = openWorld;
        this.lock = lock;
        this.headerChecks = headerChecks;
        this.reissuer = reissuer;
        this.keys = keys;
        this.keyChecks = keyChecks;
        this.keyKeeper = keyKeeper;
        this.configuration = configuration;
        this.remover = remover;
    }

    /** The content source is asked for only if the store is empty, and is closed with the world. */
    public void open(Supplier<ContentSource> source) {
        lock.reset("open", () -> openFile(source));
    }

    public void close() {
        lock.reset("close", this::closeFile);
    }

    private void openFile(Supplier<ContentSource> source) {
        refuseUnlessEmpty();
        ContentSource opened = source.get();
        Ancestors ancestors;
        KeyIndex index;
        AgendaCells agenda;
        Map<String, Blob> parts;
        List<StoredStamp> stamps;
        try {
            stamps = Damage.refusing(opened.name(), opened::stamps);
            parts = Damage.refusing(opened.name(), () -> SharedBytes.of(opened));
            ancestors = Damage.refusing(opened.name(), () -> Ancestors.of(opened));
            index = Damage.refusing(opened.name(), () -> new KeyIndex(opened));
            seeds.addHandleCells(
                    Damage.refusing(opened.name(), () -> HandleCells.decode(opened.section(Section.HANDLE_CELLS))));
            agenda = Damage.refusing(opened.name(), () -> AgendaCells.of(opened));
            keyChecks.checkOpened(opened, index);
            check(opened.header(), opened.name());
            startAfresh(true);
            configuration.adopt(opened.header());
        } catch (RuntimeException | OutOfMemoryError e) {
            opened.close();
            throw e;
        }

        IdReissuer.mapStoredHandles(world, world.editions.open(opened.header().contentHash(), ancestors.nextIds()));

        world.ids.forgetBaked();
        world.ids.reserveBelow(opened.header().nextId());
        world.absences.someRevived();
        shared.open(parts);
        world.stamps.open(stamps);
        clock.set(0);
        openWorld.open(opened, ancestors, agenda);
        keys.setIndex(index);
        keyKeeper.settle();
    }

    private void closeFile() {
        if (manifest.worldIsOpen()) {
            ledger.requireRoomToEmpty(0);
            startAfresh(false);
            keys.setIndex(null);
            openWorld.close();
            world.types.versions.keepAtFirst(Map.of());
            shared.open(Map.of());
            world.stamps.open(List.of());
            keyKeeper.settle();
        }
    }

    private void refuseUnlessEmpty() {
        if (manifest.worldIsOpen()) {
            throw new IllegalStateException("a world file is open already: close it first");
        }
        for (Layer layer : manifest.layers) {
            if (layer.groups() + layer.proxies() > 0) {
                throw new IllegalStateException("the store must be empty, but the layer " + Values.describe(layer.name)
                        + " has content: clear it first");
            }
        }
    }

    private void check(Header header, String name) {
        if (header.nextId() < Ids.FIRST_BAKED || header.nextId() > Ids.END_OF_BAKED) {
            throw Damage.of(name, "its ids are not baked ones");
        }
        try {
            headerChecks.check(header);
            configuration.checkAdoption(header);
        } catch (InputException e) {
            throw new InputException(name + " cannot be opened: " + e.getMessage());
        }
        ledger.requireRoomToEmpty(0);
    }

    /** Empties the store, and frees the ids of the loose entities whose originals can now come back. */
    private void startAfresh(boolean freesBakedIds) {
        boolean generates = manifest.layers.stream().anyMatch(layer -> layer.generator() != null);
        remover.empty();
        keyKeeper.rebuild(() -> reissuer.reissueLoose(
                id -> (freesBakedIds && world.editions.editionOf(id) != null) || (generates && Ids.isGenerated(id))));
        // The hooks of the restarted entities may have added to the store.
        remover.empty();
    }
}
