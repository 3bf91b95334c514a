package dev.vicinity.navigation.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.vicinity.navigation.internal.agent.Agent.Delay;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Walks an agent along its route for a short time, never nearer to another than the two are wide. */
final class Walking {
    /** It looks round after so many seconds, or metres. */
    static final double LOOK_EVERY = 0.1;

    private static final double LOOK_AFTER = 0.8;

    /** However far it goes in one call, it does so in about this many pieces at most. */
    private static final int MOST_PIECES = 64;

    /** It is stuck if in so many seconds it has gained less than this share of what its speed would give. */
    private static final double PATIENCE = 0.6;

    private static final double LEAST_GAIN = 0.2;

    /** The seconds for which it is stuck before it is "waiting", and "blocked" if nothing there will move. */
    private static final double WAITING_AFTER = 1;

    private static final double BLOCKED_AFTER = 6;

    /** One that has been stuck for so many seconds makes do with being within so many widths of its end. */
    private static final double GIVES_UP_AFTER = 3;

    private static final double NEAR_ENOUGH = 3;

    /** The seconds after which it gives up its turn, if nobody is in its way. */
    private static final double KEEPS_ITS_TURN = 0.6;

    /** From how many metres off it sees whether it can leave out a corner that others crowd. */
    private static final double CUTS_CORNERS_FROM = 3;

    /** Within this share of the distance at which two touch, they stand together. */
    private static final double BESIDE = 1.2;

    private static final double ROUNDING = 1e-6;

    private final Crowd crowd;
    private final Footing footing;
    private final Planner planner;
    private final Dodging dodging;
    private final RightOfWay rightOfWay;

    Walking(Crowd crowd, Footing footing, Planner planner, Consumer<Agent> onAsked) {
        this.crowd = crowd;
        this.footing = footing;
        this.planner = planner;
        dodging = new Dodging(crowd, footing);
        rightOfWay = new RightOfWay(crowd, footing, planner, onAsked);
    }

    /** For the seconds that end at a time. */
    void walk(Agent agent, double seconds, double until) {
        double fromX = agent.x;
        double fromZ = agent.z;
        Manners manners = agent.manners;
        manners.seconds += agent.route == null ? 0 : seconds;
        if (manners.request != null) {
            rightOfWay.giveWay(agent, manners.request, seconds, until);
        } else {
            followRoute(agent, seconds, until);
        }
        boolean goesOn = agent.route != null || manners.request != null;
        agent.alongX = goesOn ? (agent.x - fromX) / seconds : 0;
        agent.alongZ = goesOn ? (agent.z - fromZ) / seconds : 0;
        crowd.moved(agent);
    }

    private void followRoute(Agent agent, double seconds, double until) {
        Manners manners = agent.manners;
        Stretch stretch = agent.stretch;
        double whole = agent.speed * seconds;
        double piece = Math.max(LOOK_AFTER, whole / MOST_PIECES);
        double left = whole;
        manners.freeFor += seconds;
        for (int moves = 0; left > 0 && moves < 8 * MOST_PIECES && agent.route != null; moves++) {
            if (until >= manners.lookAt || manners.walkedSinceLook >= piece) {
                lookRound(agent, until);
            }
            if (agent.route == null || (stretch.left <= 0 && !layStretch(agent, whole / MOST_PIECES))) {
                break;
            }
            double wanted = Math.min(Math.min(left * manners.pace, piece), stretch.left);
            double free = crowd.freeMetres(agent, wanted);
            if (free < wanted / 4 && manners.turn == Manners.NO_TURN && isHeldUp(requireNonNull(manners.obstacle))) {
                manners.turn = rightOfWay.nextTurn();
            }
            if (manners.turn != Manners.NO_TURN
                    && manners.pace > 0
                    && !isAtACrowdedEnd(agent, requireNonNull(agent.route))) {
                rightOfWay.claim(agent, until);
            }
            advance(agent, free);
            left = free < wanted || manners.pace < 1 ? 0 : left - free;
        }
        if (whole > MOST_PIECES * Footing.STRETCH) {
            footing.level(agent);
        }
        Route route = agent.route;
        if (route != null
                && stretch.left < ROUNDING
                && route.isOnLastLeg()
                && route.legFrom(agent.x, agent.z) < ROUNDING) {
            planner.reachedEnd(agent);
        }
    }

    private static boolean isHeldUp(Agent agent) {
        return agent.isWalking() && Flat.length(agent.alongX, agent.alongZ) < LEAST_GAIN * agent.speed;
    }

    private void advance(Agent agent, double metres) {
        Stretch stretch = agent.stretch;
        stretch.advance(agent, metres);
        Manners manners = agent.manners;
        manners.walkedSinceLook += metres;
        manners.gained += stretch.isOnRoute ? metres : metres * towardCorner(agent);
        agent.link.walked(metres);
    }

    private static double towardCorner(Agent agent) {
        if (agent.route == null) {
            return 0;
        }
        double x = agent.route.corner().x() - agent.x;
        double z = agent.route.corner().z() - agent.z;
        return (x * agent.stretch.wayX + z * agent.stretch.wayZ) / Math.max(ROUNDING, Flat.length(x, z));
    }

