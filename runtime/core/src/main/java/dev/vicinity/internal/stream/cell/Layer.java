package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.residency.Claim;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Place;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.stream.port.Tally;
import dev.vicinity.record.Limits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One layer's grid of cells, and the shelves on which its content and its proxies are stored. */
public final class Layer {
    /** Where a server keeps the avatars of the players who are away. */
    public static final String AVATARS = Builtin.HIDDEN + "avatars";

    /** What the manifest and the settings need of the layer's generator. */
    public interface Generator {
        /** Whether a square is wanted and not yet made. */
        boolean isDue(CellKey key);

        boolean hasArea();

        /** The squares that are to be made whether or not the rule wants them. */
        Set<CellKey> held();

        /** The game has taken an entity out of one of the layer's groups, so it may outlive the layer. */
        void noteTaken(LiveEntity top);

        /** Refuses settings that a generated layer cannot have. */
        void check(LayerRule rule);

        void check(@Nullable Derivation derivation);

        /** A pristine cell has been packed, and has no object until it is unpacked. */
        void packed(Cell cell);

        void unpacked(Cell cell);

        /** The layer has been emptied. */
        void forgetCells();
    }

    /** A layer together with the hidden layers that hold its levels of merged proxies. */
    public interface Levels {
        /** The layer with the content comes first. */
        List<Layer> levels();

        /** Whether the levels hold on to a cell, so that it must not be packed. */
        boolean refersTo(Cell cell);

        /** A page of one of the levels has come from the world file. */
        void pageEntered();
    }

    /** A square that need have no cell, as the rule sees it. */
    private record Square(
            Layer layer, CellKey key, @Nullable Box content) implements Place {
        @Override
        public Lattice lattice() {
            return layer.lattice;
        }

        @Override
        public int storey() {
            return layer.storey;
        }

        @Override
        public Box visibleBox() {
            return layer.visibleBox(key, content);
        }
    }

    private static final int FURTHEST_CELLS_OF_A_FOOTPRINT = 4;

    public final String name;

    /** A stacked layer has a {@code Layer} for each storey that has held anything. Any other layer is storey 0. */
    public final int storey;

    final Tally tally = new Tally();

    /** The part of its content that stands, and its proxies that are shown. */
    public final Tally standing = new Tally();

    public final Tally shownProxies = new Tally();

    /** The cells whose content or proxy is wanted, which are the only ones that the rule can release. */
    final List<Cell> wanted = new ArrayList<>();

    public final WideGroups wide = new WideGroups();

    Lattice lattice;
    CellGrid grid;

    /**
     * The heights between which all the layer's content has lain, and the furthest that a measured cell's content
     * sticks out.
     */
    double lowest = Double.POSITIVE_INFINITY;

    double highest = Double.NEGATIVE_INFINITY;
    double overhang;

    @Nullable
    Generator generator;

    int contentShelf;
    int proxyShelf;

    /** How the layer's proxies are derived, if they are. */
    @Nullable
    Derivation derivation;

    /** The furthest that a cell's colliders stick out of it; negative until a cell is known to have any. */
    double footprintOverhang = -1;

    long filledCells;
    long proxies;
    long proxyBytes;

    /**
     * The layer's part of the open world file; null if it has none or was cleared. The totals include cells not yet
     * read.
     */
    @Nullable
    BakedManifest pages;

    /** The levels of merged proxies that the layer belongs to, if there are several. */
    @Nullable
    Levels pyramid;

    public final int proxyLevel;

    final Manifest manifest;

    Layer(String name, int storey, Lattice lattice, int proxyLevel, Manifest manifest) {
        this.name = name;
        this.storey = storey;
        this.lattice = lattice;
        this.proxyLevel = proxyLevel;
        this.manifest = manifest;
        this.grid = new CellGrid(this, lattice);
        this.contentShelf = manifest.archive.newShelf();
        this.proxyShelf = manifest.archive.newShelf();
    }

    public Lattice lattice() {
        return lattice;
    }

    public CellGrid grid() {
        return grid;
    }

    public Place place(CellKey key) {
        return new Square(this, key, null);
    }

    /** A square as it would be if it held just what lies in a box. */
    public Place place(CellKey key, Box content) {
        return new Square(this, key, content);
    }

