package dev.vicinity.patch;

import dev.vicinity.record.EntityRef;
import org.jspecify.annotations.Nullable;

/**
 * One property that both the player and a patch changed. It is as the player left it, unless the patch removed its component.
 *
 * @param name the entity's, as it is now
 * @param property such as {@code "position"}, {@code "parent"}, {@code "attributes.open"} or {@code "components.Door.locked"}
 * @param saved the player's value: a stored one, or a JOML vector or quaternion. Null if the player removed it
 * @param patched the same for the patch
 */
public record Conflict(
        EntityRef entity,
        String name,
        String property,
        @Nullable Object saved,
        @Nullable Object patched) {}
