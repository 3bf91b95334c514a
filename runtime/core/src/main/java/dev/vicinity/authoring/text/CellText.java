package dev.vicinity.authoring.text;

import dev.vicinity.record.EntityRecord;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The file of one cell, as it was read.
 *
 * @param head the text up to its first group
 * @param tail the text from the end of its array of groups
 * @param proxy its authored proxy, if it has one
 * @param generated whether a generator is not to make the cell again
 * @param hasSameIds whether a merge has noted in it that some ids lead to others
 */
public record CellText(
        List<GroupText> groups,
        String head,
        String tail,
        @Nullable List<EntityRecord> proxy,
        boolean generated,
        boolean hasSameIds) {
    /** A cell that has no file. */
    public static final CellText EMPTY = new CellText(List.of(), "{\"groups\": [", "]}\n", null, false, false);

    /** Whether it says more than which groups the cell has. */
    public boolean hasNotes() {
        return proxy != null || generated || hasSameIds;
    }

    /** The file with other groups, laid out as an export does it, and with the line ends that it had. */
    public String with(Collection<GroupText> others) {
        String end = tail.contains("\r\n") ? "\r\n" : "\n";
        String lines = others.stream()
                .sorted(Comparator.comparingLong(GroupText::id))
                .map(GroupText::text)
                .collect(Collectors.joining("," + end + end));
        return head + end + (lines.isEmpty() ? "" : lines + end) + tail;
    }
}
