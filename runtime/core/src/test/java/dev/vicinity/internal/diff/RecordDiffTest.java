package dev.vicinity.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecordDiffTest {
    private static final EntityRecord CHEST = EntityRecord.named("chest")
            .withAttribute("open", false)
            .withComponent("Lock", Table.of("pins", 3, "rusty", true))
            .withChildren(List.of(EntityRecord.named("coin")));

    @Test
    void appliedToTheFirstRecordItGivesTheSecond() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            EntityRecord before = record(random, 0);
            EntityRecord after = record(random, 0);
            assertThat(RecordDiff.between(before, after).applyTo(before)).isEqualTo(after);
            assertThat(RecordDiff.between(after, after).changes()).isEmpty();
        }
    }

    @Test
    void itNamesEachPropertyThatDiffers() {
        EntityRecord after = CHEST.withAttribute("open", true)
                .withComponent("Lock", Table.of("pins", 3))
                .withChildren(List.of(EntityRecord.named("coin").at(0, 1, 0)));
        assertThat(RecordDiff.between(CHEST, after).changes())
                .containsOnlyKeys(
                        new Property.Attribute("open"),
                        new Property.Field("Lock", "rusty"),
                        new Property.OfChild(0, Property.Basic.POSITION));
    }

    @Test
    void appliedToAnotherRecordItLeavesThatOnesOwnChanges() {
        RecordDiff picked = RecordDiff.between(CHEST, CHEST.withComponent("Lock", Table.of("pins", 0, "rusty", true)));
        EntityRecord patched = CHEST.at(5, 0, 0).withComponent("Lock", Table.of("pins", 3, "rusty", false));
        assertThat(picked.applyTo(patched))
                .isEqualTo(patched.withComponent("Lock", Table.of("pins", 0, "rusty", false)));
        assertThat(picked.applyTo(EntityRecord.named("crate"))).isEqualTo(EntityRecord.named("crate"));
    }

    private static EntityRecord record(Random random, int depth) {
        Table components = Table.EMPTY
                .with("A", random.nextBoolean() ? table(random) : null)
                .with("B", random.nextBoolean() ? table(random) : null);
        Transform transform = Transform.IDENTITY
                .withPosition(random.nextInt(2), 0, 0)
                .withRotation(Transform.eulerDegrees(0, 33 * random.nextInt(2), 7))
                .withScale(1, 1 + random.nextInt(2), 1);
        List<EntityRecord> children = IntStream.range(0, depth < 2 ? random.nextInt(3) : 0)
                .mapToObj(i -> record(random, depth + 1))
                .toList();
        return new EntityRecord("n" + random.nextInt(2), transform, components, table(random), children);
    }

    private static Table table(Random random) {
        Table table = Table.EMPTY;
        for (int i = random.nextInt(3); i > 0; i--) {
            table = table.with(
                    "k" + random.nextInt(3),
                    random.nextBoolean() ? random.nextInt(2) : Table.of("x", random.nextInt(2)));
        }
        return table;
    }
}
