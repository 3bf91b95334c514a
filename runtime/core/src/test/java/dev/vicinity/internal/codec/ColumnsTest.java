package dev.vicinity.internal.codec;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ColumnsTest {
    private static final List<String> NAMES = List.of(
            "", "0", "00", "rock", "rock_7", "Tree.001", "Tree.010", "12345678901234567890", "é9", "木1", "x", "a-0");
    private static final double[] NUMBERS = {
        0, -0.0, 1, -1, 0.1, 0.5f, 1e10, -1e10, Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, 1e-8
    };

    @Test
    void givesBackTheEntriesThatItWasMadeOf() {
        for (int seed = 0; seed < 400; seed++) {
            List<LogEntry> entries = cell(new Random(seed));
            RecordReader reader = new RecordReader();
            Columns columns = Columns.read(Columns.of(entries, reader).bytes(), reader);

            assertArrayEquals(LogEntry.join(entries), LogEntry.join(columns.entries()), "seed " + seed);
            assertEquals(LogEntry.join(entries).length, columns.entryBytes(0, columns.groups()));
            for (int group = 0; group < entries.size(); group++) {
                EntityRecord root = reader.group(entries.get(group));
                int row = columns.firstRow(group);
                assertEquals(root.name(), columns.name(row));
                assertEquals(root.transform(), columns.transform(row, Double.NaN));
                assertEquals(root.attributes(), columns.attributes(row, reader));
                assertEquals(root.components(), columns.componentTables().get(columns.componentTable(row)));
                assertEquals(group, columns.groupOf(row + root.size() - 1));
            }
            assertEquals(columns.groups(), columns.groupOf(columns.rows()));
        }
    }

    @Test
    void spoiltBytesAreRefusedOrReadWhole() {
        int refused = 0;
        for (int seed = 0; seed < 4000; seed++) {
            Random random = new Random(seed);
            RecordReader reader = new RecordReader();
            byte[] bytes = Columns.of(cell(random), reader).bytes();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            Columns columns;
            try {
                columns = Columns.read(bytes, reader);
            } catch (DamagedDataException e) {
                refused++;
                continue;
            }
            int entities = 0;
            for (LogEntry entry : columns.entries()) {
                entities += reader.group(entry).size();
            }
            assertEquals(columns.rows(), entities, "seed " + seed);
        }
        assertTrue(refused > 400, refused + " were refused");
    }

    @Test
    void refusesAGroupThatIsThereTwice() {
        LogEntry entry = new RecordWriter().group(new long[] {5}, EntityRecord.named("rock"));
        assertThrows(DamagedDataException.class, () -> Columns.of(List.of(entry, entry), new RecordReader()));
    }

    @Test
    void turnedAndScaledPropsTakeUnderHalfTheBytesOfTheirEntries() {
        Random random = new Random(1);
        List<LogEntry> entries = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            float scale = random.nextFloat(0.5f, 2);
            EntityRecord prop = EntityRecord.named("prop_" + i)
                    .withModel("@builtin::meshes.rock")
                    .at(random.nextFloat(640, 704), random.nextFloat(4), random.nextFloat(640, 704))
                    .rotated(Transform.eulerDegrees(0, random.nextFloat(360), 0))
                    .scaled(scale, scale, scale);
            entries.add(new RecordWriter().group(new long[] {i + 1}, prop));
        }
        assertTrue(2 * Columns.of(entries, new RecordReader()).bytes().length < LogEntry.join(entries).length);
    }

    private static List<LogEntry> cell(Random random) {
        List<LogEntry> entries = new ArrayList<>();
        boolean scattered = random.nextBoolean();
        long next = 1 + random.nextLong(1L << 52);
        for (int groups = random.nextInt(12); groups > 0; groups--) {
            EntityRecord root = record(random, random.nextInt(3));
            long[] ids = new long[root.size()];
            for (int i = 0; i < ids.length; i++) {
                ids[i] = scattered && i > 0 ? 1 + random.nextLong(1L << 52) : next++;
            }
            next += scattered ? random.nextInt(1000) : 0;
            entries.add(new RecordWriter().group(ids, root));
        }
        return entries;
    }

    private static EntityRecord record(Random random, int levelsBelow) {
        Table.Builder attributes = new Table.Builder();
        for (int i = random.nextInt(4); i > 0; i--) {
            attributes.put(name(random), value(random));
        }
        List<EntityRecord> children = new ArrayList<>();
        for (int i = levelsBelow == 0 ? 0 : random.nextInt(4); i > 0; i--) {
            children.add(record(random, levelsBelow - 1));
        }
        Table components = random.nextBoolean() ? Table.EMPTY : Table.of("Door", Table.of("to", value(random)));
        return new EntityRecord(name(random), transform(random), components, attributes.build(), children);
    }

    private static Transform transform(Random random) {
        if (random.nextBoolean()) {
            return Transform.IDENTITY.withRotation(Transform.eulerDegrees(0, 45 * random.nextInt(9), 0));
        }
        double[] n = DoubleStream.generate(() -> number(random)).limit(10).toArray();
        return new Transform(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9]);
    }

    private static Object value(Random random) {
        return switch (random.nextInt(5)) {
            case 0 -> random.nextBoolean();
            case 1 -> name(random);
            case 2 -> new EntityRef(1 + random.nextInt(9));
            case 3 -> Table.of(1, value(random));
            default -> number(random);
        };
    }

    private static double number(Random random) {
        return random.nextBoolean() ? NUMBERS[random.nextInt(NUMBERS.length)] : random.nextGaussian();
    }

    private static String name(Random random) {
        return NAMES.get(random.nextInt(NAMES.size()));
    }
}
