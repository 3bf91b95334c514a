package dev.vicinity.editor.internal.document;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Which file each of many ids is in. Ids that follow each other in one file take one entry. */
public final class IdRuns {
    private record Run(long first, long end, String file) {}

    private final TreeMap<Long, Run> runs = new TreeMap<>();

    public @Nullable String fileOf(long id) {
        Run run = runAt(id);
        return run == null ? null : run.file();
    }

    public void put(List<Long> ids, String file) {
        for (int start = 0, end = 1; start < ids.size(); start = end++) {
            while (end < ids.size() && ids.get(end) == ids.get(end - 1) + 1) {
                end++;
            }
            long first = ids.get(start);
            long beyond = first + end - start;
            remove(first, beyond);
            Run before = runAt(first - 1);
            Run run = new Run(before != null && before.file().equals(file) ? before.first() : first, beyond, file);
            runs.put(run.first(), run);
        }
    }

    public void remove(List<Long> ids) {
        ids.forEach(id -> remove(id, id + 1));
    }

    /** Forgets the ids of the files that pass a test, and returns them. It passes over all runs. */
    public List<Long> take(Predicate<String> files) {
        LongList ids = new LongArrayList();
        for (Iterator<Run> each = runs.values().iterator(); each.hasNext(); ) {
            Run run = each.next();
            if (files.test(run.file())) {
                LongStream.range(run.first(), run.end()).forEach(ids::add);
                each.remove();
            }
        }
        return ids;
    }

    public void clear() {
        runs.clear();
    }

    private @Nullable Run runAt(long id) {
        Map.Entry<Long, Run> floor = runs.floorEntry(id);
        return floor != null && id < floor.getValue().end() ? floor.getValue() : null;
    }

    private void remove(long first, long end) {
        for (Map.Entry<Long, Run> last = runs.lowerEntry(end);
                last != null && last.getValue().end() > first;
                last = runs.lowerEntry(end)) {
            Run run = last.getValue();
            runs.remove(run.first());
            if (run.first() < first) {
                runs.put(run.first(), new Run(run.first(), first, run.file()));
            }
            if (run.end() > end) {
                runs.put(end, new Run(end, run.end(), run.file()));
            }
        }
    }
}
