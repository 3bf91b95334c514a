package dev.vicinity.editor.session;

import dev.vicinity.editor.document.Document;
import dev.vicinity.editor.document.Item;
import dev.vicinity.editor.document.Key;
import dev.vicinity.editor.document.Swap;
import dev.vicinity.editor.document.WholeFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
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

    record Resize(String description, double from, double to) implements Step {}

    final Deque<Step> done = new ArrayDeque<>();
    final Deque<Step> undone = new ArrayDeque<>();

    void add(Step step) {
        undone.clear();
        if (step instanceof Edit next
                && next.stroke() != null
                && done.peek() instanceof Edit last
                && next.stroke().equals(last.stroke())) {
            Map<Key, Swap> all = new LinkedHashMap<>();
            Stream.concat(last.swaps().stream(), next.swaps().stream())
                    .forEach(swap -> all.merge(
                            swap.key(), swap, (first, then) -> new Swap(first.key(), first.before(), then.after())));
            done.pop();
            done.push(new Edit(
                    next.description(), List.copyOf(all.values()), last.before(), next.after(), next.stroke()));
        } else {
            done.push(step);
        }
    }

    /**
     * Takes back an edit's swaps, and returns the edit that takes this back in turn. That holds the items as they were found, so
     * what has come from the disk meanwhile is not lost.
     */
    static Edit reverse(Edit edit, Document document) {
        edit.swaps().stream().map(Swap::before).forEach(item -> {
            if (item instanceof WholeFile) {
                document.expect(Map.of(item.file(), item.text()));
            }
        });
        List<Swap> swaps = new ArrayList<>();
        for (Swap swap : edit.swaps()) {
            Item expected = swap.after();
            Item now = document.findExpected(swap.key(), expected);
            swaps.add(new Swap(swap.key(), now, swap.before() == null ? null : document.parsedAgain(swap.before())));
        }
        document.apply(swaps);
        return new Edit(edit.description(), swaps, edit.after(), edit.before(), null);
    }
}
