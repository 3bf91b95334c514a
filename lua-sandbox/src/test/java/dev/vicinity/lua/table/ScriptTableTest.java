package dev.vicinity.lua.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.luaj.vm2.LuaValue.NIL;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Seeded random operations against a plain map. {@code -Dtable.seeds=100000} runs more. */
class ScriptTableTest {
    private static final int SEEDS = Integer.getInteger("table.seeds", 75);
    private static final List<IntFunction<LuaValue>> KINDS = List.of(
            n -> LuaValue.valueOf(n + 1),
            n -> LuaValue.valueOf(n + 1),
            n -> LuaValue.valueOf(-n),
            n -> LuaValue.valueOf(n << 20),
            n -> LuaValue.valueOf(n / 4.0),
            n -> LuaValue.valueOf(0x1p53 - n),
            n -> LuaValue.valueOf("k" + n),
            n -> LuaValue.valueOf(Character.toString(n % 128)),
            n -> LuaValue.valueOf(n % 2 == 0),
            n -> new ScriptTable(),
            n -> LuaValue.userdataOf(new Colliding(n % 60)),
            n -> collidingString(n % 60));

    private record Colliding(int id) {
        @Override
        public int hashCode() {
            return id % 7;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "k", "v", "kv"})
    void aTableAgreesWithAMap(String mode) {
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                new Play(new Random(seed * 31L + mode.hashCode()), mode).run();
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    @Test
    void aTraversalGivesTheSequenceAndThenTheOtherKeysAsTheyCame() {
        Random random = new Random(1);
        for (int size = 0; size < 300; size++) {
            List<LuaValue> sequence = new ArrayList<>();
            List<LuaValue> keys = new ArrayList<>();
            for (int i = 1; i <= size; i++) {
                sequence.add(LuaValue.valueOf(i));
                keys.add(random.nextBoolean() ? new ScriptTable() : LuaValue.valueOf("k" + i));
            }
            keys.addAll(sequence);
            Collections.shuffle(keys, random);
            ScriptTable table = new ScriptTable(0, random.nextInt(2 * size + 1));
            keys.forEach(key -> table.rawset(key, LuaValue.TRUE));

            keys.removeIf(LuaValue::isinttype);
            sequence.addAll(keys);
            assertThat(List.of(table.keys())).isEqualTo(sequence);
        }
    }

    @Test
    void aQueueTakesRoomForWhatItHoldsAndNotForWhatItHeld() {
        Entries queue = new Entries(0, 0);
        IntStream.rangeClosed(1, 50_000).forEach(i -> queue.set(LuaValue.valueOf(i), LuaValue.TRUE));
        IntStream.rangeClosed(1, 49_990).forEach(i -> queue.set(LuaValue.valueOf(i), NIL));
        for (int tail = 50_001; tail < 200_000; tail++) {
            queue.set(LuaValue.valueOf(tail), LuaValue.TRUE);
            queue.set(LuaValue.valueOf(tail - 10), NIL);
        }
        assertThat(queue.capacity()).isLessThanOrEqualTo(64);
    }

    @Test
    void aSetGivesBackItsRoomWhenItIsEmptyOrNextGrows() {
        for (int left : new int[] {0, 5}) {
            Entries set = new Entries(0, 0);
            IntStream.range(0, 5_000).forEach(i -> set.set(LuaValue.valueOf("k" + i), LuaValue.TRUE));
            IntStream.range(left, 5_000).forEach(i -> set.set(LuaValue.valueOf("k" + i), NIL));
            if (left > 0) {
                set.set(LuaValue.valueOf("new"), LuaValue.TRUE);
            }
            assertThat(set.capacity()).isLessThanOrEqualTo(4 * left);
        }
    }

    @Test
    void aPartWithOneLongChainAsksToBeRebuiltAndThenHasNone() {
        HashPart part = HashPart.EMPTY.successor(1024);
        int count = 0;
        while (part.takesMore()) {
            part.add(collidingString(count++), LuaValue.TRUE);
        }
        assertThat(count).isLessThan(50);

        HashPart rebuilt = part.successor(1024);
        assertThat(IntStream.range(0, 1000)
                        .map(n -> rebuilt.hash(collidingString(n)))
                        .distinct())
                .hasSize(1000);
    }

    /** They differ only in bytes that LuaJ's hash passes over. */
    private static LuaValue collidingString(int n) {
        return LuaValue.valueOf("x".repeat(311) + String.format("%08d", n) + "x");
    }

    /** Uses JUnit's assertions, as AssertJ's would take most of its time. */
    private static final class Play {
        private final Random random;
        private final ScriptTable table;
        private final ScriptTable metatable = new ScriptTable();
        private final Map<LuaValue, LuaValue> model = new HashMap<>();
        private final List<LuaValue> keys = new ArrayList<>();

        Play(Random random, String mode) {
            this.random = random;
            table = new ScriptTable(random.nextInt(3) * random.nextInt(9), random.nextInt(5));
            metatable.set("__mode", mode);
            table.setmetatable(metatable);
            int range = random.nextInt(8) == 0 ? 400 : 1 + random.nextInt(40);
            for (int kinds = 1 + random.nextInt(3); kinds > 0; kinds--) {
                IntStream.range(0, range)
                        .mapToObj(KINDS.get(random.nextBoolean() ? 0 : random.nextInt(KINDS.size())))
                        .forEach(keys::add);
            }
        }

        void run() {
            for (int round = 0; round < 8; round++) {
                double clearing = random.nextDouble();
                for (int step = random.nextInt(2 * keys.size()); step >= 0; step--) {
                    set(anyKey(), random.nextDouble() < clearing ? NIL : anyKey());
                    checkOnePlace();
                }
                if (random.nextInt(8) == 0) {
                    table.setmetatable(table.getmetatable() == null ? metatable : null);
                }
                if (random.nextInt(8) == 0) {
                    table.presize(random.nextInt(keys.size()));
                }
                traverse(random.nextInt(4) / 3.0);
                keys.forEach(key -> assertEquals(expected(key), table.rawget(key)));
            }
        }

        private void checkOnePlace() {
            LuaValue key = anyKey();
            assertEquals(expected(key), table.rawget(key));
            int border = table.rawlen();
            assertTrue(border == 0 || model.containsKey(LuaValue.valueOf(border)));
            assertFalse(model.containsKey(LuaValue.valueOf(border + 1)));
            assertEquals(model.isEmpty(), table.next(NIL).arg1().isnil());
        }

        /** Clears and changes keys on both sides of the one that it is at. */
        private void traverse(double meddling) {
            Set<LuaValue> due = new HashSet<>(model.keySet());
            for (Varargs entry = table.next(NIL); !entry.arg1().isnil(); entry = table.next(entry.arg1())) {
                assertTrue(due.remove(entry.arg1()));
                assertEquals(expected(entry.arg1()), entry.arg(2));
                LuaValue other = anyKey();
                if (random.nextDouble() < meddling && model.containsKey(other)) {
                    set(other, random.nextBoolean() ? NIL : anyKey());
                    if (!model.containsKey(other)) {
                        due.remove(other);
                    }
                }
                if (random.nextDouble() < meddling) {
                    set(entry.arg1(), NIL);
                    if (meddling < 1 && random.nextBoolean()) {
                        set(entry.arg1(), anyKey());
                    }
                }
            }
            assertThat(due).isEmpty();
        }

        private void set(LuaValue key, LuaValue value) {
            table.rawset(key, value);
            model.compute(key, (unused, old) -> value.isnil() ? null : value);
        }

        private LuaValue expected(LuaValue key) {
            return model.getOrDefault(key, NIL);
        }

        private LuaValue anyKey() {
            return keys.get(random.nextInt(keys.size()));
        }
    }
}
