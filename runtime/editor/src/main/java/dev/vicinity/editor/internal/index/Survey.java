package dev.vicinity.editor.internal.index;

import static java.util.Objects.requireNonNull;

import dev.vicinity.authoring.ArtScale;
import dev.vicinity.authoring.text.Cells;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Layer;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.info.CellEvent;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;

/** Works out a {@link Partition} from the index and the unsaved cells. It is made on the frame thread, and runs on another. */
public final class Survey implements Callable<Partition> {
    private static final int MOST_LISTED = 50;
    private static final int MOST_SETS_OF_ART = 10_000;

    /** A cell, as its files are added up. */
    private static final class Sum {
        final Set<ArtScale.Look> looks = new HashSet<>();
        long entities;
        long bytes;
        long widestRoot;
        double reach;
    }

    /** It names its layer by the folder, which is far quicker to hash. */
    private record Address(String folder, int x, int z) {}

    private final Partition.Request request;
    private final IndexFile index;
    private final ArtScale scale;
    private final Layers layers;
    private final Map<String, CellSummary> unsaved = new HashMap<>();

    /** The cells that further files may add to. */
    private final Map<Address, Sum> open = new HashMap<>();

    private final Map<Set<ArtScale.Look>, Long> weighed = new HashMap<>();
    private final List<Partition.Cell> inArea = new ArrayList<>();
    private final List<Partition.Cell> worst = new ArrayList<>();
    private final List<Partition.Cell> widest = new ArrayList<>();
    private long cells;
    private long entities;
    private long mostEntities;
    private long mostBytes;
    private long over;
    private long wide;

    public Survey(Partition.Request request, Document document, MapIndex index, ArtScale scale) {
        this.request = request;
        this.index = index.file;
        this.scale = scale;
        layers = document.layers();
        for (String file : document.unsavedFiles()) {
            Layer layer = layers.ofCell(file);
            if (layer != null) {
                unsaved.put(file, CellSummary.of(file, layer, document.groups(file), document.codec()));
            }
        }
    }

    @Override
    public Partition call() throws IOException {
        try (Connection database = index.open();
                Statement sql = database.createStatement();
                ResultSet row = sql.executeQuery("SELECT name, summary FROM files")) {
            while (row.next() && !Thread.currentThread().isInterrupted()) {
                if (!unsaved.containsKey(row.getString(1))) {
                    add(CellSummary.decode(row.getString(1), row.getBytes(2)));
                }
            }
        } catch (SQLException e) {
            throw index.failure(e).getCause();
        }
        unsaved.values().forEach(this::add);
        closeAll();
        return new Partition(request, cells, entities, mostEntities, mostBytes, over, wide, inArea, worst, widest);
    }

    private void add(CellSummary file) {
        Layer layer = layers.ofCell(file.file());
        if (layer == null || (request.layer() != null && !request.layer().equals(layer.name()))) {
            return;
        }
        Cells.Index cell = Layers.indexOf(file.file());
        int shift = request.doublings() + Partition.Request.MOST_HALVINGS;
        Set<Address> touched = new LinkedHashSet<>();
        for (int part = 0; part < file.entities().size(); part++) {
            if (file.entities().getInt(part) > 0) {
                long x = (long) CellSummary.PARTS * cell.x() + part % CellSummary.PARTS;
                long z = (long) CellSummary.PARTS * cell.z() + part / CellSummary.PARTS;
                Address address = new Address(layer.folder(), (int) (x >> shift), (int) (z >> shift));
                Sum sum = open.computeIfAbsent(address, unused -> new Sum());
                sum.entities += file.entities().getInt(part);
                sum.bytes += file.bytes().getInt(part);
                touched.add(address);
            }
        }
        boolean isFirst = true;
        for (Address address : touched) {
            addUses(file, requireNonNull(open.get(address)), isFirst);
            isFirst = false;
            if (request.doublings() <= 0 && !layer.cells().isStacked()) {
                close(address, requireNonNull(open.remove(address)));
            }
        }
    }

    /** The file's widest group counts in one of its parts. */
    private void addUses(CellSummary file, Sum sum, boolean hasWidest) {
        for (CellSummary.Use use : file.uses()) {
            ArtScale.Look look = use.look();
            double reach = use.reach(look == null ? 0 : scale.halfWidth(look.model()));
            if (hasWidest && reach > sum.reach) {
                sum.reach = reach;
                sum.widestRoot = use.root();
            }
            if (look != null) {
                sum.looks.add(look);
            }
        }
    }

    private void closeAll() {
        open.forEach(this::close);
        open.clear();
    }

    private void close(Address address, Sum sum) {
        if (weighed.size() > MOST_SETS_OF_ART) {
            weighed.clear();
        }
        Layer layer = requireNonNull(layers.byFolder().get(address.folder()));
        Cells grid = layer.cells();
        CellEvent.Square first = grid.bounds(new Cells.Index(0, 0, 0));
        double size = Math.scalb(grid.size(), request.doublings());
        double minX = first.minX() + size * address.x();
        double minZ = first.minZ() + size * address.z();
        Partition.Cell cell = new Partition.Cell(
                layer.name(),
                address.x() + ":" + address.z(),
                new CellEvent.Square(minX, minZ, minX + size, minZ + size),
                sum.entities,
                sum.bytes,
                weighed.computeIfAbsent(sum.looks, scale::bytes),
                sum.widestRoot,
                sum.reach);
        cells++;
        entities += cell.entities();
        mostEntities = Math.max(mostEntities, cell.entities());
        mostBytes = Math.max(mostBytes, cell.bytes());
        if (request.isOver(cell)) {
            over++;
            keepHighest(
                    worst,
                    cell,
                    each -> Math.max(
                            each.entities() / (double) request.entityBudget(),
                            each.bytes() / (double) request.byteBudget()));
        }
        if (cell.hasWideGroup()) {
            wide++;
            keepHighest(widest, cell, Partition.Cell::reach);
        }
        CellEvent.Square area = request.area();
        if (minX < area.maxX() && minX + size > area.minX() && minZ < area.maxZ() && minZ + size > area.minZ()) {
            inArea.add(cell);
        }
    }

    private static void keepHighest(
            List<Partition.Cell> list, Partition.Cell cell, ToDoubleFunction<Partition.Cell> rank) {
        list.add(cell);
        list.sort(Comparator.comparingDouble(rank).reversed());
        list.subList(Math.min(MOST_LISTED, list.size()), list.size()).clear();
    }
}
