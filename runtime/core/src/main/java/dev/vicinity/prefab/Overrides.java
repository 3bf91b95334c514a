package dev.vicinity.prefab;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.diff.RecordDiff;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a copy has in place of its prefab's. All that it does not name stays as the prefab has it. */
public final class Overrides {
    /** @param changes null to remove the child */
    private record OfChild(String path, @Nullable Overrides changes) {}

    private final List<UnaryOperator<Transform>> placing = new ArrayList<>(1);
    private final List<String> removed = new ArrayList<>(0);
    private final List<EntityRecord> added = new ArrayList<>(0);
    private final List<OfChild> ofChildren = new ArrayList<>(0);
    private Table attributes = Table.EMPTY;
    private Table components = Table.EMPTY;
    private @Nullable String name;
    private @Nullable String key;
    private @Nullable Boolean onGround;

    /** Changes nothing yet. */
    public Overrides() {}

    /** Gives it another name. */
    public Overrides name(String name) {
        this.name = requireNonNull(name, "name");
        return this;
    }

    /** Gives it a lasting key. */
    public Overrides key(String key) {
        this.key = requireNonNull(key, "key");
        return this;
    }

    /** Changes the transform that the prefab gives. */
    public Overrides place(UnaryOperator<Transform> change) {
        placing.add(requireNonNull(change, "change"));
        return this;
    }

    /** Whether its y is measured from the terrain. */
    public Overrides onGround(boolean onGround) {
        this.onGround = onGround;
        return this;
    }

    /** Sets these attributes, and keeps the others. */
    public Overrides attributes(Table given) {
        attributes = merged(attributes, given);
        return this;
    }

    /** Sets the fields under each type's name, and keeps the others. A component that the prefab lacks is added. */
    public Overrides components(Table given) {
        components = withFields(components, given);
        return this;
    }

    /** Takes away a property such as {@code attributes.colour}, {@code components.Light} or {@code components.Model.color}. */
    public Overrides without(String property) {
        removed.add(requireNonNull(property, "property"));
        return this;
    }

    /** Puts a child after those of the prefab. */
    public Overrides add(EntityRecord child) {
        added.add(requireNonNull(child, "child"));
        return this;
    }

    /** Changes a descendant, by the names that the prefab gives: {@code door/knob}, or {@code leg[2]} for the second leg. */
    public Overrides child(String path, Overrides changes) {
        ofChildren.add(new OfChild(requireNonNull(path, "path"), changes));
        changes.ofChildren.forEach(below -> ofChildren.add(new OfChild(path + "/" + below.path, below.changes)));
        return this;
    }

    /** Leaves out a descendant, with its own. */
    public Overrides withoutChild(String path) {
        ofChildren.add(new OfChild(requireNonNull(path, "path"), null));
        return this;
    }

    /** Refuses a path that leads to no descendant or to several, and the removal of a property that is not there. */
    public EntityRecord applyTo(EntityRecord prefab) {
        NavigableMap<Integer, List<OfChild>> byPart = new TreeMap<>();
        for (OfChild each : ofChildren) {
            try {
                byPart.computeIfAbsent(Parts.require(prefab, each.path), unused -> new ArrayList<>(1))
                        .add(each);
            } catch (InputException e) {
                throw e.in(each.path).in("overrides");
            }
        }
        return change(changeBelow(prefab, 0, byPart));
    }

    private static EntityRecord changeBelow(
            EntityRecord record, int part, NavigableMap<Integer, List<OfChild>> byPart) {
        Integer next = byPart.higherKey(part);
        if (next == null || next >= part + record.size()) {
            return record;
        }
        List<EntityRecord> children = new ArrayList<>();
        int number = part + 1;
        for (EntityRecord child : record.children()) {
            EntityRecord changed =
                    changeAll(changeBelow(child, number, byPart), byPart.getOrDefault(number, List.of()));
            if (changed != null) {
                children.add(changed);
            }
            number += child.size();
        }
        return record.withChildren(children);
    }

    private static @Nullable EntityRecord changeAll(EntityRecord child, List<OfChild> all) {
        EntityRecord changed = child;
        for (OfChild each : all) {
            if (each.changes == null) {
                return null;
            }
            try {
                changed = each.changes.change(changed);
            } catch (InputException e) {
                throw e.in(each.path).in("overrides");
            }
        }
        return changed;
    }

    private EntityRecord change(EntityRecord given) {
        EntityRecord base = removed.isEmpty() ? given : removals(given).applyTo(given);
        Transform transform = base.transform();
        for (UnaryOperator<Transform> change : placing) {
            transform = change.apply(transform);
        }
        Table all = withFields(base.components(), components);
        EntityRecord record = new EntityRecord(
                name == null ? base.name() : name,
                transform,
                onGround == null ? all : all.with(Builtin.ON_GROUND, onGround ? Table.EMPTY : null),
                merged(base.attributes(), attributes),
                added.isEmpty()
                        ? base.children()
                        : Stream.concat(base.children().stream(), added.stream())
                                .toList());
        return key == null ? record : record.withKey(key);
    }

    private RecordDiff removals(EntityRecord record) {
        Map<String, Property> properties = Parts.removable(record);
        Map<Property, Optional<Object>> changes = new HashMap<>();
        for (int i = 0; i < removed.size(); i++) {
            Property property = properties.get(removed.get(i));
            if (property == null) {
                throw InputException.unknown("property", removed.get(i), properties.keySet())
                        .at(i)
                        .in("without");
            }
            changes.put(property, Optional.empty());
        }
        return new RecordDiff(changes);
    }

    private static Table withFields(Table components, Table given) {
        Table all = merged(components, given);
        for (int i = 0; i < given.size(); i++) {
            if (components.get(given.keyAt(i)) instanceof Table before && given.valueAt(i) instanceof Table fields) {
                all = all.with(given.keyAt(i), merged(before, fields));
            }
        }
        return all;
    }

    private static Table merged(Table before, Table given) {
        if (before.isEmpty() || given.isEmpty()) {
            return given.isEmpty() ? before : given;
        }
        Table.Builder all = new Table.Builder();
        for (Table table : List.of(before, given)) {
            for (int i = 0; i < table.size(); i++) {
                all.put(table.keyAt(i), table.valueAt(i));
            }
        }
        return all.build();
    }
}
