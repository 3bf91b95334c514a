package dev.vicinity.internal.diff;

import dev.vicinity.internal.diff.Property.Attribute;
import dev.vicinity.internal.diff.Property.Basic;
import dev.vicinity.internal.diff.Property.Component;
import dev.vicinity.internal.diff.Property.Field;
import dev.vicinity.internal.diff.Property.OfChild;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * The difference between two records. Applied to the first it gives the second, and applied to any other it changes only the
 * properties that differ. Children are paired by place while their number is the same, and are otherwise replaced together.
 *
 * @param changes the new value of each property; empty for one that is removed
 */
public record RecordDiff(Map<Property, Optional<Object>> changes) {
    public static RecordDiff between(EntityRecord before, EntityRecord after) {
        Map<Property, Optional<Object>> changes = new LinkedHashMap<>();
        Transform from = before.transform();
        Transform to = after.transform();
        compare(Basic.NAME, before.name(), after.name(), changes);
        compare(Basic.POSITION, from.position(), to.position(), changes);
        compare(Basic.ROTATION, from.rotation(), to.rotation(), changes);
        compare(Basic.SCALE, from.scale(), to.scale(), changes);
        for (Object key : keys(before.attributes(), after.attributes())) {
            compare(
                    new Attribute(key),
                    before.attributes().get(key),
                    after.attributes().get(key),
                    changes);
        }
        for (Object type : keys(before.components(), after.components())) {
            compareComponent(
                    (String) type,
                    before.components().get(type),
                    after.components().get(type),
                    changes);
        }
        compareChildren(before.children(), after.children(), changes);
        return new RecordDiff(Collections.unmodifiableMap(changes));
    }

    /** A change to a component or a child that the record lacks is left out. */
    public EntityRecord applyTo(EntityRecord record) {
        return apply(changes, record);
    }

    private static void compare(
            Property property,
            @Nullable Object before,
            @Nullable Object after,
            Map<Property, Optional<Object>> changes) {
        if (!Objects.equals(before, after)) {
            changes.put(property, Optional.ofNullable(after));
        }
    }

    private static void compareComponent(
            String type, @Nullable Object before, @Nullable Object after, Map<Property, Optional<Object>> changes) {
        if (before instanceof Table from && after instanceof Table to) {
            keys(from, to).forEach(key -> compare(new Field(type, key), from.get(key), to.get(key), changes));
        } else {
            compare(new Component(type), before, after, changes);
        }
    }

    private static void compareChildren(
            List<EntityRecord> before, List<EntityRecord> after, Map<Property, Optional<Object>> changes) {
        if (before.size() != after.size()) {
            changes.put(Basic.CHILDREN, Optional.of(after));
            return;
        }
        for (int i = 0; i < before.size(); i++) {
            int index = i;
            between(before.get(i), after.get(i))
                    .changes
                    .forEach((property, value) -> changes.put(new OfChild(index, property), value));
        }
    }

    /** Those under which two tables may differ. */
    private static List<Object> keys(Table one, Table other) {
        if (one.equals(other)) {
            return List.of();
        }
        List<Object> keys = new ArrayList<>(one.size());
        for (int i = 0; i < one.size(); i++) {
            keys.add(one.keyAt(i));
        }
        for (int i = 0; i < other.size(); i++) {
            if (one.get(other.keyAt(i)) == null) {
                keys.add(other.keyAt(i));
            }
        }
        return keys;
    }

    private static EntityRecord apply(Map<Property, Optional<Object>> changes, EntityRecord record) {
        Table attributes = record.attributes();
        Table components = record.components();
        Map<Integer, Map<Property, Optional<Object>>> ofChildren = new HashMap<>();
        for (Map.Entry<Property, Optional<Object>> change : changes.entrySet()) {
            Object value = change.getValue().orElse(null);
            if (change.getKey() instanceof Attribute attribute) {
                attributes = attributes.with(attribute.key(), value);
            } else if (change.getKey() instanceof Component component) {
                components = components.with(component.type(), value);
            } else if (change.getKey() instanceof Field field && components.get(field.type()) instanceof Table fields) {
                components = components.with(field.type(), fields.with(field.key(), value));
            } else if (change.getKey() instanceof OfChild child) {
                ofChildren
                        .computeIfAbsent(child.index(), unused -> new LinkedHashMap<>())
                        .put(child.property(), change.getValue());
            }
        }
        List<?> kept = valueOr(changes, Basic.CHILDREN, List.class, record.children());
        List<EntityRecord> children = new ArrayList<>(kept.size());
        for (int i = 0; i < kept.size(); i++) {
            children.add(apply(ofChildren.getOrDefault(i, Map.of()), (EntityRecord) kept.get(i)));
        }
        return new EntityRecord(
                valueOr(changes, Basic.NAME, String.class, record.name()),
                transform(changes, record.transform()),
                components,
                attributes,
                children);
    }

    /** It does not go through {@link Transform#withRotation}, whose normalising could change the last digits. */
    private static Transform transform(Map<Property, Optional<Object>> changes, Transform before) {
        Vector3d at = valueOr(changes, Basic.POSITION, Vector3d.class, before.position());
        Quaterniond turn = valueOr(changes, Basic.ROTATION, Quaterniond.class, before.rotation());
        Vector3d scale = valueOr(changes, Basic.SCALE, Vector3d.class, before.scale());
        return new Transform(at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z);
    }

    private static <T> T valueOr(Map<Property, Optional<Object>> changes, Basic property, Class<T> type, T unchanged) {
        return changes.getOrDefault(property, Optional.empty()).map(type::cast).orElse(unchanged);
    }
}
