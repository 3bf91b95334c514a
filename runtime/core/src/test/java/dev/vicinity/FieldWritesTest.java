package dev.vicinity;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running component keeps its fields in slots, and nothing that reads or stores them can tell. */
class FieldWritesTest {
    private static final Table DEFAULTS = Table.of("a", 1, "b", false, "c", "idle");
    private static final List<@Nullable Object> VALUES = Arrays.asList(
            1.0, 2.5, -0.0, 0.0, true, false, "idle", "x".repeat(20), "y".repeat(70), Table.of(1, 2), null);

    @Test
    void everyWriteOutlastsReleasesAndSaves(@TempDir Path folder) {
        for (int seed = 0; seed < 12; seed++) {
            try (Rig rig = new Rig()) {
                play(rig, new Random(seed), folder.resolve(seed + ".save"));
            }
        }
    }

    private static void play(Rig rig, Random random, Path file) {
        rig.entities.define(new ComponentType("State", DEFAULTS));
        rig.streaming.add(List.of(EntityRecord.named("e").withComponent("State", Table.of("a", 3))));
        StreamingPoint source = rig.source(0, 0);
        rig.streaming.flush();
        Entity entity = requireNonNull(rig.entities.find("e"));
        Component kept = requireNonNull(entity.component("State"));
        Table expected = DEFAULTS.with("a", 3);
        Table saved = null;
        for (int turn = 0; turn < 150; turn++) {
            String field = DEFAULTS.names().get(random.nextInt(3));
            Object value = VALUES.get(random.nextInt(random.nextBoolean() ? 4 : VALUES.size()));
            switch (random.nextInt(24)) {
                case 0, 1 -> {
                    rig.visit(source, 5000, 0);
                    assertThatThrownBy(() -> kept.set(field, 1)).isInstanceOf(IllegalStateException.class);
                    rig.visit(source, 0, 0);
                }
                case 2 -> {
                    rig.streaming.save(file);
                    saved = expected;
                }
                case 3 -> {
                    if (saved != null) {
                        rig.streaming.restore(file);
                        rig.streaming.flush();
                        expected = saved;
                    }
                }
                case 4 -> assertThat(entity.componentSnapshot().get("State")).isEqualTo(expected);
                case 5 -> {
                    entity.removeComponent("State");
                    entity.addComponent("State", Table.EMPTY);
                    expected = DEFAULTS;
                }
                case 6 -> {
                    entity.addComponent("State", Table.of(field, 7));
                    expected = expected.with(field, 7);
                }
                default -> {
                    (random.nextBoolean() ? kept : requireNonNull(entity.component("State"))).set(field, value);
                    expected = expected.with(field, value);
                }
            }
            assertThat(kept.get(field)).isEqualTo(expected.get(field));
        }
    }

    @Test
    void aFieldThatHasJustBeenWrittenIsStillChecked() {
        try (Rig rig = new Rig()) {
            rig.entities.define(new ComponentType("State", DEFAULTS));
            Component state = rig.entities.spawn("e").addComponent("State", Table.of("a", 2));
            state.set("a", 3);

            assertThatThrownBy(() -> state.set("a", Double.NaN)).hasMessageContaining("a finite number");
            assertThatThrownBy(() -> state.set("a", Long.MAX_VALUE - 1)).isInstanceOf(InputException.class);
            assertThatThrownBy(() -> state.set("d", 1)).hasMessageContaining("unknown field");
            assertThat(state.number("a")).isEqualTo(3);
        }
    }

    @Test
    void updatesThatWriteAFieldCopyNoTable() {
        try (Rig rig = new Rig()) {
            rig.entities.define(
                    new ComponentType("State", DEFAULTS).onUpdate((self, dt) -> self.set("a", self.number("a") + dt)));
            for (int i = 0; i < 1000; i++) {
                rig.entities.spawn("e").addComponent("State", Table.EMPTY);
            }
            rig.world.step(1);
            rig.world.step(1);
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadAllocatedBytes();
            rig.world.step(1);

            // At most the number's box.
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1000 * 32);
        }
    }

    @Test
    void updatesKeepTheirOrderAsComponentsComeAndGo() {
        try (Rig rig = new Rig()) {
            Random random = new Random(1);
            List<Entity> alive = new ArrayList<>();
            List<Entity> due = new ArrayList<>();
            Runnable churn = () -> {
                if (random.nextInt(100) < alive.size()) {
                    Entity leaver = alive.remove(random.nextInt(alive.size()));
                    due.remove(leaver);
                    leaver.destroy();
                } else {
                    alive.add(rig.entities
                            .spawn("e")
                            .addComponent("Tick", Table.EMPTY)
                            .entity());
                }
            };
            rig.entities.define(new ComponentType("Tick", Table.EMPTY).onUpdate((self, dt) -> {
                assertThat(self.entity()).isEqualTo(due.remove(0));
                if (random.nextInt(60) == 0) {
                    churn.run();
                }
            }));
            for (int frame = 0; frame < 200; frame++) {
                for (int i = random.nextInt(20); i > 0; i--) {
                    churn.run();
                }
                due.addAll(alive);
                rig.world.step(1);
                assertThat(due).isEmpty();
            }
            assertThat(rig.messages()).isEmpty();
        }
    }
}
