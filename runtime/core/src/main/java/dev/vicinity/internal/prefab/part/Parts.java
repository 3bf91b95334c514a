package dev.vicinity.internal.prefab.part;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The entities of a tree of records. Each has a number, from 0 for the root and each parent before its children, and a path. */
public final class Parts {
    /** Changes one entity, whose children have been changed already. */
    public interface Change {
        EntityRecord apply(int number, EntityRecord part);
    }

    /** The path of a part whose names could lead to another as well, since some have a slash or a bracket. */
    private static final String BY_NUMBER = "@part";

    private Parts() {}

    /** By number. */
    public static List<EntityRecord> of(EntityRecord root) {
        List<EntityRecord> parts = new ArrayList<>(root.size());
        collect(root, parts);
        return parts;
    }

    public static EntityRecord map(EntityRecord root, Change change) {
        return map(root, 0, change);
    }

    /** The number of each of an entity's children, given its own. */
    public static int[] numbersOfChildren(EntityRecord parent, int number) {
        int[] numbers = new int[parent.children().size()];
        for (int i = 0, next = number + 1; i < numbers.length; i++) {
            numbers[i] = next;
            next += parent.children().get(i).size();
        }
        return numbers;
    }

    /** An entity without its children. */
    public static EntityRecord alone(EntityRecord part) {
        return part.children().isEmpty() ? part : part.withChildren(List.of());
    }

    public static EntityRecord withComponent(EntityRecord part, String type, @Nullable Table fields) {
        return new EntityRecord(
                part.name(),
                part.transform(),
                part.components().with(type, fields),
                part.attributes(),
                part.children());
    }

    /** By number. The root's is empty, and a name that is empty or that siblings share has its place among them: {@code leg[2]}. */
    public static List<String> paths(EntityRecord root) {
        List<String> paths = new ArrayList<>(List.of(""));
        addPaths(root, "", paths);
        if (of(root).stream().anyMatch(part -> part.name().matches("(?s).*[/\\[@].*"))) {
            for (int number = 1; number < paths.size(); number++) {
                if (!find(root, paths.get(number)).equals(IntList.of(number))) {
                    paths.set(number, BY_NUMBER + number);
                }
            }
        }
        return paths;
    }

    /** The numbers of the descendants to which a path can lead. */
    public static IntList find(EntityRecord root, String path) {
        if (path.startsWith(BY_NUMBER) && path.matches(BY_NUMBER + "[1-9][0-9]{0,6}")) {
            int number = Integer.parseInt(path.substring(BY_NUMBER.length()));
            return number < root.size() ? IntList.of(number) : IntList.of();
        }
        IntList found = new IntArrayList(1);
        find(root, 0, path, found);
        return found;
    }

    /** The number of the one descendant to which a path leads. */
    public static int require(EntityRecord root, String path) {
        IntList found = find(root, path);
        if (found.size() == 1) {
            return found.getInt(0);
        }
        List<String> paths = paths(root);
        if (found.isEmpty()) {
            throw paths.size() == 1
                    ? new InputException("the prefab has no children")
                    : InputException.unknown("child", path, paths.subList(1, paths.size()));
        }
        throw new InputException("the prefab has " + found.size() + " such children: say which, as in "
                + Values.describe(paths.get(found.getInt(1))));
    }

    /** What a copy may do without, by {@linkplain Property#path path}. */
    public static Map<String, Property> removable(EntityRecord part) {
        List<Property> all = new ArrayList<>();
        part.attributes().names().forEach(name -> all.add(new Property.Attribute(name)));
        for (String type : part.components().names()) {
            if (!type.equals(Builtin.PREFAB) && !type.equals(Builtin.TARGET)) {
                all.add(new Property.Component(type));
            }
            if (!type.startsWith(Builtin.HIDDEN) && part.components().get(type) instanceof Table fields) {
                fields.names().forEach(name -> all.add(new Property.Field(type, name)));
            }
        }
        Map<String, Property> byPath = new LinkedHashMap<>();
        all.forEach(property -> byPath.putIfAbsent(property.path(), property));
        return byPath;
    }

    private static void collect(EntityRecord record, List<EntityRecord> parts) {
        parts.add(record);
        record.children().forEach(child -> collect(child, parts));
    }

    private static EntityRecord map(EntityRecord record, int number, Change change) {
        List<EntityRecord> children = new ArrayList<>(record.children().size());
        int next = number + 1;
        for (EntityRecord child : record.children()) {
            children.add(map(child, next, change));
            next += child.size();
        }
        return change.apply(number, children.isEmpty() ? record : record.withChildren(children));
    }

    private static void addPaths(EntityRecord parent, String prefix, List<String> paths) {
        Map<String, Integer> counts = new HashMap<>();
        parent.children().forEach(child -> counts.merge(child.name(), 1, Integer::sum));
        Map<String, Integer> seen = new HashMap<>();
        for (EntityRecord child : parent.children()) {
            String name = child.name();
            int place = seen.merge(name, 1, Integer::sum);
            String path = prefix + (name.isEmpty() || counts.getOrDefault(name, 0) > 1 ? placed(name, place) : name);
            paths.add(path);
            addPaths(child, path + "/", paths);
        }
    }

    private static void find(EntityRecord parent, int number, String path, IntList found) {
        Map<String, Integer> seen = new HashMap<>(2);
        int next = number + 1;
        for (EntityRecord child : parent.children()) {
            if (path.startsWith(child.name())) {
                follow(child, next, child.name(), path, found);
                follow(child, next, placed(child.name(), seen.merge(child.name(), 1, Integer::sum)), path, found);
            }
            next += child.size();
        }
    }

    /** The path is not split beforehand, since a name may have a slash in it. */
    private static void follow(EntityRecord child, int number, String step, String path, IntList found) {
        if (!step.isEmpty() && path.equals(step)) {
            found.add(number);
        } else if (!step.isEmpty() && path.startsWith(step + "/")) {
            find(child, number, path.substring(step.length() + 1), found);
        }
    }

    private static String placed(String name, int place) {
        return name + "[" + place + "]";
    }
}
