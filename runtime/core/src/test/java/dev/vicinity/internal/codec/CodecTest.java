package dev.vicinity.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecTest {
    private static final double[] AWKWARD = {
        0, -0.0, 0.1, 0x1p53, -0x1p31, 0x1p31, 1e-320, Double.MAX_VALUE, 0.5, 16777217
    };

    private final Random random = new Random(7);

    private double number() {
        return random.nextBoolean() ? AWKWARD[random.nextInt(AWKWARD.length)] : random.nextGaussian() * 1000;
    }

    private String text() {
        int widest = random.nextBoolean() ? 0x100 : 0x10000;
        return random.nextInt(4) == 0
                ? "model"
                : random.ints(random.nextInt(6), 0, widest)
                        .mapToObj(unit -> String.valueOf((char) unit))
                        .collect(Collectors.joining());
    }

    private Object value(int levelsLeft) {
        return switch (random.nextInt(levelsLeft > 0 ? 5 : 4)) {
            case 0 -> number();
            case 1 -> text();
            case 2 -> random.nextBoolean();
            case 3 -> new EntityRef(1 + random.nextLong(1L << 53));
            default -> table(levelsLeft - 1);
        };
    }

    private Table table(int levelsLeft) {
        Table.Builder table = new Table.Builder();
        for (int i = random.nextInt(5); i > 0; i--) {
            table.put(value(0), value(levelsLeft));
        }
        return table.build();
    }

    private EntityRecord record(int levelsLeft) {
        Transform transform =
                new Transform(number(), number(), number(), number(), number(), number(), 1, 1, number(), number());
        return new EntityRecord(
                text(),
                transform,
                Table.of(text(), table(2)),
                table(3),
                Stream.generate(() -> record(levelsLeft - 1))
                        .limit(random.nextInt(levelsLeft + 1))
                        .toList());
    }

    private byte[] log(EntityRecord record, long[] ids) {
        ByteWriter log = new ByteWriter();
        new RecordWriter().group(ids, record).writeTo(log);
        return log.toArray();
    }

    @Test
    void anyGroupComesBackExactly() {
        RecordReader reader = new RecordReader();
        for (int i = 0; i < 2000; i++) {
            EntityRecord record = record(2);
            long[] ids = random.longs(record.size(), 1, 1L << 53).toArray();
            LogEntry entry = LogEntry.split(log(record, ids)).get(0);
            assertThat(entry.ids()).isEqualTo(ids);
            assertThat(reader.group(entry)).isEqualTo(record);
        }
    }

    @Test
    void damagedBytesGiveARecordOrTheCodecsOwnError() {
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            EntityRecord record = record(1);
            byte[] bytes = log(record, LongStream.rangeClosed(1, record.size()).toArray());
            for (int flips = random.nextInt(1, 4); flips > 0; flips--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? 0xFF : random.nextInt());
            }
            try {
                LogEntry.split(random.nextInt(8) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes)
                        .forEach(new RecordReader()::group);
            } catch (DamagedDataException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(5000);
    }

    @Test
    void theDeepestValueThatCanBeSetCanBeRead() {
        Table deep = Table.EMPTY;
        for (int level = 1; level < Limits.NESTING; level++) {
            deep = Table.of(1, deep);
        }
        Table deepest = deep;
        EntityRecord record = EntityRecord.named("").withComponent("Type", Table.of("field", Values.of(deepest)));
        assertThat(new RecordReader()
                        .group(LogEntry.split(log(record, new long[] {1})).get(0)))
                .isEqualTo(record);
        assertThatThrownBy(() -> Values.of(List.of(deepest))).hasMessageContaining("128 levels");
    }
}
