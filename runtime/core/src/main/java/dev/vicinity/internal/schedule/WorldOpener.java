package dev.vicinity.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LastingFile;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.Section;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Opens and closes the world file. */
public final class WorldOpener {
    public final FileCallLock lock = new FileCallLock();

    private final Parts parts;
    private final Manifest manifest;
    private final Configuration configuration;
    private final ContentRemover remover;
    private @Nullable LastingFile file;

    WorldOpener(Parts parts, Configuration configuration, ContentRemover remover) {
        this.parts = parts;
        this.manifest = parts.manifest();
        this.configuration = configuration;
        this.remover = remover;
    }

    public void open(Path path) {
        lock.run("open", () -> openFile(path));
    }

    public void close() {
        lock.run("close", this::closeFile);
    }

    private void openFile(Path path) {
        refuseUnlessEmpty();
        LastingFile opened = new LastingFile(path, FileKind.WORLD);
        try {
            check(opened.header(), Values.describe(String.valueOf(path.getFileName())));
            startAfresh(true);
            configuration.adopt(opened.header());
        } catch (RuntimeException | OutOfMemoryError e) {
            opened.close();
            throw e;
        }
        file = opened;
        IdReissuer.mapStoredHandles(
                parts.world(), parts.world().editions.open(opened.header().contentHash()));
        manifest.setWorldIsOpen(true);
        parts.world().ids.forgetBaked();
        parts.world().ids.reserveBelow(opened.header().nextId());
        parts.world().absences.someRevived();
        opened.header().layers().forEach(layer -> mount(manifest.layer(layer.name(), layer.storey())));
    }

    private void closeFile() {
        LastingFile closing = file;
        if (closing != null) {
            parts.ledger().requireRoomToEmpty(0);
            startAfresh(false);
            file = null;
            manifest.setWorldIsOpen(false);
            // Behind the reads that are still queued.
            parts.archive().call(unused -> {
                closing.close();
                return true;
            });
        }
    }

    public @Nullable String contentHash() {
        return file == null ? null : file.header().contentHash();
    }

    /** Once the worker has ended. */
    void releaseFile() {
        if (file != null) {
            file.close();
        }
    }

    @Nullable
    LastingFile file() {
        return file;
    }

    /** A layer's number in the open world file, or -1. */
    int numberOf(String layer, int storey) {
        List<LayerHeader> layers = file == null ? List.of() : file.header().layers();
        return IntStream.range(0, layers.size())
                .filter(i -> layers.get(i).name().equals(layer) && layers.get(i).storey() == storey)
                .findFirst()
                .orElse(-1);
    }

    /** Lays an empty layer over its part of the world file. */
    LayerPages mount(Layer layer) {
        LastingFile open = requireNonNull(file);
        int number = numberOf(layer.name, layer.storey);
        ProxyOptions derivation = open.header().layers().get(number).derivation();
        layer.setDerivation(derivation == null ? null : Derivation.of(derivation, parts.scene()));
        parts.archive()
                .mount(layer.contentShelf(), new BakedLayer(open, number, Section.CELLS, configuration.storeOr(null)));
        parts.archive()
                .mount(layer.proxyShelf(), new BakedLayer(open, number, Section.PROXIES, configuration.storeOr(null)));
        LayerPages pages = new LayerPages(parts, layer, open, number);
layer.setPages(pages);
        parts.pyramids().ensure(layer);
        for (Layer upper : layer.upperLevels()) {
            int its = open.header().numberOf(number, upper.proxyLevel);
            parts.archive()
                    .mount(upper.proxyShelf(), new BakedLayer(open, its, Section.PROXIES, configuration.storeOr(null)));
            upper.setPages(new LayerPages(parts, upper, open, its));
        }
        manifest.setAimsStale(true);
        return pages;
    }

    private void refuseUnlessEmpty() {
        if (file != null) {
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
            throw new InputException(name + " is damaged: its ids are not baked ones");
        }
        try {
            HeaderChecks.check(header, parts);
            configuration.checkAdoption(header);
        } catch (InputException e) {
            throw new InputException(name + " cannot be opened: " + e.getMessage());
        }
        parts.ledger().requireRoomToEmpty(0);
    }

    /** Empties the store, and frees the ids of the loose entities whose originals can now come back. */
    private void startAfresh(boolean freesBakedIds) {
        boolean generates = manifest.layers.stream().anyMatch(layer -> layer.generator() != null);
        remover.empty();
        IdReissuer.ofLoose(
                parts,
                id -> (freesBakedIds && parts.world().editions.editionOf(id) != null)
                        || (generates && Ids.isGenerated(id)));
        // The hooks of those may have added to it.
        remover.empty();
    }
}