    public Place place(ManifestLine line) {
        return new Square(this, line.key(), line.notes().bounds());
    }

    /**
     * The lines of all the layer's cells in a span, by key. This waits for the pages of an open world that have not
     * been read.
     */
    public List<ManifestLine> lines(Span span) {
        List<ManifestLine> lines = new ArrayList<>();
        BakedManifest base = pages;
        if (base != null) {
            base.unread(span).forEach(line -> lines.add(base.effective(line)));
        }
        grid.within(span, cell -> lines.add(cell.line()));
        lines.sort(Comparator.comparing(ManifestLine::key));
        return lines;
    }

    /** Whether content for a square is about to come from the world file's manifest or from the layer's generator. */
    public boolean isContentComing(CellKey key) {
        return (pages != null && !pages.knows(key) && pages.isFetching())
                || (generator != null && generator.isDue(key));
    }

    /**
     * How far around a claim to look for the layer's cells; negative if the claim is too far above or below this
     * storey.
     */
    public double searchRadius(Claim claim) {
        double radius = claim.reach().extent(proxies > 0) * (1 << proxyLevel) + overhang;
        return lattice.isStacked() && claim.reach().isSource() && lattice.rise(claim.y(), storey) > radius
                ? -1
                : radius;
    }

    /** Runs a decision on each wanted cell, which returns false if nothing has changed. Cells that are wanted no longer leave the list. */
    public void decideWanted(Predicate<Cell> decision) {
        wanted.removeIf(cell -> decision.test(cell) && cell.unlistIfUnwanted());
    }

    /** Takes one cell off the list of wanted cells, if it is wanted no longer. */
    public void unlist(Cell cell) {
        if (cell.isListedAsWanted() && cell.unlistIfUnwanted()) {
            wanted.remove(cell);
        }
    }

    public int wantedCount() {
        return wanted.size();
    }

    public boolean wantsContent() {
        return wanted.stream().anyMatch(cell -> cell.isWanted() && cell.groups() > 0);
    }

    /** Whether it holds no content of the game's, so that reports and bakes leave it out. */
    public boolean isHidden() {
        return name.equals(AVATARS);
    }

    public long groups() {
        return tally.groups();
    }

    public long entities() {
        return tally.entities();
    }

    public long bytes() {
        return tally.bytes();
    }

    public long filledCells() {
        return filledCells;
    }

    public long proxies() {
        return proxies;
    }

    public long proxyBytes() {
        return proxyBytes;
    }

    public long proxyBytes(ManifestLine line) {
        Derivation derived = derivation(line);
        return derived == null
                ? line.authoredBytes() - line.mergedBytes()
                : derived.bytes(proxyRecords(line), line.mergedBytes());
    }

    public int proxyRecords(ManifestLine line) {
        Derivation derived = derivation(line);
        return derived == null ? line.authoredRecords() : derived.silhouette().boxCount((int) line.groups());
    }

    /** Adds to the totals, or takes from them, cells of the world file that have no object. */
    public void addToTotals(LayerHeader.Totals totals, int sign) {
        tally.add(sign * totals.groups(), sign * totals.entities(), sign * totals.bytes());
        filledCells += sign * totals.cells();
        proxies += sign * totals.proxies();
        proxyBytes += sign * totals.proxyBytes();
    }

    public double overhang() {
        return overhang;
    }

    public boolean hasFootprints() {
        return footprintOverhang >= 0;
    }

    /** How far from its square a cell's colliders are looked for. */
    public double footprintReach() {
        return Math.max(0, Math.min(footprintOverhang, FURTHEST_CELLS_OF_A_FOOTPRINT * lattice.size()));
    }

    public LayerHeader.Spread spread() {
        return new LayerHeader.Spread(lowest, highest, overhang, footprintOverhang);
    }

    public void widen(LayerHeader.Spread spread) {
        lowest = Math.min(lowest, spread.lowest());
        highest = Math.max(highest, spread.highest());
        overhang = Math.max(overhang, spread.overhang());
        footprintOverhang = Math.max(footprintOverhang, spread.footprintOverhang());
    }

    public int contentShelf() {
        return contentShelf;
    }

    public int proxyShelf() {
        return proxyShelf;
    }

    /** Gives an empty layer a shelf that has been filled for it. */
    public void takeShelf(int shelf) {
        manifest.archive.dropShelf(contentShelf);
        contentShelf = shelf;
    }

