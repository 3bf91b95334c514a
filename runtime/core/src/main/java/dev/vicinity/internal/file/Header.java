package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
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
        long nextId,
        List<LayerHeader> layers,
        String run,
        List<EntityRef> standing,
        @Nullable ProxyOptions derivationOfNewLayers) {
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
                .with("derive", derivationOfNewLayers == null ? null : LayerHeader.table(derivationOfNewLayers)));
    }

    static Header decode(byte[] bytes) {
        try {
            Entries entries = new Entries(RecordReader.table(bytes));
            Table derive = entries.optional("derive", Table.class);
            List<LayerHeader> layers = entries.list("layers", Table.class).stream()
                    .map(LayerHeader::of)
                    .toList();
            if (layers.stream().map(LayerHeader::name).distinct().count() < layers.size()) {
                throw new DamagedDataException("two layers have one name");
            }
            return new Header(
                    entries.get("contentHash", String.class),
                    Limits.positive(entries.get("cellSize", Double.class), "cellSize"),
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
