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
    private final MessageDigest digest;

    public ContentHash(double cellSize, Torus torus) {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
        digest.update(RecordWriter.table(
                Table.of("cellSize", cellSize).with("wrap", torus.wraps() ? List.of(torus.x(), torus.z()) : null)));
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
