package dev.vicinity.internal.codec;

import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one cell, with a column for each property and a row for each entity. Groups go by their root's id, and a group's
 * rows depth first. All is checked when it is read, so no later call fails. It is immutable, and keeps the bytes as they
 * are stored.
 */
public final class Columns {
    private final byte[] bytes;
    private final List<Table> componentTables = new ArrayList<>();
    private final Pool componentPool;
    private final Pool stemPool;
    private final Pool keyPool;
    private final Pool valuePool;
    private final int groups;
    private final int rows;
    private final BitColumn firstRows;

    /** The sums of the sizes of the groups' entries, which is what streaming counts as their bytes. */
    private final BitColumn firstBytes;

    private final BitColumn ids;
    private final BitColumn numbers;
    private final BitColumn firstAttributes;
    private final BitColumn depths;
    private final BitColumn components;
    private final BitColumn stems;
    private final BitColumn keys;
    private final BitColumn values;
    private final TransformColumns transforms;
    private final @Nullable KeyColumns lastingKeys;
    private boolean anyValueRefers;

    private Columns(byte[] bytes, RecordReader reader) {
        this.bytes = bytes;
        ByteReader in = new ByteReader(bytes, 0, Math.max(0, bytes.length - BitColumn.PADDING));
        componentPool = new Pool(in, each -> componentTables.add(reader.components(each)));
        stemPool = new Pool(in, ValueCodec::passText);
        keyPool = new Pool(in, ValueCodec::passText);
        valuePool = new Pool(in, each -> anyValueRefers |= ValueCodec.pass(each));
        groups = count(in, bytes.length);
        rows = count(in, bytes.length);
        int attributes = count(in, bytes.length - rows);
        firstRows = BitColumn.read(in, groups + 1);
        firstBytes = BitColumn.read(in, groups + 1);
        ids = BitColumn.read(in, rows);
        numbers = BitColumn.read(in, rows);
        firstAttributes = BitColumn.read(in, rows + 1);
        depths = BitColumn.read(in, rows);
        components = BitColumn.read(in, rows);
        stems = BitColumn.read(in, rows);
        keys = BitColumn.read(in, attributes);
        values = BitColumn.read(in, attributes);
        transforms = new TransformColumns(in, rows);
        lastingKeys = KeyColumns.read(in, rows);
        check(attributes);
    }

    /** The entries are in order of their roots' ids, and none is a tombstone. */
    public static Columns of(List<LogEntry> groups, RecordReader reader) {
        try {
            return read(ColumnWriter.encode(groups), reader);
        } catch (InputException e) {
            throw new DamagedDataException(e.describe(0));
        }
    }

    /** It keeps the array. */
    public static Columns read(byte[] bytes, RecordReader reader) {
        try {
            return new Columns(bytes, reader);
        } catch (InputException e) {
            throw new DamagedDataException(e.describe(0));
        }
    }

    /** Not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    /** The entries that it was made of. */
    public List<LogEntry> entries() {
        return entriesWith(id -> true);
    }

    /** Those of them that have an entity whose id passes a test. */
    public List<LogEntry> entriesWith(LongPredicate member) {
        List<LogEntry> entries = new ArrayList<>();
        ByteWriter body = new ByteWriter();
        ByteWriter table = new ByteWriter();
        for (int row = 0; row < rows; row++) {
            if (member.test(id(row))) {
                int group = groupOf(row);
                entries.add(entry(firstRow(group), firstRow(group + 1), body, table));
                row = firstRow(group + 1) - 1;
            }
        }
        return entries;
    }

    public int groups() {
        return groups;
    }

    public int rows() {
        return rows;
    }

    /** The row of a group's root. For the group after the last it is the number of rows. */
    public int firstRow(int group) {
        return firstRows.getInt(group);
    }

