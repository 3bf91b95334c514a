package dev.vicinity.internal.entity;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The components that are updated in each frame, in the order in which they joined. Each knows its own place. */
final class UpdateList {
    private static final int LEAST_CAPACITY = 16;

    private @Nullable Running[] entries = new Running[LEAST_CAPACITY];
    private int end;
    private int members;

    /** During a walk no entry moves, and one that leaves stays in its place, in case it joins again before its turn. */
    private boolean walking;

    private boolean leftDuringWalk;

    void add(Running component) {
        if (component.isListed()) {
            return;
        }
        if (end == entries.length && !walking) {
            closeGaps();
        }
        if (end == entries.length) {
            entries = Arrays.copyOf(entries, 2 * end);
        }
        component.place = end;
        entries[end++] = component;
        members++;
    }

    void remove(Running component) {
        if (!component.isListed()) {
            return;
        }
        if (walking) {
            leftDuringWalk = true;
        } else {
            entries[component.place] = null;
        }
        component.place = Running.UNLISTED;
        members--;
    }

    /** Returns how many places the walk has. Those that join meanwhile lie beyond them. */
    int beginWalk() {
        if (end - members > members / 2) {
            closeGaps();
        }
        walking = true;
        return end;
    }

    @Nullable
    Running at(int place) {
        return entries[place];
    }

    void endWalk() {
        walking = false;
        if (leftDuringWalk) {
            leftDuringWalk = false;
            closeGaps();
        }
    }

    private void closeGaps() {
        int kept = 0;
        for (int place = 0; place < end; place++) {
            Running each = entries[place];
            if (each != null && each.place == place) {
                if (kept < place) {
                    each.place = kept;
                    entries[kept] = each;
                }
                kept++;
            }
        }
        Arrays.fill(entries, kept, end, null);
        end = kept;
        int capacity = Math.max(LEAST_CAPACITY, 2 * kept);
        if (capacity > entries.length + entries.length / 2 || capacity < entries.length / 4) {
            entries = Arrays.copyOf(entries, capacity);
        }
    }
}
