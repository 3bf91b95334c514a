package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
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
 * @param nextId the first id that it does not use: a baked one in a world, and one of its run in a save
 * @param run in a save: a name for the run that wrote it, whose ids it uses
 * @param standing in a save: the roots of the groups that stood because there was a source in them
 * @param derivationOfNewLayers in a save: how the proxies of layers that are yet to be named will be derived
 */
public record Header(
        String contentHash,
        double cellSize,
        Torus torus,
        long nextId,
        List<LayerHeader> layers,
        String run,
        List<EntityRef> standing,
        @Nullable ProxyOptions derivationOfNewLayers) {
    public String keyText(int layer, CellKey key) {
        return layers.get(layer)
                .rule()
                .cut()
                .over(cellSize, torus)
                .text(key, layers.get(layer).storey());
    }

    /** Whether it has anything that a reader of version 1 would get wrong. */
    public boolean needsVersion2() {
        return torus.wraps()
                || layers.stream().anyMatch(layer -> !layer.rule().further().isEmpty());
    }

    byte[] encode() {
        return RecordWriter.table(Table.of(
                        "contentHash",
                        contentHash,
                        "cellSize",
                        cellSize,
                        "nextId",
                        nextId,
                        "layers",
                        layers.stream().map(LayerHeader::table).toList(),
                        "run",
                        run,
                        "standing",
                        standing)
                .with("wrap", torus.wraps() ? List.of(torus.x(), torus.z()) : null)
                .with("derive", derivationOfNewLayers == null ? null : LayerHeader.table(derivationOfNewLayers)));
    }

    static Header decode(byte[] bytes) {
        try {
            Entries entries = new Entries(RecordReader.table(bytes));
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
                    Limits.positive(entries.get("cellSize", Double.class), "cellSize"),
                    wrap.size() == 2
                            ? new Torus(
                                    Limits.notNegative(wrap.get(0), "wrap"), Limits.notNegative(wrap.get(1), "wrap"))
                            : Torus.NONE,
                    entries.count("nextId"),
                    layers,
                    entries.get("run", String.class),
                    entries.list("standing", EntityRef.class),
                    derive == null ? null : LayerHeader.derivation(derive));
        } catch (InputException e) {
            throw new DamagedDataException("in the header, " + e.getMessage());
        }
    }
}
