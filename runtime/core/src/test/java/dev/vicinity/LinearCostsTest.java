package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Ten times as many of a thing cost about ten times as much, counted in the bytes that are allocated. */
class LinearCostsTest {
    private static final Map<String, ObjIntConsumer<Rig>> JOBS = Map.of(
            "attributes",
            (rig, count) -> {
                Entity entity = rig.entities.spawn("e");
                for (int i = 0; i < count; i++) {
                    entity.setAttribute("key" + i, i);
                    entity.attribute("key" + i / 2);
                }
                assertThat(entity.attributes().size()).isEqualTo(count);
                entity.attributes().names().forEach(key -> entity.setAttribute(key, null));
            },
            "onUpdate",
            addedAndCancelled(rig -> rig.world.onUpdate(dt -> {})),
            "events",
            addedAndCancelled(rig -> rig.streaming.on(CellEvent.Kind.LOADED, cell -> {})),
            "providers",
            addedAndCancelled(rig -> rig.streaming.addSourceProvider(List::of)),
            "sources",
            addedAndCancelled(rig -> rig.source(0, 0)::remove),
            "holds",
            addedAndCancelled(rig -> rig.streaming.hold(new CellEvent.Square(0, 0, 1, 1))),
            "namesakes under one parent",
            addedAndCancelled(
                    rig -> rig.entities.spawn(EntityRecord.named("e"), rig.entities.find("e"), false)::destroy));

    @TestFactory
    Stream<DynamicTest> tenTimesAsMany() {
        return JOBS.entrySet().stream()
                .map(job -> DynamicTest.dynamicTest(job.getKey(), () -> {
                    bytesFor(job.getValue(), 500);
                    assertThat(bytesFor(job.getValue(), 5000)).isLessThan(20 * bytesFor(job.getValue(), 500));
                }));
    }

    @Test
    void manyAttributesReadBackAsTheyWereSet() {
        try (Rig rig = new Rig()) {
            Entity entity = rig.entities.spawn("e");
            Map<String, Double> expected = new HashMap<>();
            Random random = new Random(1);
            for (int i = 0; i < 3000; i++) {
                String key = "k" + random.nextInt(100);
                Double value = random.nextInt(3) == 0 ? null : (double) i;
                assertThat(entity.attribute(key)).isEqualTo(expected.get(key));
                entity.setAttribute(key, value);
                expected.compute(key, (unused, old) -> value);
                if (i % 100 == 0) {
                    Table.Builder all = new Table.Builder();
                    expected.forEach(all::put);
                    assertThat(entity.attributes()).isEqualTo(all.build());
                }
            }
        }
    }

    @Test
    void andAreRefusedAtOnceWhenTheyGrowTooLarge() {
        Table half = Table.EMPTY;
        while (half.weight() < Limits.TABLE_VALUES / 2) {
            half = Table.of(1, half, 2, half);
        }
        Table large = half;
        try (Rig rig = new Rig()) {
            Entity entity = rig.entities.spawn("e");
            for (int i = 0; i < 50; i++) {
                entity.setAttribute("k" + i, i);
            }
            assertThatThrownBy(() -> List.of("a", "b").forEach(key -> entity.setAttribute(key, large)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContaining("at most");
            assertThat(entity.attributes().get("b") == null).isTrue();
        }
    }

    private static ObjIntConsumer<Rig> addedAndCancelled(Function<Rig, Runnable> add) {
        return (rig, count) -> {
            List<Runnable> cancels = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                cancels.add(add.apply(rig));
            }
            for (int i = count - 1; i >= 0; i--) {
                cancels.get(i).run();
            }
        };
    }

    private static long bytesFor(ObjIntConsumer<Rig> job, int count) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Rig rig = new Rig()) {
            long before = threads.getCurrentThreadAllocatedBytes();
            job.accept(rig, count);
            return threads.getCurrentThreadAllocatedBytes() - before;
        }
    }
}
