package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.navigation.internal.agent.Agent.Delay;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps an agent for each standing entity with a {@code NavAgent}, and carries its fields there and back. */
final class Roster implements EntityListener {
    /** One that was on a journey may have come so many metres through a building. */
    private static final double DEEPEST_INSIDE = 64;

    /** Those that each step looks at, in the order in which they became so. Some may be gone. */
    final List<Agent> busy = new ArrayList<>();

    private final World world;
    private final Predicate<LiveEntity> isMovedElsewhere;
    private final Steering steering;
    private final Crowd crowd;
    private final DoubleSupplier time;
    private final Consumer<Collection<Agent>> measureCrowd;
    private final Map<LiveEntity, Agent> all = new LinkedHashMap<>();

    /** Those that have landed or been sent somewhere since the last step began. */
    private final Set<Agent> newcomers = new LinkedHashSet<>();

    /** The agent whose entity or fields are being written. */
    private @Nullable Agent writing;

    Roster(
            World world,
            Predicate<LiveEntity> isMovedElsewhere,
            Steering steering,
            Crowd crowd,
            DoubleSupplier time,
            Consumer<Collection<Agent>> measureCrowd) {
        this.world = world;
        this.isMovedElsewhere = isMovedElsewhere;
        this.steering = steering;
        this.crowd = crowd;
        this.time = time;
        this.measureCrowd = measureCrowd;
    }

    @Nullable
    Agent of(LiveEntity entity) {
        return entity.isPlain() || all.isEmpty() ? null : all.get(entity);
    }

    void busy(Agent agent) {
        if (!agent.isBusy) {
            agent.isBusy = true;
            busy.add(agent);
        }
    }

    boolean hasNewcomers() {
        return !newcomers.isEmpty();
    }

    List<Agent> takeNewcomers() {
        if (newcomers.isEmpty()) {
            return List.of();
        }
        measureCrowd.accept(all.values());
        List<Agent> taken = newcomers.stream().filter(agent -> !agent.isGone).toList();
        newcomers.clear();
        return taken;
    }

    List<Agent> beginStep() {
        measureCrowd.accept(all.values());
        newcomers.clear();
        busy.removeIf(agent -> agent.isGone);
        return busy;
    }

    void endStep() {
        busy.removeIf(agent -> {
            agent.isBusy = agent.goal != null
                    || agent.needsFloor
                    || agent.link.isSteered()
                    || agent.route != null
                    || agent.manners.request != null;
            return !agent.isBusy;
        });
    }

    /** Gives an agent's entity its place and its state. */
    void write(Agent agent, double seconds) {
        writing = agent;
        try {
            agent.link.write(seconds);
        } finally {
            writing = null;
        }
        showState(agent);
    }

    void endJourney(Agent agent) {
        Table fields = world.components.require(agent.entity, AgentFields.TYPE);
        world.components.put(agent.entity, AgentFields.TYPE, fields.with(AgentFields.TARGET, null));
    }

    @Override
    public void shown(LiveEntity entity) {
        Table fields = fieldsOf(entity);
        if (fields != null && of(entity) == null) {
            admit(entity, fields);
        }
    }

    @Override
    public void spawned(LiveEntity top) {
        forEachUnder(top, this::showState);
    }

    @Override
    public void hidden(LiveEntity entity) {
        Agent agent = of(entity);
        if (agent != null) {
            dismiss(agent);
        }
    }

    @Override
    public void moved(LiveEntity top) {
        boolean isOwnDoing = writing != null && writing.entity == top;
        for (LiveEntity each = isOwnDoing ? top.nextBuilt(top) : top;
                each != null && !all.isEmpty();
                each = each.nextBuilt(top)) {
            Agent agent = of(each);
            if (agent != null) {
                agent.link.noteMoved();
                busy(agent);
            }
        }
    }

