package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Operators;
import java.util.function.Function;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** A stable sort that keeps its place in fields, so that the script's comparison may yield, or be sloppy. */
final class MergeSort {
    private final Machine machine;
    private final LuaValue order;
    private final Function<LuaValue[], Varargs> onSorted;

    /** Sorted in runs of {@link #width}. Each pass merges pairs of these into {@link #merged}. */
    private LuaValue[] runs;

    private LuaValue[] merged;
    private int width = 1;
    private int left;
    private int middle;
    private int right;
    private int end;
    private int filled;

    /** With a nil order, by {@code <}. */
    MergeSort(Machine machine, LuaValue[] items, LuaValue order, Function<LuaValue[], Varargs> onSorted) {
        this.machine = machine;
        this.order = order;
        this.onSorted = onSorted;
        runs = items;
        merged = new LuaValue[items.length];
    }

    /** Gives the outcome of the next comparison that runs Lua, or else that of {@code onSorted}. */
    Varargs proceed() {
        while (width < runs.length) {
            machine.watchdog().charge(1);
            if (filled == end) {
                beginNextPair();
            } else if (left == middle || right == end) {
                take(left == middle);
            } else if (order.isnil() && Operators.haveOwnOrder(runs[right], runs[left])) {
                take(machine.operators().less(runs[right], runs[left]).toboolean(1));
            } else {
                machine.calls().await(this::compared);
                return order.isnil()
                        ? machine.operators().less(runs[right], runs[left])
                        : machine.calls().begin(order, LuaValue.varargsOf(runs[right], runs[left]));
            }
        }
        return onSorted.apply(runs);
    }

    private Varargs compared(Varargs rightIsLess) {
        take(rightIsLess.arg1().toboolean());
        return proceed();
    }

    private void take(boolean fromRight) {
        merged[filled++] = runs[fromRight ? right++ : left++];
    }

    private void beginNextPair() {
        if (filled == runs.length) {
            LuaValue[] spare = runs;
            runs = merged;
            merged = spare;
            width *= 2;
            filled = 0;
        }
        left = filled;
        middle = Math.min(left + width, runs.length);
        right = middle;
        end = Math.min(middle + width, runs.length);
    }
}
