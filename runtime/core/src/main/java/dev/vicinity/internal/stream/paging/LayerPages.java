package dev.vicinity.internal.stream.paging;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellTask;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.internal.stream.work.FaultReporter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one layer's manifest from the open world file, a page at a time. */
public final class LayerPages implements BakedManifest {
    /** Makes the pages of one layer, by its number in the file. */
    public interface Factory {
        LayerPages open(Layer layer, ContentSource file, int number);
    }

    public final ContentSource file;
    public final int number;
    final Layer layer;

    /** The entered pages. The worker looks here to see what it need not read. */
    final Set<CellKey> entered = ConcurrentHashMap.newKeySet();

    final PageFetcher fetcher;

    private final Archive archive;
    private final Manifest manifest;
    private LayerHeader.Changes changes = LayerHeader.Changes.NONE;

    /** The last span that a map asked for, the read of that span, and the lines of the last read that ended. */
    private @Nullable Span previewed;

    private @Nullable Future<List<ManifestLine>> previewing;
    private List<ManifestLine> preview = List.of();

    /** The page that {@link #lineInFile} last read. Only the worker uses it. */
    private List<ManifestLine> lastPage = List.of();

    public LayerPages(
            Archive archive,
            StoreReader reader,
            Manifest manifest,
            FaultReporter faults,
            Layer layer,
            ContentSource file,
            int number) {
        this.archive = archive;
        this.manifest = manifest;
        this.layer = layer;
        this.file = file;
        this.number = number;
        this.fetcher = new PageFetcher(this, reader, faults);
        layer.addToTotals(file.header().totals(number), 1);
        if (layer.proxyLevel == 0) {
            layer.widen(file.header().layers().get(number).spread());
        }
    }

    public static @Nullable LayerPages of(Layer layer) {
        return (LayerPages) layer.pages();
    }

    @Override
    public boolean isFetching() {
        return fetcher.isBusy();
    }

    @Override
    public int unreadablePages() {
        return fetcher.unreadable();
    }

    @Override
    public void enterUntilIdle(CellKey page, List<ManifestLine> lines) {
        enter(page, lines);
        fetcher.leaveWhenIdle(page);
    }

    @Override
    public LayerHeader.Changes changes() {
        return changes;
    }

    @Override
    public boolean knows(CellKey square) {
        return entered.contains(Span.pageOf(square)) || fetcher.hasCovered(Span.pageOf(square));
    }

    @Override
    public void require(CellKey square) {
        CellKey page = Span.pageOf(square);
        if (!knows(square)) {
            enterUntilIdle(page, archive.call(unused -> file.page(number, page)));
        }
    }

    @Override
    public Future<Runnable> readAhead(CellKey square) {
        CellKey page = Span.pageOf(square);
        return archive.submit(unused -> {
            List<ManifestLine> lines = file.page(number, page);
            return () -> {
                if (layer.pages() == this && !knows(square)) {
                    enterUntilIdle(page, lines);
                }
            };
        });
    }

    @Override
    public List<ManifestLine> unread(Span span) {
        if (fetcher.hasCovered(span)) {
            return List.of();
        }
        return archive.call(unused -> file.pages(number, span).stream()
                .filter(page -> !entered.contains(page))
                .flatMap(page -> file.page(number, page).stream())
                .toList());
    }

    /** On the worker: the lines of a square's page, for {@link #enterUntilIdle}; null if it is entered. */
    public @Nullable List<ManifestLine> unenteredPageOf(CellKey square) {
        CellKey page = Span.pageOf(square);
        return entered.contains(page) ? null : file.page(number, page);
    }

    /** Visits all the layer's lines as the file has them. This waits for the worker. */
    public void forEachInFile(Consumer<ManifestLine> visitor) {
        archive.call(unused -> {
            file.forEachLine(number, visitor);
            return true;
        });
    }

    /** On the worker, while the frame thread waits: the effective line of a cell of the file. */
    public ManifestLine lineInFile(CellKey key) {
        if (lastPage.isEmpty() || !Span.pageOf(lastPage.get(0).key()).equals(Span.pageOf(key))) {
            lastPage = file.page(number, Span.pageOf(key));
        }
        return effective(lastPage.stream()
                .filter(line -> line.key().equals(key))
                .findFirst()
                .orElse(ManifestLine.blank(key)));
    }

    /** As {@link #unread}, but without waiting: it gives the lines that an earlier call asked for. */
    public Stream<ManifestLine> preview(Span span) {
        if (previewing != null && previewing.isDone()) {
            preview = Archive.await(previewing);
            previewing = null;
        }
        if (previewing == null && !span.equals(previewed)) {
            previewed = span;
            previewing = archive.submit(unused -> readable(span));
        }
        return preview.stream().filter(line -> !entered.contains(Span.pageOf(line.key())));
    }

