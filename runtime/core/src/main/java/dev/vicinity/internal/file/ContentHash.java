package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.HashedForm;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.stamp.StampCodec;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Table;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/**
 * SHA-256 over a world's content in its {@link HashedForm}, without derived proxies or radii. Saves name their world by it, so it
 * owes nothing to how a file lays that content out.
 */
public final class ContentHash {
    private final MessageDigest digest = sha256();

    public ContentHash(Lattice grid) {
        Torus torus = grid.torus();
        digest.update(RecordWriter.table(Table.of("cellSize", grid.size())
                .with("gridOrigin", grid.originTable())
                .with("wrap", torus.wraps() ? List.of(torus.x(), torus.z()) : null)));
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }

    /** Reads all of a world file. */
    static String of(ContentFile world) {
        Header header = world.header();
        ContentHash hash = new ContentHash(header.grid());
        for (int i = 0; i < header.layers().size(); i++) {
            int number = i;
            world.forEachLine(
                    number,
                    line -> hash.add(
                            header.layers().get(number),
                            line,
                            line.groups() > 0 ? world.entries(number, line.key()) : List.of(),
                            line.proxyStored() ? world.proxy(number, line.key()) : new byte[0]));
        }
        return hash.finish(world.stamps());
    }

    /** A cell as a file holds it. A derived proxy does not count. */
    public void add(LayerHeader layer, ManifestLine line, List<LogEntry> groups, byte[] proxy) {
        if (line.groups() > 0 || line.mergedBytes() == 0) {
            add(
                    LayerHeader.identity(
                            layer.name(), layer.storey(), layer.rule().cut()),
                    line.key(),
                    groups,
                    line.authoredRecords() > 0 ? proxy : new byte[0]);
        }
    }

    /** Cells come in the file's order. */
    public void add(String layer, CellKey key, List<LogEntry> groups, byte[] authoredProxy) {
        byte[] content = HashedForm.ofEntries(groups);
        digest.update(RecordWriter.table(Table.of(
                "layer", layer, "x", key.x(), "z", key.z(), "content", content.length, "proxy", authoredProxy.length)));
        digest.update(content);
        digest.update(HashedForm.ofRecords(authoredProxy));
    }

    /** The stamps come last, in the order in which they apply. */
    public String finish(List<StoredStamp> stamps) {
        if (!stamps.isEmpty()) {
            digest.update(RecordWriter.table(Table.of("stamps", stamps.size())));
            digest.update(StampCodec.encode(stamps));
        }
        return HexFormat.of().formatHex(digest.digest());
    }
}
