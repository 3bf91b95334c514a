package dev.vicinity.record;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import org.joml.Quaterniondc;
import org.jspecify.annotations.Nullable;

/**
 * An entity and its descendants as immutable data. Start from {@link #named}; each further method returns a changed
 * copy.
 */
public final class EntityRecord {
    private final String name;
    private final Transform transform;
    private final Table components;
    private final Table attributes;
    private final List<EntityRecord> children;
    private final int size;
    private final int depth;

    /** {@code components} holds a table of fields under each type's name. */
    public EntityRecord(
            String name, Transform transform, Table components, Table attributes, List<EntityRecord> children) {
        this.name = requireNonNull(name, "name");
        this.transform = requireNonNull(transform, "transform");
        this.components = requireNonNull(components, "components");
        this.attributes = requireNonNull(attributes, "attributes");
        this.children = List.copyOf(children);
        long entities = 1;
        int deepest = 0;
        for (int i = 0; i < this.children.size(); i++) {
            entities += this.children.get(i).size;
            deepest = Math.max(deepest, this.children.get(i).depth);
        }
        if (entities > Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities();
        }
        if (deepest >= Limits.NESTING) {
            throw Limits.tooDeep();
        }
        this.size = (int) entities;
        this.depth = deepest + 1;
    }

    /** A record at the origin, with nothing but a name. */
    public static EntityRecord named(String name) {
        return new EntityRecord(name, Transform.IDENTITY, Table.EMPTY, Table.EMPTY, List.of());
    }

    /** With another position, rotation and scale. */
    public EntityRecord placed(Transform transform) {
        return new EntityRecord(name, transform, components, attributes, children);
    }

    /** With another position, in metres. */
    public EntityRecord at(double x, double y, double z) {
        return placed(transform.withPosition(x, y, z));
    }

    /** With another rotation, which is normalised. */
    public EntityRecord rotated(Quaterniondc rotation) {
        return placed(transform.withRotation(rotation));
    }

    /** With another scale. */
    public EntityRecord scaled(double x, double y, double z) {
        return placed(transform.withScale(x, y, z));
    }

    /** With a component, in place of any of that type. The fields that are left out follow their defaults. */
    public EntityRecord withComponent(String type, Table fields) {
        return new EntityRecord(name, transform, components.with(type, fields), attributes, children);
    }

    /** Short for a {@code Model} component that names only its model. */
    public EntityRecord withModel(String model) {
        return withComponent("Model", Table.of("model", model));
    }

    /** Has its y measured from the terrain, at the time when it comes to stand. */
    public EntityRecord onGround() {
        return withComponent("@onGround", Table.EMPTY);
    }

    /** Names it for good: a root in the whole world, and a child among its siblings. Null takes the key away. */
    public EntityRecord withKey(@Nullable String key) {
        if (key != null && key.isEmpty()) {
            throw InputException.expected("a string that is not empty", key).in("key");
        }
        Table keyed = components.with("@key", key == null ? null : Table.of("key", key));
        return new EntityRecord(name, transform, keyed, attributes, children);
    }

    /** With an attribute, whose value is what {@link Values#of} takes. */
    public EntityRecord withAttribute(String key, Object value) {
        return new EntityRecord(name, transform, components, attributes.with(key, value), children);
    }

    /** With these children in place of its own. */
    public EntityRecord withChildren(List<EntityRecord> children) {
        return new EntityRecord(name, transform, components, attributes, children);
    }

    /** Empty if it has none. */
    public String name() {
        return name;
    }

    /** Its lasting key, or null. */
    public @Nullable String key() {
        return components.get("@key") instanceof Table fields && fields.get("key") instanceof String key ? key : null;
    }

    /** Local to its parent. */
    public Transform transform() {
        return transform;
    }

    /** A table of fields under each type's name. Names that start with {@code @} are the runtime's own. */
    public Table components() {
        return components;
    }

    /** By name. */
    public Table attributes() {
        return attributes;
    }

    /** In order. The list cannot be changed. */
    public List<EntityRecord> children() {
        return children;
    }

    /** Whether it or a descendant has a component of a type. */
    public boolean anyHas(String type) {
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).anyHas(type)) {
                return true;
            }
        }
        return components.get(type) != null;
    }

    /** How many entities this is, descendants included. */
    public int size() {
        return size;
    }

    /** How many levels of entities this is: 1 without children. */
    public int depth() {
        return depth;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EntityRecord record
                && name.equals(record.name)
                && transform.equals(record.transform)
                && components.equals(record.components)
                && attributes.equals(record.attributes)
                && children.equals(record.children);
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, transform, components, attributes, children);
    }

    @Override
    public String toString() {
        return "EntityRecord" + List.of(name, transform, components, attributes, children);
    }
}