    /** Returns false if it has nowhere to go for now. */
    private boolean layStretch(Agent agent, double least) {
        for (int plans = 0; plans < 3; plans++) {
            while (agent.route != null
                    && !agent.route.isOnLastLeg()
                    && agent.route.legFrom(agent.x, agent.z) < ROUNDING) {
                agent.route.passCorner();
                planner.passedCorner(agent);
            }
            if (agent.route == null) {
                return false;
            } else if (agent.route.legFrom(agent.x, agent.z) < ROUNDING) {
                planner.reachedEnd(agent);
            } else if (footing.layAlongRoute(agent, least) && (!agent.needsRoute || plans > 0)) {
                return true;
            } else if (agent.needsRoute) {
                planner.plan(agent);
            }
        }
        return false;
    }

    private void lookRound(Agent agent, double now) {
        Manners manners = agent.manners;
        // Agents that set out together come to look round in different frames.
        manners.lookAt = now + LOOK_EVERY * (manners.lookAt == 0 ? 0.1 + agent.entity.id % 8 / 8.0 : 0.99);
        manners.walkedSinceLook = 0;
        manners.pace = 1;
        crowd.lookRound(agent);
        if (manners.seconds >= PATIENCE) {
            judgeProgress(agent);
        }
        if (manners.turn != Manners.NO_TURN && manners.stuckFor == 0 && manners.freeFor > KEEPS_ITS_TURN) {
            manners.turn = Manners.NO_TURN;
        }
        boolean wasAside = !agent.stretch.isOnRoute;
        if (manners.nearCount == 0 && manners.stuckFor == 0 && !wasAside) {
            manners.side = 0;
            return;
        }
        Route route = requireNonNull(agent.route);
        if (isAtACrowdedEnd(agent, route) || (agent.goal == null && manners.stuckFor > GIVES_UP_AFTER)) {
            planner.reachedEnd(agent);
            return;
        }
        if ((wasAside || manners.freeFor <= 2 * LOOK_EVERY)
                && !route.isOnLastLeg()
                && route.legFrom(agent.x, agent.z) < CUTS_CORNERS_FROM
                && footing.sees(agent, route.cornerAfter())) {
            route.passCorner();
            agent.stretch.end();
        }
        manners.pace = rightOfWay.paceInFile(agent, route);
        if (manners.pace < 1) {
            manners.freeFor = 0;
        }
        if ((manners.pace < 1 || !stepsAside(agent, route)) && wasAside) {
            agent.stretch.end();
        }
    }

    private boolean stepsAside(Agent agent, Route route) {
        double x = route.corner().x() - agent.x;
        double z = route.corner().z() - agent.z;
        double length = Flat.length(x, z);
        Manners manners = agent.manners;
        if (length < ROUNDING) {
            return false;
        }
        boolean isAtAStatue = manners.obstacle != null && manners.obstacle.speed == 0 && manners.freeFor < PATIENCE;
        if (manners.turn != Manners.NO_TURN && !isAtAStatue) {
            return manners.stuckFor > 0
                    && manners.freeFor > PATIENCE
                    && agent.link.isSteered()
                    && dodging.feelsItsWay(agent, x / length, z / length);
        }
        // It walks up to one that has its place, and does not circle that.
        double leg = route.isOnLastLeg() ? length - route.stopShort - 2 * crowd.apart() : length + crowd.apart();
        return leg > 0 && dodging.stepsAside(agent, x / length, z / length, leg);
    }

    private void judgeProgress(Agent agent) {
        Manners manners = agent.manners;
        boolean isStuck = manners.gained < LEAST_GAIN * agent.speed * manners.seconds;
        manners.stuckFor = isStuck ? manners.stuckFor + manners.seconds : 0;
        manners.handedOn = isStuck ? manners.handedOn : 0;
        manners.gained = 0;
        manners.seconds = 0;
        if (isStuck && manners.turn == Manners.NO_TURN) {
            manners.turn = rightOfWay.nextTurn();
        }
        if (agent.delay == null || agent.delay == Delay.HINDERED || agent.delay == Delay.WALLED_IN) {
            Agent obstacle = manners.freeFor > PATIENCE ? null : manners.obstacle;
            boolean mayMove = obstacle == null
                    ? manners.freeFor <= PATIENCE
                    : obstacle.isWalking() && obstacle.delay != Delay.WALLED_IN;
            agent.delay = manners.stuckFor < WAITING_AFTER
                    ? null
                    : manners.stuckFor < BLOCKED_AFTER || mayMove ? Delay.HINDERED : Delay.WALLED_IN;
        }
    }

    /** Whether it stands beside one that has its place, or is stuck beside one that has come for the same. */
    private boolean isAtACrowdedEnd(Agent agent, Route route) {
        Manners manners = agent.manners;
        Vector3dc end = route.end();
        for (int i = 0; i < manners.nearCount && route.ending != Route.Ending.WHERE_TILES_END; i++) {
            Agent other = manners.near[i];
            if (crowd.between(agent, other.x, other.z) > BESIDE * crowd.apart()) {
                continue;
            }
            if (other.isWalking() || other.isGone) {
                continue;
            }
            boolean hasItsPlace = (route.isOnLastLeg() && crowd.between(other, end.x(), end.z()) < crowd.apart())
                    || (manners.stuckFor > GIVES_UP_AFTER
                            && other.speed > 0
                            && route.lengthFrom(agent.x, agent.z) < NEAR_ENOUGH * crowd.apart());
            Vector3d came = other.restsAt;
            if (hasItsPlace
                    || (manners.turn != Manners.NO_TURN
                            && came != null
                            && !(Math.abs(came.y - end.y()) > crowd.apart() + 1)
                            && Flat.length(crowd.wayX(came.x - end.x()), crowd.wayZ(came.z - end.z()))
                                    < crowd.apart())) {
                return true;
            }
        }
        return false;
    }
}
