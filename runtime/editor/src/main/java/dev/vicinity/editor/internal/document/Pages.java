package dev.vicinity.editor.internal.document;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads the folder's files for the frame thread, and keeps those that were used last. */
final class Pages {
    /** Records take about ten times the heap of their text, and are to have an eighth of it. */
    private static final long MOST_BYTES =
            Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 80);

    private static final int BYTES_OF_A_PAGE = 32;

    /** What is wrong with the files that have been read, by name. */
    final Map<String, String> faults = new TreeMap<>();

    private final Function<String, Page> reader;
    private final Consumer<Page> onRead;
    private final LinkedHashMap<String, Page> kept = new LinkedHashMap<>(16, 0.75f, true);

    /** The stamp of each file as it was last read, by its name's number. */
    private final Long2LongMap seen = new Long2LongOpenHashMap();

    /** The files that were found changed as they were read again, and that the listeners have not heard of. */
    private final Set<String> changed = new LinkedHashSet<>();

    private long bytes;

    Pages(Function<String, Page> reader, Consumer<Page> onRead) {
        this.reader = reader;
        this.onRead = onRead;
    }

    Page get(String name) {
        Page page = kept.get(name);
        return page == null ? keep(reader.apply(name)) : page;
    }

    /** As the disk has it now. */
    Page fresh(String name) {
        return keep(reader.apply(name));
    }

    /** Reads it again only if it has another stamp. */
    Page current(String name, long stamp) {
        return differs(name, stamp) ? fresh(name) : get(name);
    }

    /** Takes a page that another thread has read, unless that file is known as another. */
    void offer(Page page) {
        if (!kept.containsKey(page.name()) && !differs(page.name(), page.stamp())) {
            keep(page);
        }
    }

    /** Whether a file has been read, and had another stamp then. */
    boolean differs(String name, long stamp) {
        return seen.getOrDefault(FileStamp.ofName(name), stamp) != stamp;
    }

    /** Reads a file that the editor has written itself, which is no news. */
    void written(String name) {
        fresh(name);
        changed.remove(name);
    }

    List<String> takeChanged() {
        List<String> names = List.copyOf(changed);
        changed.clear();
        return names;
    }

    void clear() {
        kept.clear();
        seen.clear();
        changed.clear();
        faults.clear();
        bytes = 0;
    }

    private Page keep(Page page) {
        if (differs(page.name(), page.stamp())) {
            changed.add(page.name());
        }
        seen.put(FileStamp.ofName(page.name()), page.stamp());
        faults.compute(page.name(), (name, before) -> page.fault());
        Page replaced = kept.put(page.name(), page);
        bytes += weight(page) - (replaced == null ? 0 : weight(replaced));
        for (Iterator<Page> oldest = kept.values().iterator(); bytes > MOST_BYTES && kept.size() > 1; ) {
            bytes -= weight(oldest.next());
            oldest.remove();
        }
        onRead.accept(page);
        return page;
    }

    private static long weight(Page page) {
        return (long) page.bytes() + BYTES_OF_A_PAGE;
    }
}
