package dev.vicinity.editor.internal.document;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What it takes to take back some swaps now, and what of that goes against changes that have come from the disk since. */
public final class Reversal {
    /** They start from the items as those are now, so taking them back in turn loses nothing. */
    public final List<Swap> swaps = new ArrayList<>();

    /** For the user: the items that are no longer as the swaps left them. */
    public final List<String> overtaken = new ArrayList<>();

    /** The entities that would come back, and that other groups have now. */
    public final Map<Group, Set<Long>> doubled = new LinkedHashMap<>();

    /** The entities that the groups which would be replaced have gained. */
    public final Map<Group, Set<Long>> dropped = new LinkedHashMap<>();

    private final Document document;

    public Reversal(Document document, List<Swap> done) {
        this.document = document;
        if (done.stream().anyMatch(swap -> swap.after() != null && present(swap) == null)) {
            // What has left a file may be in any other.
            document.catchUp();
        }
        done.stream().map(Swap::before).filter(WholeFile.class::isInstance).forEach(document::note);
        done.forEach(this::add);
        Set<Key> keys = swaps.stream().map(Swap::key).collect(Collectors.toSet());
        Set<Long> replaced = new HashSet<>();
        Item.only(Group.class, swaps.stream().map(Swap::before)).forEach(group -> replaced.addAll(group.ids()));
        for (Group group : Item.only(Group.class, swaps.stream().map(Swap::after))) {
            for (long id : group.ids()) {
                Group holder = replaced.contains(id) ? null : document.holding(id);
                if (holder != null && !keys.contains(holder.key())) {
                    doubled.computeIfAbsent(holder, unused -> new HashSet<>()).add(id);
                }
            }
        }
        doubled.keySet().forEach(this::noteOvertaken);
    }

    private void add(Swap swap) {
        Item expected = swap.after();
        Item now = present(swap);
        if (now == null) {
            document.requireReadable(Item.versionOf(expected));
        }
        if (!Item.areAlike(Item.versionOf(expected), Item.versionOf(now))) {
            if (swap.key().kind() == Key.Kind.WHOLE_FILE) {
                return;
            }
            noteOvertaken(requireNonNull(now == null ? expected : now));
            if (now instanceof Group group) {
                dropped.put(group, group.gainedSince(expected == null ? null : (Group) document.parsedAgain(expected)));
            }
        }
        swaps.add(new Swap(swap.key(), now, swap.before() == null ? null : document.parsedAgain(swap.before())));
    }

    private @Nullable Item present(Swap swap) {
        return document.find(
                swap.key(), swap.after() == null ? null : swap.after().file());
    }

    private void noteOvertaken(Item item) {
        overtaken.add(item.describe() + " in " + item.file());
    }
}
