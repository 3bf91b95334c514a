package dev.vicinity.editor.internal.session;

import dev.vicinity.editor.internal.document.Key;
import dev.vicinity.editor.internal.document.Regrid;
import dev.vicinity.editor.internal.document.Swap;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that can be undone and redone. Each holds whole items, so it needs nothing of them to stand. */
final class History {
    sealed interface Step {
        String description();
    }

    /** @param stroke what the steps of one drag share, which become one */
    record Edit(
            String description,
            List<Swap> swaps,
            Selection.State before,
            Selection.State after,
            @Nullable Object stroke)
            implements Step {}

    record Resize(String description, double from, Regrid.Earlier files) implements Step {}

    final Deque<Step> done = new ArrayDeque<>();
    final Deque<Step> undone = new ArrayDeque<>();

    /** The swaps that do what two lists do in turn. */
    static List<Swap> joined(List<Swap> earlier, List<Swap> later) {
        Map<Key, Swap> all = new LinkedHashMap<>();
        Stream.concat(earlier.stream(), later.stream())
                .forEach(swap -> all.merge(
                        swap.key(), swap, (first, then) -> new Swap(first.key(), first.before(), then.after())));
        return List.copyOf(all.values());
    }

    void add(Step step) {
        undone.clear();
        if (step instanceof Edit next
                && next.stroke() != null
                && done.peek() instanceof Edit last
                && next.stroke().equals(last.stroke())) {
            done.pop();
            done.push(new Edit(
                    next.description(),
                    joined(last.swaps(), next.swaps()),
                    last.before(),
                    next.after(),
                    next.stroke()));
        } else {
            done.push(step);
        }
    }
}
