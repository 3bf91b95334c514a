package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.record.Table;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** SHA-256 over a world's content as it is written: uncompressed, and without derived proxies or radii. */
public final class ContentHash {
    private final MessageDigest digest = sha256();

    public ContentHash(double cellSize, Torus torus) {
        digest.update(RecordWriter.table(
                Table.of("cellSize", cellSize).with("wrap", torus.wraps() ? List.of(torus.x(), torus.z()) : null)));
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
        ContentHash hash = new ContentHash(header.cellSize(), header.torus());
        for (int i = 0; i < header.layers().size(); i++) {
            int number = i;
            world.forEachLine(
                    number,
                    line -> hash.add(
                            header.layers().get(number),
                            line,
                            line.groups() > 0 ? world.require(Section.CELLS, number, line.key()) : new byte[0],
                            line.proxyStored() ? world.require(Section.PROXIES, number, line.key()) : new byte[0]));
        }
        return hash.finish();
    }

    /** A cell as a file holds it. A derived proxy does not count. */
    public void add(LayerHeader layer, ManifestLine line, byte[] content, byte[] proxy) {
        if (line.groups() > 0 || line.mergedBytes() == 0) {
            add(
                    LayerHeader.identity(
                            layer.name(), layer.storey(), layer.rule().cut()),
                    line.key(),
                    content,
                    line.authoredRecords() > 0 ? proxy : new byte[0]);
        }
    }

    /** Cells come in the file's order. */
    public void add(String layer, CellKey key, byte[] content, byte[] authoredProxy) {
        digest.update(RecordWriter.table(Table.of(
                "layer", layer, "x", key.x(), "z", key.z(), "content", content.length, "proxy", authoredProxy.length)));
        digest.update(content);
        digest.update(authoredProxy);
    }

    public String finish() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
