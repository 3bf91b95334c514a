package dev.vicinity.internal.file;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cell's line in a manifest.
 *
 * @param authoredBytes with no authored records, the size of its merged proxy if that is known
 * @param suppressed whether it is to have no proxy, not even a derived one
 * @param proxyStored whether the file has a block for its proxy
 * @param inVfs in a save: whether it goes back to the "vfs" store
 */
public record ManifestLine(
        CellKey key,
        long groups,
        long entities,
        long bytes,
        int authoredRecords,
        int authoredBytes,
        boolean suppressed,
        boolean proxyStored,
        boolean inVfs,
        Notes notes) {
    /**
     * What only some layers' cells have.
     *
     * @param generated whether its layer's generator has had its turn there
     * @param bounds the box around its content, which is never changed
     * @param footprint the same around its colliders
     */
    public record Notes(
            boolean generated,
            @Nullable Box bounds,
            @Nullable Box footprint) {
        public static final Notes NONE = new Notes(false, null, null);
    }

    public static ManifestLine blank(CellKey key) {
        return new ManifestLine(key, 0, 0, 0, 0, 0, false, false, false, Notes.NONE);
    }

    public int mergedBytes() {
        return authoredRecords == 0 ? authoredBytes : 0;
    }

    public ManifestLine withContent(long newGroups, long newEntities, long newBytes, @Nullable Box moreFootprint) {
        return new ManifestLine(
                key,
                newGroups,
                newEntities,
                newBytes,
                authoredRecords,
                authoredBytes,
                suppressed,
                proxyStored,
                inVfs,
                moreFootprint == null
                        ? notes
                        : new Notes(notes.generated, notes.bounds, Box.union(notes.footprint, moreFootprint)));
    }

    public ManifestLine withMore(long moreGroups, long moreEntities, long moreBytes) {
        return withContent(groups + moreGroups, entities + moreEntities, bytes + moreBytes, null);
    }

    public ManifestLine withProxy(int records, int size, boolean isSuppressed, boolean isStored) {
        return new ManifestLine(key, groups, entities, bytes, records, size, isSuppressed, isStored, inVfs, notes);
    }

    /** {@code checksums} are those of the cells' blocks, by {@link CellChecksums#slot}. */
    static byte[] encode(List<ManifestLine> page, int[] checksums) {
        ByteWriter out = new ByteWriter();
        for (ManifestLine line : page) {
            int checksum = checksums[CellChecksums.slot(line.key)];
            out.signed(line.key.x());
            out.signed(line.key.z());
            LongStream.of(line.groups, line.entities, line.bytes, line.authoredRecords, line.authoredBytes)
                    .forEach(out::unsigned);
            out.unsigned((line.suppressed ? 1 : 0)
                    | (line.proxyStored ? 2 : 0)
                    | (line.inVfs ? 4 : 0)
                    | (line.notes.generated ? 8 : 0)
                    | (line.notes.bounds == null ? 0 : 16)
                    | (line.notes.footprint == null ? 0 : 32)
                    | (checksum == 0 ? 0 : 64));
            if (checksum != 0) {
                out.unsigned(Integer.toUnsignedLong(checksum));
            }
            Stream.of(line.notes.bounds, line.notes.footprint)
                    .filter(Objects::nonNull)
                    .flatMap(box -> Stream.of(box.min(), box.max()))
                    .flatMapToDouble(corner -> DoubleStream.of(corner.x(), corner.y(), corner.z()))
                    .forEach(number -> out.signed(Double.doubleToLongBits(number)));
        }
        return out.toArray();
    }

    /** It fills in the checksums that the lines give. */
    static List<ManifestLine> decode(CellKey page, byte[] bytes, int[] checksums) {
        ByteReader in = new ByteReader(bytes, 0, bytes.length);
        List<ManifestLine> lines = new ArrayList<>();
        while (in.hasMore()) {
            CellKey key = new CellKey((int) in.signed(), (int) in.signed());
            if (!Span.pageOf(key).equals(page)
                    || (!lines.isEmpty() && lines.get(lines.size() - 1).key.compareTo(key) >= 0)) {
                throw new DamagedDataException("cell " + key + " is out of place in the manifest");
            }
            int groups = count(in);
            int entities = count(in);
            int size = count(in);
            int records = count(in);
            int proxySize = count(in);
            long flags = in.unsigned();
            checksums[CellChecksums.slot(key)] = (flags & 64) == 0 ? 0 : (int) in.unsigned();
            lines.add(new ManifestLine(
                    key,
                    groups,
                    entities,
                    size,
                    records,
                    proxySize,
                    (flags & 1) != 0,
                    (flags & 2) != 0,
                    (flags & 4) != 0,
                    (flags & (8 | 16 | 32)) == 0
                            ? Notes.NONE
                            : new Notes(
                                    (flags & 8) != 0,
                                    (flags & 16) == 0 ? null : box(in),
                                    (flags & 32) == 0 ? null : box(in))));
        }
        return lines;
    }

    private static Box box(ByteReader in) {
        double[] n = DoubleStream.generate(() -> Double.longBitsToDouble(in.signed()))
                .limit(6)
                .toArray();
        if (!Arrays.stream(n).allMatch(Double::isFinite)) {
            throw new DamagedDataException("a box in the manifest is not finite");
        }
        return Box.between(n[0], n[1], n[2], n[3], n[4], n[5]);
    }

    private static int count(ByteReader in) {
        long count = in.unsigned();
        if (count < 0 || count > Integer.MAX_VALUE) {
            throw new DamagedDataException("a count in the manifest is too large");
        }
        return (int) count;
    }
}