    /** Whether some squares may have content that is not in the grid. Near a source this does not wait. */
    public boolean mayHideContent(Span span, Predicate<ManifestLine> wanted) {
        try {
            return fetcher.isFetching(span)
                    || unread(span).stream().anyMatch(line -> line.groups() > 0 && wanted.test(line));
        } catch (StoreException unreadable) {
            return true;
        }
    }

    @Override
    public ManifestLine effective(ManifestLine line) {
        return effective(line, changes);
    }

    public static ManifestLine effective(ManifestLine line, LayerHeader.Changes changes) {
        boolean keepsAuthored = line.authoredRecords() > 0 && !(changes.overwritten() && line.groups() > 0);
        return !changes.rederived() || keepsAuthored ? line : line.withProxy(0, 0, false, false);
    }

    /** Changes how the layer's proxies are derived. {@code unread} are the lines of all pages that are not entered. */
    public void rederive(@Nullable Derivation derivation, boolean overwrite, List<ManifestLine> unread) {
        layer.grid().makeAllLinesCells();
        layer.addToTotals(totals(unread), -1);
        layer.setDerivation(derivation);
        changes = new LayerHeader.Changes(false, true, overwrite || changes.overwritten());
        layer.addToTotals(totals(unread), 1);
    }

    void enter(CellKey page, List<ManifestLine> lines) {
        if (entered.contains(page)) {
            return;
        }
        layer.grid().putLines(page, lines);
        entered.add(page);
        if (layer.pyramid() != null) {
            layer.pyramid().pageEntered();
        }
        if (layer.proxyLevel == 0) {
            applyRule(page, lines);
        }
    }

    /** Forgets a page's cells if all are idle. Returns false if it is worth trying again later. */
    boolean leave(CellKey page) {
        if (!entered.contains(page)) {
            return true;
        }
        List<Cell> cells = layer.grid().madeFromLines(page);
        for (Cell cell : cells) {
            if (cell.isChanged()) {
                return true;
            }
            if (cell.isListedAsWanted()
                    || cell.isFrozen()
                    || cell.task() != CellTask.NONE
                    || cell.standing().count() > 0
                    || cell.standing().anyExpected()) {
                return false;
            }
        }
        for (Cell cell : cells) {
            manifest.forget(cell);
            layer.addToTotals(
                    plus(LayerHeader.Totals.NONE, requireNonNull(cell.stored().bakedLine())), 1);
        }
        layer.grid().removeLines(page);
        entered.remove(page);
        return true;
    }

    /** Gives the cells that a source reaches the aims that they would have, had their page been there all along. */
    private void applyRule(CellKey page, List<ManifestLine> lines) {
        Lattice lattice = layer.lattice();
        boolean ofProxies = layer.proxies() > 0;
        List<Claim> claims = manifest.outlooks
                .latest()
                .demand(layer.name)
                .reachingInto(page, lattice.blocks(Span.PAGE_SIDE), layer.overhang(), ofProxies);
        for (int i = 0; !claims.isEmpty() && i < lines.size(); i++) {
            CellKey key = lines.get(i).key();
            for (int each = 0; each < claims.size(); each++) {
                if (claims.get(each).reach().mayHold(key, lattice, layer.overhang(), ofProxies)) {
                    applyRule(requireNonNull(layer.grid().get(key)));
                    break;
                }
            }
        }
    }

    private void applyRule(Cell cell) {
        cell.change(() -> {
            cell.setAim(manifest.outlooks.aim(layer.name, cell));
            ProxySlot proxy = cell.proxy();
            if (proxy != null && proxy.exists()) {
                proxy.setInReach(manifest.outlooks.wantsProxy(layer.name, cell));
            }
        });
    }

    /** On the worker. */
    private List<ManifestLine> readable(Span span) {
        try {
            return file.pages(number, span).stream()
                    .flatMap(page -> file.page(number, page).stream())
                    .toList();
        } catch (StoreException | DamagedDataException reportedWhenNeeded) {
            return List.of();
        }
    }

    private LayerHeader.Totals totals(List<ManifestLine> lines) {
        LayerHeader.Totals totals = LayerHeader.Totals.NONE;
        for (ManifestLine line : lines) {
            totals = plus(totals, line);
        }
        return totals;
    }

    private LayerHeader.Totals plus(LayerHeader.Totals totals, ManifestLine line) {
        return totals.plus(line, layer.proxyBytes(effective(line)));
    }
}