    /** The group that a row is in. For the row after the last it is the number of groups. */
    public int groupOf(int row) {
        if (groups == rows) {
            return row;
        }
        int low = 0;
        for (int high = groups; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (firstRow(middle) <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    /** The size of the entries of the groups from {@code first} to before {@code end}. */
    public long entryBytes(int first, int end) {
        return firstBytes.get(end) - firstBytes.get(first);
    }

    public long id(int row) {
        return ids.get(row);
    }

    /** Whether each row's id is one more than the one before it, as after a first bake. */
    public boolean hasConsecutiveIds() {
        return ids.countsUp();
    }

    /** 0 for a root. A row's parent is the nearest before it that is less deep. */
    public int depth(int row) {
        return depths.getInt(row);
    }

    /** The distinct tables of components, which name all the art that the cell needs. They leave out keys. */
    public List<Table> componentTables() {
        return componentTables;
    }

    /** The place of a row's components among the {@link #componentTables}. */
    public int componentTable(int row) {
        return components.getInt(row);
    }

    /** Some components, with a row's key if it has one. */
    public Table withKey(Table shared, int row) {
        return lastingKeys == null ? shared : lastingKeys.addTo(shared, row);
    }

    /** How many distinct {@linkplain NumberedName stems} the names have. */
    public int stems() {
        return stemPool.size();
    }

    public String stemText(int stem) {
        return (String) stemPool.value(stem, null);
    }

    public int stem(int row) {
        return stems.getInt(row);
    }

    public long nameNumber(int row) {
        return numbers.get(row);
    }

    public String name(int row) {
        return new NumberedName(stemText(stem(row)), nameNumber(row)).text();
    }

    /** A row's transform, with {@code height} for its y unless that is NaN. */
    public Transform transform(int row, double height) {
        return transforms.get(row, height);
    }

    /** A row's attributes, whose strings the reader shares with those of other rows. */
    public Table attributes(int row, RecordReader reader) {
        Table.Builder table = new Table.Builder();
        for (int i = firstAttributes.getInt(row); i < firstAttributes.getInt(row + 1); i++) {
            table.put(keyPool.value(keys.getInt(i), reader), valuePool.value(values.getInt(i), reader));
        }
        return table.build();
    }

    /** Columns can hold any number of rows in no bits, so they are padded to a byte for each, and a false count claims little. */
    private static int count(ByteReader in, int most) {
        long count = in.unsigned();
        if (count < 0 || count > most) {
            throw new DamagedDataException("a count of " + count + " runs past their end");
        }
        return (int) count;
    }

    private void check(int attributes) {
        firstRows.checkOffsets(groups, rows, 1, Limits.GROUP_ENTITIES, "the groups' entities");
        firstBytes.checkOffsets(groups, firstBytes.get(groups), 1, Integer.MAX_VALUE, "the groups' bytes");
        firstAttributes.checkOffsets(rows, attributes, 0, Limits.TABLE_VALUES / 2, "the attributes");
        ids.checkWithin(rows, 1, ValueCodec.HIGHEST_ID, "the id of an entity");
        numbers.checkWithin(rows, NumberedName.NONE, NumberedName.HIGHEST, "the number in a name");
        components.checkWithin(rows, 0, componentPool.size() - 1L, "the number of a table of components");
        stems.checkWithin(rows, 0, stemPool.size() - 1L, "the number of a name");
        keys.checkWithin(attributes, 0, keyPool.size() - 1L, "the number of an attribute's name");
        values.checkWithin(attributes, 0, valuePool.size() - 1L, "the number of an attribute's value");
        transforms.check(rows);
        if (groups != rows || !depths.isAllZeros()) {
            checkTrees();
        }
        for (int group = ids.countsUp() ? groups : 1; group < groups; group++) {
            if (id(firstRow(group)) <= id(firstRow(group - 1))) {
                throw new DamagedDataException("group " + id(firstRow(group)) + " is there twice or out of order");
            }
        }
    }

    private void checkTrees() {
        long before = 0;
        for (int row = 0, group = 0; row < rows; row++) {
            long depth = depths.get(row);
            boolean isRoot = row == firstRow(group);
            if (isRoot ? depth != 0 : depth < 1 || depth > before + 1 || depth >= Limits.NESTING) {
                throw new DamagedDataException("entity " + id(row) + " has no place in its group");
            }
            group += isRoot ? 1 : 0;
            before = depth;
        }
    }

    private LogEntry entry(int first, int end, ByteWriter body, ByteWriter table) {
        long[] members = new long[end - first];
        int[] children = childCounts(first, end);
        boolean refers = false;
        body.clear();
        for (int row = first; row < end; row++) {
            members[row - first] = id(row);
            TransformCodec.write(body, transform(row, Double.NaN), false);
            ValueCodec.write(body, name(row));
            if (lastingKeys != null && lastingKeys.has(row)) {
                KeyColumns.write(body, withKey(componentTables.get(componentTable(row)), row));
            } else {
                componentPool.copyTo(body, componentTable(row));
            }
            refers |= componentTables.get(componentTable(row)).refersToEntities();
            refers |= writeAttributes(row, table);
            body.section(table);
            body.unsigned(children[row - first]);
        }
        return LogEntry.of(members, refers, body);
    }

    /** Returns whether they refer to an entity. */
    private boolean writeAttributes(int row, ByteWriter table) {
        int first = firstAttributes.getInt(row);
        int end = firstAttributes.getInt(row + 1);
        boolean refers = false;
        table.clear();
        if (end > first) {
            table.unsigned((long) end - first);
        }
        for (int i = first; i < end; i++) {
            keyPool.copyTo(table, keys.getInt(i));
            valuePool.copyTo(table, values.getInt(i));
            refers |= anyValueRefers && ValueCodec.pass(valuePool.reader(values.getInt(i)));
        }
        return refers;
    }

    private int[] childCounts(int first, int end) {
        int[] counts = new int[end - first];
        int[] parents = new int[Math.min(counts.length, Limits.NESTING)];
        for (int i = 1; i < counts.length; i++) {
            int depth = depth(first + i);
            counts[parents[depth - 1]]++;
            parents[depth] = i;
        }
        return counts;
    }
}
