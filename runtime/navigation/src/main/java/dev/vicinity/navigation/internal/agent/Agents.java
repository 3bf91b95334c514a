package dev.vicinity.navigation.internal.agent;

import dev.vicinity.ground.internal.body.Steering;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.module.RulesInForce;
import dev.vicinity.internal.stream.agenda.Whereabouts;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.why.Remark;
import dev.vicinity.navigation.internal.mesh.NavMesh;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Runs a world's agents in each step: finds their routes, walks them, and tells their scripts when they have arrived. */
public final class Agents implements Phase<Step> {
    /** A long frame is walked in parts of this many seconds, so that agents still meet, but in no more than so many. */
    private static final double LONGEST_PART = Walking.LOOK_EVERY * 1.01;

    private static final int MOST_PARTS = 600;

    private final World world;
    private final Whereabouts whereabouts;
    private final DoubleSupplier time;
    private final Runnable pullMoves;
    private final Roster roster;
    private final Planner planner;
    private final Walking walking;
    private final Crowd crowd = new Crowd();
    private final List<Agent> arrivals = new ArrayList<>();

    /** The engine time up to which they have walked. */
    private double walkedTo;

    private Agents(ModuleHost host, NavMesh mesh, Steering steering) {
        world = host.entities();
        whereabouts = host.whereabouts();
        time = host::time;
        pullMoves = host::pullMoves;
        RulesInForce rules = host.rules();
        roster = new Roster(
                world,
                host.bodySupport()::isMovedElsewhere,
                steering,
                crowd,
                time,
                all -> crowd.measure(
                        rules.world().torus(), mesh.size().radius(), mesh.size().height(), all));
        OpenGround open = new OpenGround(mesh, world, steering);
        Footing footing = new Footing(mesh, open);
        planner = new Planner(mesh, footing, open, crowd, arrivals::add);
        walking = new Walking(crowd, footing, planner, roster::busy);
    }

    public static void install(ModuleHost host, NavMesh mesh, Steering steering) {
        Agents agents = new Agents(host, mesh, steering);
        host.addType(AgentFields.TYPE, AgentFields.SCHEMA);
        host.entities().components.completeEditsWith(AgentFields.TYPE, AgentFields::afterEdit);
        host.listen(agents.roster);
        host.beforeRule(agents);
        host.afterStep(frame -> agents.endFrame(frame.waits()));
        host.beforeFileCall(agents::walkToNow);
        host.explainWith(agents::explain);
    }

    @Override
    public void run(Step step) {
        if (!roster.busy.isEmpty()) {
            step.notePrepared(walk(step.waits(), step.budget::isHalfGone));
        }
        walkedTo = time.getAsDouble();
    }

    @Override
    public boolean hasWork() {
        return !roster.busy.isEmpty() && (roster.hasNewcomers() || planner.hasWork());
    }

    /** A save that is made in an update holds the frame's time, and must hold its places. */
    private void walkToNow() {
        if (!roster.busy.isEmpty() && walkedTo < time.getAsDouble()) {
            pullMoves.run();
            walk(false, () -> true);
        }
    }

    /** Returns how many routes were searched for. */
    private int walk(boolean waits, BooleanSupplier isLate) {
        double from = walkedTo;
        double now = time.getAsDouble();
        walkedTo = now;
        List<Agent> busy = roster.beginStep();
        planner.beginStep(now, isLate);
        for (int i = 0; i < busy.size(); i++) {
            prepare(busy.get(i), now, waits);
        }
        int searches = planner.searchForThoseInLine();
        int parts = (int) Math.min(MOST_PARTS, Math.ceil((now - from) / LONGEST_PART));
        for (int part = 1; part <= parts; part++) {
            double begin = from + (now - from) * (part - 1) / parts;
            double end = part == parts ? now : from + (now - from) * part / parts;
            if (part > 1) {
                planner.renewBudget();
                searches += planner.searchForThoseInLine();
            }
            for (int i = 0; i < busy.size(); i++) {
                Agent agent = busy.get(i);
                if ((agent.isWalking() || agent.manners.request != null) && agent.since < end) {
                    walking.walk(agent, end - Math.max(begin, agent.since), end);
                }
            }
        }
        for (int i = 0; i < busy.size(); i++) {
            Agent agent = busy.get(i);
            roster.write(agent, now - from);
            whereabouts.follow(agent.entity);
            agent.isSettingOut = false;
            agent.hasStood = true;
        }
        roster.endStep();
        return searches;
    }

    private void prepare(Agent agent, double now, boolean waits) {
        double moved = agent.link.read();
        if (moved > 0) {
            planner.wasMoved(agent, moved);
        }
        Goal goal = agent.goal;
        if (goal != null && !agent.hasArrived && goal.follow(agent, world, whereabouts, now, waits)) {
            agent.needsRoute = true;
            agent.restsAt = null;
        }
        planner.review(agent);
    }

    private void endFrame(boolean waits) {
        if (roster.busy.isEmpty()) {
            return;
        }
        for (int i = 0; i < roster.busy.size(); i++) {
            roster.busy.get(i).link.notePhysicsRan();
        }
        // One that has just landed is put on the mesh before it is drawn.
        double now = time.getAsDouble();
        for (Agent agent : roster.takeNewcomers()) {
            prepare(agent, now, waits);
            roster.write(agent, 0);
        }
        for (int i = 0; i < arrivals.size(); i++) {
            Agent agent = arrivals.get(i);
            if (agent.hasArrived && !agent.isGone) {
                roster.endJourney(agent);
                world.hooks.send(agent.entity, Traveller.ARRIVED, List.of());
            }
        }
        arrivals.clear();
    }

    private @Nullable Remark explain(LiveEntity entity) {
        Agent agent = roster.of(entity);
        Agent.Delay delay = agent == null || agent.goal == null ? null : agent.delay;
        if (delay == null) {
            return null;
        }
        return delay.blocks
                ? new Remark("agent-blocked", "its NavAgent is blocked, because " + delay.cause)
                : new Remark("agent-waiting", "its NavAgent waits, because " + delay.cause);
    }
}
