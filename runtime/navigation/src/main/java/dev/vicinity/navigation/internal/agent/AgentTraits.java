package dev.vicinity.navigation.internal.agent;

import dev.vicinity.internal.component.Traveller;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Tells the kernel where an agent is going, so that it goes on while it is away. */
public final class AgentTraits implements Traveller {
    @Override
    public String type() {
        return AgentFields.TYPE;
    }

    @Override
    public List<String> progressFields() {
        return List.of(AgentFields.STATE);
    }

    @Override
    public @Nullable Course course(Table fields) {
        double speed = fields.get(AgentFields.SPEED) instanceof Double given ? given : AgentFields.USUAL_SPEED;
        if (speed <= 0 || AgentFields.BLOCKED.equals(fields.get(AgentFields.STATE))) {
            return null;
        }
        Object target = fields.get(AgentFields.TARGET);
        if (!(target instanceof Table table)) {
            return target instanceof EntityRef entity ? new Course(entity, 0, 0, 0, speed) : null;
        }
        try {
            Vector3d place = AgentFields.place(table);
            return new Course(null, place.x, place.y, place.z, speed);
        } catch (InputException ofTheGamesOwnType) {
            return null;
        }
    }

    @Override
    public Table underWay(Table fields) {
        return AgentFields.WAITING.equals(fields.get(AgentFields.STATE))
                ? fields
                : fields.with(AgentFields.STATE, AgentFields.WALKING);
    }

    @Override
    public Table arrived(Table fields) {
        // A stored "idle" has it put on the mesh when it lands.
        return fields.with(AgentFields.TARGET, null).with(AgentFields.STATE, AgentFields.IDLE);
    }

    @Override
    public Table lost(Table fields) {
        return fields.with(AgentFields.STATE, AgentFields.BLOCKED);
    }
}
