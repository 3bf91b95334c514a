package dev.vicinity.navigation.internal.obstacle;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.component.BodyTypes;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.record.Table;

/** What an entity's components make of it. Any thread may ask. A type that the game has defined in a built-in one's place means nothing. */
final class Roles {
    private Roles() {}

    static boolean hasCollider(Table components, Types types) {
        return components.get(BodyFields.COLLIDER) instanceof Table fields
                && !types.isTheGames(BodyFields.COLLIDER)
                && BodyTypes.isCollider(fields);
    }

    /** Whether it moves by itself, so that neither it nor its descendants are obstacles. */
    static boolean moves(Table components, Types types) {
        if (has(components, BodyFields.CHARACTER, types)
                || (has(components, BodyFields.RIGID_BODY, types)
                        && hasMass((Table) requireNonNull(components.get(BodyFields.RIGID_BODY))))) {
            return true;
        }
        for (int i = 0; i < ModuleTypes.TRAVELLERS.size(); i++) {
            if (has(components, ModuleTypes.TRAVELLERS.get(i).type(), types)) {
                return true;
            }
        }
        return false;
    }

    /** Whether a component of a type can decide {@link #moves}. */
    static boolean bearsOnMoving(String type) {
        return type.equals(BodyFields.CHARACTER)
                || type.equals(BodyFields.RIGID_BODY)
                || ModuleTypes.TRAVELLERS.stream()
                        .anyMatch(traits -> traits.type().equals(type));
    }

    private static boolean has(Table components, String type, Types types) {
        return components.get(type) instanceof Table && !types.isTheGames(type);
    }

    private static boolean hasMass(Table body) {
        return !(body.get("mass") instanceof Double mass) || mass > 0;
    }
}
