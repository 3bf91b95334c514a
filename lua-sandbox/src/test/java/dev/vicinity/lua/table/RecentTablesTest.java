package dev.vicinity.lua.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

class RecentTablesTest {
    private static final List<LuaValue> SCALARS = List.of(
            LuaValue.valueOf(1),
            LuaValue.valueOf(2),
            LuaValue.valueOf("1"),
            LuaValue.valueOf(0.5),
            LuaValue.TRUE,
            LuaValue.FALSE);

    @Test
    void givesWhatReadingWouldAndReadsFarLessOften() {
        AtomicInteger reads = new AtomicInteger();
        RecentTables<String> recent = new RecentTables<>(table -> {
            reads.incrementAndGet();
            return text(table);
        });
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            LuaValue table = table(random, 2);
            assertThat(recent.get(table)).isEqualTo(text(table));
            table.rawset(SCALARS.get(random.nextInt(SCALARS.size())), LuaValue.NIL);
            assertThat(recent.get(table)).isEqualTo(text(table));
        }
        assertThat(reads.get()).isLessThan(20_000);
    }

    @Test
    void remembersNoTableWithACycleOrAnObjectInIt() {
        AtomicInteger reads = new AtomicInteger();
        RecentTables<Integer> recent = new RecentTables<>(table -> reads.incrementAndGet());
        ScriptTable cycle = new ScriptTable();
        cycle.rawset("self", cycle);
        ScriptTable holder = new ScriptTable();
        holder.rawset("thing", LuaValue.userdataOf("thing"));

        assertThat(List.of(recent.get(cycle), recent.get(cycle), recent.get(holder), recent.get(holder)))
                .containsExactly(1, 2, 3, 4);
    }

    private static LuaValue table(Random random, int depth) {
        ScriptTable table = new ScriptTable();
        for (int entries = random.nextInt(3); entries > 0; entries--) {
            boolean nests = depth > 0 && random.nextInt(3) == 0;
            table.rawset(
                    SCALARS.get(random.nextInt(SCALARS.size())),
                    nests ? table(random, depth - 1) : SCALARS.get(random.nextInt(SCALARS.size())));
        }
        return table;
    }

    private static String text(LuaValue value) {
        if (!value.istable()) {
            return value.typename() + " " + value;
        }
        List<String> entries = new ArrayList<>();
        for (Varargs entry = value.next(LuaValue.NIL); !entry.arg1().isnil(); entry = value.next(entry.arg1())) {
            entries.add(text(entry.arg1()) + "=" + text(entry.arg(2)));
        }
        return entries.stream().sorted().toList().toString();
    }
}
