package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of itself.
 *
 * @param contentHash a world's own; in a save, that of its world, or empty if none was open
 * @param grid the world's plain cells. Their origin is in a section of its own
 * @param nextId the first id that it does not use: a baked one in a world, and one of its run in a save
 * @param run in a save: a name for the run that wrote it, whose ids it uses
 * @param standing in a save: the roots of the groups that stood because there was a source in them
 * @param derivationOfNewLayers in a save: how the proxies of layers that are yet to be named will be derived
 * @param levels in a world: the totals of the upper levels of merged proxies, layer by layer and from the lowest
 */
public record Header(
        String contentHash,
        Lattice grid,
        long nextId,
        List<LayerHeader> layers,
        String run,
        List<EntityRef> standing,
        @Nullable ProxyOptions derivationOfNewLayers,
        List<LayerHeader.Totals> levels) {
    public double cellSize() {
        return grid.size();
    }

    public Torus torus() {
        return grid.torus();
    }

    public String keyText(int layer, CellKey key) {
        return layers.get(layer)
                .rule()
                .cut()
                .over(grid)
                .text(key, layers.get(layer).storey());
    }

    /** The number in the file's tables of a layer, or of a level above it. Levels follow on after all layers. */
    public int numberOf(int layer, int level) {
        return level == 0
                ? layer
                : layers.size()
                        + layers.stream()
                                .limit(layer)
                                .mapToInt(LayerHeader::upperLevels)
                                .sum()
                        + level
                        - 1;
    }

    public LayerHeader.Totals totals(int number) {
        return number < layers.size() ? layers.get(number).totals() : levels.get(number - layers.size());
    }

    /** Whether it has as many levels as its layers' derivations ask for, as a world must. */
    boolean hasItsLevels() {
        return levels.size()
                == layers.stream().mapToInt(LayerHeader::upperLevels).sum();
    }

    Table table() {
        return Table.of(
                        "contentHash",
                        contentHash,
                        "cellSize",
                        cellSize(),
                        "nextId",
                        nextId,
                        "layers",
                        layers.stream().map(LayerHeader::table).toList(),
                        "run",
                        run,
                        "standing",
                        standing)
                .with("wrap", torus().wraps() ? List.of(torus().x(), torus().z()) : null)
                .with(
                        "levels",
                        levels.isEmpty()
                                ? null
                                : levels.stream()
                                        .map(level ->
                                                Table.of("proxies", level.proxies(), "proxyBytes", level.proxyBytes()))
                                        .toList())
                .with("derive", derivationOfNewLayers == null ? null : LayerHeader.table(derivationOfNewLayers));
    }

    /** The content of {@link Section#GRID}. */
    byte[] gridSection() {
        Table origin = grid.originTable();
        return origin == null ? new byte[0] : RecordWriter.table(origin);
    }

    static Header of(Table table, byte[] gridSection) {
        try {
            Entries entries = new Entries(table);
            Table derive = entries.optional("derive", Table.class);
            List<LayerHeader> layers = entries.list("layers", Table.class).stream()
                    .map(LayerHeader::of)
                    .toList();
            if (layers.stream()
                            .map(layer -> List.of(layer.name(), layer.storey()))
                            .distinct()
                            .count()
                    < layers.size()) {
                throw new DamagedDataException("two layers have one name");
            }
            List<Double> wrap = entries.list("wrap", Double.class);
            return new Header(
                    entries.get("contentHash", String.class),
                    shifted(Lattice.of(Limits.positive(entries.get("cellSize", Double.class), "cellSize")), gridSection)
                            .on(
                                    wrap.size() == 2
                                            ? new Torus(
                                                    Limits.notNegative(wrap.get(0), "wrap"),
                                                    Limits.notNegative(wrap.get(1), "wrap"))
                                            : Torus.NONE),
                    entries.count("nextId"),
                    layers,
                    entries.get("run", String.class),
                    entries.list("standing", EntityRef.class),
                    derive == null ? null : LayerHeader.derivation(derive),
                    entries.list("levels", Table.class).stream()
                            .map(Entries::new)
                            .map(level -> new LayerHeader.Totals(
                                    0, 0, 0, 0, level.count("proxies"), level.count("proxyBytes")))
                            .toList());
        } catch (InputException e) {
            throw new DamagedDataException("in the header, " + e.getMessage());
        }
    }

    private static Lattice shifted(Lattice grid, byte[] section) {
        if (section.length == 0) {
            return grid;
        }
        Table origin = RecordReader.table(section);
        if (!(origin.get("x") instanceof Double x
                && origin.get("z") instanceof Double z
                && Math.abs(x) <= Limits.COORDINATE
                && Math.abs(z) <= Limits.COORDINATE)) {
            throw new DamagedDataException("its section \"grid\" gives no origin within the world");
        }
        return grid.withOrigin(x, z);
    }
}