    @Override
    public void storing(LiveEntity entity) {
        Agent agent = of(entity);
        if (agent != null) {
            agent.link.catchUp();
            // One that knows that its way is closed does not set out through the walls.
            if (agent.route != null && agent.route.ending == Route.Ending.AS_NEAR_AS_CAN_BE && !agent.hasOldRoute) {
                showState(agent, AgentFields.BLOCKED);
            }
        }
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        componentChanged(entity, type);
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        if (type.equals(BodyFields.CHARACTER)) {
            componentChanged(entity, BodyFields.COLLIDER);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (type.equals(AgentFields.TYPE)) {
            fieldsChanged(entity);
        } else if (type.equals(BodyFields.COLLIDER)) {
            Optional.ofNullable(of(entity)).ifPresent(agent -> agent.link.readComponents());
        }
    }

    private void fieldsChanged(LiveEntity entity) {
        if (writing != null && writing.entity == entity) {
            return;
        }
        Table fields = fieldsOf(entity);
        Agent agent = all.get(entity);
        if (entity.isDormant()) {
            if (fields != null) {
                world.components.put(entity, AgentFields.TYPE, AgentFields.withoutStaleState(fields));
            }
        } else if (fields == null) {
            Optional.ofNullable(agent).ifPresent(this::dismiss);
        } else if (agent == null) {
            showState(admit(entity, fields));
        } else {
            read(agent, fields);
            showState(agent);
        }
    }

    private Agent admit(LiveEntity entity, Table fields) {
        Agent agent = new Agent(entity, world, steering);
        agent.link.readComponents();
        var unused = agent.link.read();
        read(agent, fields);
        Object state = fields.get(AgentFields.STATE);
        if (agent.goal == null) {
            agent.needsFloor = AgentFields.IDLE.equals(state) && entity.isFromStore();
        } else if (AgentFields.BLOCKED.equals(state)) {
            agent.delay = Delay.NO_WAY;
        } else if (state != null && entity.isFromStore()) {
            agent.unguided = DEEPEST_INSIDE;
        }
        if (agent.needsFloor || (agent.goal == null && state != null)) {
            enlist(agent);
        }
        measureCrowd.accept(all.values());
        all.put(entity, agent);
        crowd.add(agent);
        return agent;
    }

    private void dismiss(Agent agent) {
        all.remove(agent.entity);
        crowd.remove(agent);
        agent.isGone = true;
        agent.goal = null;
        agent.needsFloor = false;
        agent.stop(null);
        agent.link.letGo();
    }

    private void read(Agent agent, Table fields) {
        agent.shownState = fields.get(AgentFields.STATE);
        double speed = fields.get(AgentFields.SPEED) instanceof Double given ? given : AgentFields.USUAL_SPEED;
        Object target = fields.get(AgentFields.TARGET);
        boolean isNew = !Objects.equals(target, agent.goal == null ? null : agent.goal.target);
        boolean startsOrStops = (speed == 0) != (agent.speed == 0);
        if (!agent.isWalking() && (isNew || startsOrStops)) {
            agent.since = time.getAsDouble();
        }
        agent.speed = speed;
        if (isNew) {
            agent.goal = target == null ? null : new Goal(target);
            agent.hasArrived = false;
            agent.isSettingOut = true;
            agent.needsFloor = false;
            agent.failures = 0;
            agent.restsAt = target == null ? agent.restsAt : null;
            agent.hasOldRoute = agent.route != null;
        }
        if (agent.goal == null || speed == 0) {
            agent.stop(agent.goal == null ? null : Delay.NO_SPEED);
        } else if (isNew || startsOrStops) {
            agent.delay = agent.route == null ? null : agent.delay;
            agent.needsRoute = true;
        }
        if (agent.goal != null && (isNew || startsOrStops)) {
            enlist(agent);
        }
    }

    private void enlist(Agent agent) {
        busy(agent);
        newcomers.add(agent);
    }

    /** One that has yet to be put on the mesh has "idle" stored, and any other that is idle has nothing. */
    private void showState(Agent agent) {
        showState(agent, agent.goal == null && !agent.needsFloor ? null : agent.state());
    }

    private void showState(Agent agent, @Nullable String state) {
        if (Objects.equals(state, agent.shownState)) {
            return;
        }
        agent.shownState = state;
        writing = agent;
        try {
            Table fields = world.components.require(agent.entity, AgentFields.TYPE);
            world.components.put(agent.entity, AgentFields.TYPE, fields.with(AgentFields.STATE, state));
        } finally {
            writing = null;
        }
    }

    private void forEachUnder(LiveEntity top, Consumer<Agent> action) {
        for (LiveEntity each = top; each != null && !all.isEmpty(); each = each.nextBuilt(top)) {
            Optional.ofNullable(of(each)).ifPresent(action);
        }
    }

    /** Null unless it is of the built-in type. A file may hold a namesake of the game's own, which is yet to be defined. */
    private @Nullable Table fieldsOf(LiveEntity entity) {
        if (entity.isPlain()
                || entity.isInProxy()
                || !world.components.hasOffered(entity, AgentFields.TYPE)
                || isMovedElsewhere.test(entity)) {
            return null;
        }
        Table fields = world.components.require(entity, AgentFields.TYPE);
        try {
            AgentFields.SCHEMA.check(fields);
            return fields;
        } catch (InputException ofTheGamesOwnType) {
            return null;
        }
    }
}
