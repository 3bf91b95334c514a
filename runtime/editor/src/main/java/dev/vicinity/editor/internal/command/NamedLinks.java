package dev.vicinity.editor.internal.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.authoring.Records;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The links that were written by hand as {@code { "ref": "Door" }}. A bake refuses one whose name leads to no entity or to several,
 * so a command that gives or takes that name first turns them into links by id.
 */
final class NamedLinks {
    /** What a link by name may go by. */
    private record Label(long id, String name, @Nullable String key, boolean isRoot) {
        /** A higher one puts aside all lower ones. 0 is no match. */
        int rankFor(String sought) {
            return sought.equals(key) && isRoot ? 3 : sought.equals(name) ? 2 : sought.equals(key) ? 1 : 0;
        }
    }

    private final Draft draft;

    NamedLinks(Draft draft) {
        this.draft = draft;
    }

    /** Keeps the links leading where they did, given the groups that a command has taken and the entities that it leaves. */
    void keep(Collection<Group> before, Collection<EntityNode> after) {
        Set<Label> changed = before.stream().flatMap(NamedLinks::labelsOf).collect(Collectors.toSet());
        for (EntityNode node : after) {
            Label label =
                    new Label(node.id, node.own.name(), node.own.key(), node.parent == null && node.own.key() != null);
            if (!changed.remove(label)) {
                changed.add(label);
            }
        }
        changed.stream()
                .flatMap(label -> Stream.concat(Stream.of(label.name()), Stream.ofNullable(label.key())))
                .filter(name -> !name.isEmpty())
                .distinct()
                .forEach(name -> keep(name, after));
    }

    /** A value that the user has typed, with each link by name as one by id. */
    Object resolved(Object value) {
        EntityRecord holder = Records.withReferences(EntityRecord.named("").withAttribute("value", value), id -> {
            String name = nameOf(id);
            List<Long> targets = name == null ? List.of(id) : targetsOf(name);
            if (targets.size() != 1) {
                throw new InputException(
                        targets.isEmpty()
                                ? "no entity has the key or the name “" + name + "”"
                                : "“" + name + "” is the name of several entities");
            }
            draft.pin(targets.get(0));
            return targets.get(0);
        });
        return requireNonNull(holder.attributes().get("value"));
    }

    /** {@code nodes} follows the draft, and so gains the groups that are taken here. */
    private void keep(String name, Collection<EntityNode> nodes) {
        List<Group> holders = draft.document.mayLinkTo(name).stream()
                .filter(group -> linksTo(name, group))
                .toList();
        List<Long> targets = holders.isEmpty() ? List.of() : targetsOf(name);
        if (targets.size() == 1) {
            long target = targets.get(0);
            holders.forEach(draft::pin);
            draft.pin(target);
            nodes.forEach(node ->
                    node.own = Records.withReferences(node.own, id -> name.equals(nameOf(id)) ? target : id));
        }
    }

    private boolean linksTo(String name, Group group) {
        return !Records.withReferences(group.record(), id -> name.equals(nameOf(id)) ? group.id() : id)
                .equals(group.record());
    }

    /** As a bake finds them, in the map as it was before the command. */
    private List<Long> targetsOf(String name) {
        TreeMap<Integer, List<Long>> byRank = draft.document.mayHaveName(name).stream()
                .flatMap(NamedLinks::labelsOf)
                .filter(label -> label.rankFor(name) > 0)
                .collect(Collectors.groupingBy(
                        label -> label.rankFor(name),
                        TreeMap::new,
                        Collectors.mapping(Label::id, Collectors.toList())));
        return byRank.isEmpty() ? List.of() : byRank.lastEntry().getValue();
    }

    private @Nullable String nameOf(long id) {
        return draft.document.codec().nameOf(new EntityRef(id));
    }

    private static Stream<Label> labelsOf(Group group) {
        List<EntityRecord> all = Records.flat(group.record());
        return IntStream.range(0, all.size())
                .mapToObj(i -> new Label(
                        group.ids().get(i),
                        all.get(i).name(),
                        all.get(i).key(),
                        i == 0 && all.get(i).key() != null));
    }
}
