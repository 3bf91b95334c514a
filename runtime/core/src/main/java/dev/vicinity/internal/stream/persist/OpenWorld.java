package dev.vicinity.internal.stream.persist;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.cell.AwayGroups;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.paging.BakedLayer;
import dev.vicinity.internal.stream.paging.LayerPages;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.ProxyOptions;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The world file that is open, if one is. */
public final class OpenWorld {
    private final ScenePort scene;
    private final Archive archive;
    private final Manifest manifest;
    private final Configuration configuration;
    private final Pyramids pyramids;
    private final LayerPages.Factory pagesFactory;
    private final Supplier<AwayGroups> away;
    private @Nullable ContentSource file;
    private AgendaCells agenda = new AgendaCells();
    private Ancestors ancestors = Ancestors.NONE;

    public OpenWorld(
            ScenePort scene,
            Archive archive,
            Manifest manifest,
            Configuration configuration,
            Pyramids pyramids,
            Supplier<AwayGroups> away,
            LayerPages.Factory pagesFactory) {
        this.away = away;
        this.scene = scene;
        this.archive = archive;
        this.manifest = manifest;
        this.configuration = configuration;
        this.pyramids = pyramids;
        this.pagesFactory = pagesFactory;
    }

    /** Makes a file the base of the store, which must be empty. */
    void open(ContentSource opened, Ancestors itsAncestors, AgendaCells itsAgenda) {
        agenda = itsAgenda;
        file = opened;
        ancestors = itsAncestors;
        manifest.setWorldIsOpen(true);
        opened.header().layers().forEach(layer -> mount(manifest.layer(layer.name(), layer.storey())));
    }

    /** The store must have been emptied. */
    void close() {
        ContentSource closing = requireNonNull(file);
        file = null;
        agenda = new AgendaCells();
        ancestors = Ancestors.NONE;
        manifest.setWorldIsOpen(false);
        // The worker closes the file, after the reads that are still queued.
        archive.call(unused -> {
            closing.close();
            return true;
        });
    }

    /** Closes the file directly, once the worker has ended. */
    public void releaseFile() {
        if (file != null) {
            file.close();
        }
    }

    public @Nullable String contentHash() {
        return file == null ? null : file.header().contentHash();
    }

    public Ancestors ancestors() {
        return ancestors;
    }

    public @Nullable ContentSource file() {
        return file;
    }

    /** A layer's number in the open world file, or -1. */
    public int numberOf(String layer, int storey) {
        List<LayerHeader> layers = file == null ? List.of() : file.header().layers();
        return IntStream.range(0, layers.size())
                .filter(i -> layers.get(i).name().equals(layer) && layers.get(i).storey() == storey)
                .findFirst()
                .orElse(-1);
    }

    /** Gives an empty layer its part of the world file. */
    public LayerPages mount(Layer layer) {
        ContentSource open = requireNonNull(file);
        int number = numberOf(layer.name, layer.storey);
        ProxyOptions derivation = open.header().layers().get(number).derivation();
        layer.setDerivation(derivation == null ? null : Derivation.of(derivation, scene));
        archive.mount(layer.contentShelf(), new BakedLayer(open, number, configuration.storeOr(null)));
        archive.mount(layer.proxyShelf(), new BakedLayer(open, number, configuration.storeOr(null)));
        away.get().mounted(layer.contentShelf(), agenda.in(number));
        LayerPages pages = pagesFactory.open(layer, open, number);
        layer.setPages(pages);
        pyramids.ensure(layer);
        for (Layer upper : layer.upperLevels()) {
            int its = open.header().numberOf(number, upper.proxyLevel);
            archive.mount(upper.proxyShelf(), new BakedLayer(open, its, configuration.storeOr(null)));
            upper.setPages(pagesFactory.open(upper, open, its));
        }
        manifest.setAimsStale(true);
        return pages;
    }
}