    public @Nullable Generator generator() {
        return generator;
    }

    public void setGenerator(@Nullable Generator newGenerator) {
        generator = newGenerator;
    }

    public @Nullable BakedManifest pages() {
        return pages;
    }

    public void setPages(BakedManifest baked) {
        pages = baked;
    }

    public @Nullable Derivation derivation() {
        return derivation;
    }

    /** How the proxy of a line is derived; null if the proxy is authored or there is none. */
    public @Nullable Derivation derivation(ManifestLine line) {
        return isDerived(line, proxyLevel) ? derivation : null;
    }

    /** Whether the proxy of a line is derived, given that its layer derives proxies and is of that proxy level. */
    public static boolean isDerived(ManifestLine line, int level) {
        return level > 0
                ? line.mergedBytes() > 0
                : line.groups() > 0 && line.authoredRecords() == 0 && !line.suppressed();
    }

    /** The caller must have the proxies derived anew. */
    public void setDerivation(@Nullable Derivation newDerivation) {
        derivation = newDerivation;
    }

    public @Nullable Levels pyramid() {
        return pyramid;
    }

    public void setPyramid(@Nullable Levels levels) {
        pyramid = levels;
    }

    public boolean hasLevels() {
        return derivation != null && derivation.options().levels() > 1;
    }

    /** This layer, and the hidden layers above it. */
    public List<Layer> levels() {
        return pyramid == null ? List.of(this) : pyramid.levels();
    }

    public List<Layer> upperLevels() {
        return levels().subList(1, levels().size());
    }

    /** A hidden layer for the next level of merged proxies. */
    public Layer nextLevel() {
        Layer upper = new Layer(name, storey, lattice.blocks(2), proxyLevel + 1, manifest);
        upper.derivation = derivation;
        return upper;
    }

    /** Whether the proxy of a square is shown, or the proxy of a block above it. */
    public boolean showsProxyOver(CellKey square) {
        CellKey key = square;
        for (Layer level : levels()) {
            Cell cell = level.grid.peek(key);
            if (cell != null && cell.showsProxy()) {
                return true;
            }
            key = key.block();
        }
        return false;
    }

    void reset(int newContentShelf, Lattice newLattice) {
        takeShelf(newContentShelf);
        manifest.archive.dropShelf(proxyShelf);
        proxyShelf = manifest.archive.newShelf();
        lattice = newLattice;
        grid = new CellGrid(this, newLattice);
        overhang = 0;
        footprintOverhang = -1;
        if (generator != null) {
            generator.forgetCells();
        }
        wanted.clear();
        wide.clear();
        pages = null;
        filledCells = 0;
        proxies = 0;
        proxyBytes = 0;
        tally.add(-groups(), -entities(), -bytes());
    }

    /** The box of a square between two heights, or within the storey if the layer is stacked. */
    Box box(CellKey key, double bottom, double top) {
        return Box.between(
                lattice.edgeX(key.x()),
                lattice.isStacked() ? storey * lattice.height() : bottom,
                lattice.edgeZ(key.z()),
                lattice.edgeX(key.x() + 1L),
                lattice.isStacked() ? (storey + 1.0) * lattice.height() : top,
                lattice.edgeZ(key.z() + 1L));
    }

    /**
     * The box that a camera must see. A column has no top or bottom, so it counts as high as the layer's content, which
     * may be measured from the ground.
     */
    Box visibleBox(CellKey key, @Nullable Box content) {
        Box own = content != null
                ? content
                : lowest > highest ? box(key, -Limits.COORDINATE, Limits.COORDINATE) : box(key, lowest, highest);
        double ground = lattice.isStacked() ? Double.NaN : groundUnder(key);
        if (Double.isNaN(ground)) {
            return own;
        }
        return Box.between(
                own.min().x(),
                own.min().y() + Math.min(0, ground - lattice.size()),
                own.min().z(),
                own.max().x(),
                own.max().y() + Math.max(0, ground + lattice.size()),
                own.max().z());
    }

    private double groundUnder(CellKey key) {
        try {
            return manifest.world.relief.heightAt(lattice.middleX(key), lattice.middleZ(key));
        } catch (RuntimeException reportedForItsTile) {
            return Double.NaN;
        }
    }
}
