package dev.vicinity.internal.component;

import dev.vicinity.internal.space.Box;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the kernel must know of one of a module's component types. Traits bear on files, which are also baked and
 * inspected with no module installed. So a module lists its implementations under {@code META-INF/services}, and they
 * count whenever it is on the class path. Any thread may ask, and the fields that it passes may be unchecked.
 */
public interface TypeTraits {
    /** The name of the component type. */
    String type();

    /** Whether others depend on the entity wherever they are, so that its group is never released. */
    default boolean keepsGroupStanding() {
        return false;
    }

    /** Whether the entity's place decides where the ground is, so that it is not itself put on the ground. */
    default boolean makesGround() {
        return false;
    }

    /** Whether it depends on the entity's axes, so that an import keeps it with the mesh of a sheared node. */
    default boolean dependsOnAxes() {
        return false;
    }

    /** Whether bodies may stand on it, so that they must wait for its cell. */
    default boolean hasFootprint() {
        return false;
    }

    /** The box that it fills in its entity's own space. {@code model} measures the entity's model, if it has one. */
    default Box footprint(Table fields, Supplier<@Nullable Box> model) {
        return Box.unit();
    }

    /** The fields that hold a player's input. A restore clears them, since the keys may not be held any more. */
    default List<String> inputFields() {
        return List.of();
    }

    /** The fields that hold the speeds of a body that is moved after each step. A replay clears them as it places one. */
    default List<String> motionFields() {
        return List.of();
    }

    /** The fields that run on by themselves while the entity stands. A change to only these does not overrule a patch. */
    default List<String> progressFields() {
        return List.of();
    }

    /** Names the art that an inspection of a world file must find. */
    default void nameArt(Table fields, Consumer<String> material, Consumer<String> file) {}
}
