package dev.vicinity.internal.model;

import com.google.gson.JsonObject;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node as its author made it.
 *
 * @param part what it draws, for {@link ModelFile#part}; null if nothing
 * @param light the fields of its {@code Light}; null if it has none
 * @param isSplit whether it has a shear, and so one child that holds the rest of its matrix and all that it draws
 */
public record AuthoredNode(
        String name,
        Transform transform,
        @Nullable String part,
        @Nullable Table light,
        JsonObject extras,
        List<AuthoredNode> children,
        boolean isSplit) {
    public AuthoredNode(
            String name,
            Transform transform,
            @Nullable String part,
            @Nullable Table light,
            JsonObject extras,
            List<AuthoredNode> children) {
        this(name, transform, part, light, extras, children, false);
    }
}
