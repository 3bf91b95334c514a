package dev.vicinity.internal.diff;

import dev.vicinity.internal.component.Builtin;
import java.util.Locale;

/** One thing about an entity that can change by itself. */
public sealed interface Property {
    /** As a script would write it, such as {@code attributes.open}. A hidden component goes by its name alone. */
    default String path() {
        if (this instanceof Attribute attribute) {
            return "attributes." + attribute.key();
        } else if (this instanceof Component component) {
            return pathOf(component.type(), "");
        } else if (this instanceof Field field) {
            return pathOf(field.type(), field.key() instanceof String name ? "." + name : "");
        } else if (this instanceof OfChild child) {
            return "children[" + (child.index() + 1) + "]." + child.property().path();
        }
        return toString().toLowerCase(Locale.ROOT);
    }

    private static String pathOf(String type, String field) {
        return type.startsWith(Builtin.HIDDEN) ? type.substring(Builtin.HIDDEN.length()) : "components." + type + field;
    }

    /** Those that every entity has. A record does not say whether it is replicated. */
    enum Basic implements Property {
        NAME,
        POSITION,
        ROTATION,
        SCALE,
        CHILDREN,
        REPLICATED
    }

    record Attribute(Object key) implements Property {}

    /** A component as a whole, which is added or removed. */
    record Component(String type) implements Property {}

    record Field(String type, Object key) implements Property {}

    /** A property of the child at a place, counted from 0. */
    record OfChild(int index, Property property) implements Property {}
}
