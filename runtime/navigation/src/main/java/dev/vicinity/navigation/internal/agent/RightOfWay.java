package dev.vicinity.navigation.internal.agent;

import java.util.function.Consumer;
import org.joml.Vector3dc;

/**
 * Ends a jam. Each agent that is stuck takes a number, which it hands on to whoever it queues behind. Of two that block each other,
 * the one with the lower number has the other step aside or back, which asks the same of those behind it.
 */
final class RightOfWay {
    /** That an agent is to make room for another, on behalf of the leader that has the right of way. */
    record Request(Agent from, Agent leader, long turn) {}

    /** How many metres ahead one wants its way clear. */
    private static final double LANE = 0.35;

    /** For how many seconds after it was last asked one moves, and then stands, so that those who follow get by too. */
    private static final double MOVES_FOR = 0.05;

    private static final double STANDS_FOR = 0.7;

    /** One that has had nowhere to go for so many seconds is cornered, and then counts as that for so many. */
    private static final double CORNERED_AFTER = 0.8;

    private static final double CORNERED_FOR = 2;

    /** How many metres a way out must have, and how many it is looked along. */
    private static final double LEAST_ROOM = 0.1;

    private static final double STEP = 0.3;

    /** The directions that it considers, as turns from straight away from the one that asks: cosine and sine. */
    private static final double[][] TURNS = {
        {1, 0}, {0.87, 0.5}, {0.87, -0.5}, {0.5, 0.87}, {0.5, -0.87}, {0.02, 1}, {0.02, -1}
    };

    /** From how many of their widths before a corner agents fall into single file. */
    private static final double FILE_FROM = 3;

    /** A number that has been handed on this often, with nobody getting any further, is going round in a ring. */
    private static final int MOST_HANDED_ON = 24;

    private final Crowd crowd;
    private final Footing footing;
    private final Planner planner;
    private final Consumer<Agent> onAsked;
    private long turnsTaken;

    RightOfWay(Crowd crowd, Footing footing, Planner planner, Consumer<Agent> onAsked) {
        this.crowd = crowd;
        this.footing = footing;
        this.planner = planner;
        this.onAsked = onAsked;
    }

    long nextTurn() {
        return ++turnsTaken;
    }

    static boolean canMove(Agent agent, double now) {
        return agent.speed > 0 && now >= agent.manners.corneredUntil;
    }

    /** For one that has a number: it queues behind those in its way, or asks them to make room. */
    void claim(Agent agent, double now) {
        Manners manners = agent.manners;
        for (int i = 0; i < manners.nearCount; i++) {
            Agent other = manners.near[i];
            if (!isInLane(agent, other)) {
                continue;
            }
            manners.freeFor = 0;
            if (manners.turn < other.manners.turn && !(leadsAway(other, agent) && letsGoFirst(agent, other))) {
                ask(other, new Request(agent, agent, manners.turn), now);
            }
        }
    }

    /** Changes numbers with one that it is behind, unless its own has been going round in a ring. Returns whether it has. */
    private boolean letsGoFirst(Agent agent, Agent ahead) {
        Manners manners = agent.manners;
        Manners theirs = ahead.manners;
        if (manners.handedOn >= MOST_HANDED_ON || ahead.speed == 0) {
            return false;
        }
        if (theirs.request != null && theirs.request.turn <= manners.turn) {
            return true;
        }
        long turn = theirs.turn == Manners.NO_TURN ? nextTurn() : theirs.turn;
        int handedOn = theirs.handedOn;
        theirs.turn = manners.turn;
        theirs.handedOn = manners.handedOn + 1;
        theirs.freeFor = 0;
        theirs.request = null;
        manners.turn = turn;
        manners.handedOn = handedOn;
        return true;
    }

    /** For one that has been asked to make room: it does that for the seconds that end now, or stands. */
    void giveWay(Agent agent, Request request, double seconds, double now) {
        Manners manners = agent.manners;
        Stretch stretch = agent.stretch;
        boolean isOncoming = !goAlike(agent, request.leader);
        if (now - seconds >= manners.askedAt + MOVES_FOR + (isOncoming ? STANDS_FOR : STANDS_FOR / 2)
                || request.from.isGone) {
            manners.request = null;
            manners.lookAt = 0;
            stretch.end();
            return;
        }
        if (now - seconds > manners.askedAt + MOVES_FOR) {
            return;
        }
        if (now >= manners.lookAt || stretch.left <= 0) {
            manners.lookAt = now + Walking.LOOK_EVERY;
            crowd.lookRound(agent);
            layWayOut(agent, request, now);
        }
        if (stretch.left <= 0) {
            noteCornered(agent, request.leader, seconds, now);
            return;
        }
        manners.corneredFor = 0;
        for (int i = 0; i < manners.nearCount; i++) {
            Agent other = manners.near[i];
            if (isInLane(agent, other) && yieldsTo(other, request, now)) {
                ask(other, new Request(agent, request.leader, request.turn), now);
            }
        }
        stretch.advance(agent, crowd.freeMetres(agent, Math.min(agent.speed * seconds, stretch.left)));
    }

    /**
     * The share of its speed at which an agent may walk. Those that make for one corner fall into single file, or they would wedge
     * each other in a doorway.
     */
    double paceInFile(Agent agent, Route route) {
        double leg = route.legFrom(agent.x, agent.z);
        double pace = 1;
        for (int i = 0; i < agent.manners.nearCount && !route.isOnLastLeg() && leg < FILE_FROM * crowd.apart(); i++) {
            Agent other = agent.manners.near[i];
            Route theirs = other.route;
            if (theirs != null
                    && !theirs.isOnLastLeg()
                    && other.manners.request == null
                    && isAhead(other, agent)
                    && Flat.between(theirs.corner(), route.corner()) < 2 * crowd.apart()
                    && leadAlike(route, theirs)) {
                double behind = (leg - theirs.legFrom(other.x, other.z)) / crowd.apart();
                if (behind < 1 && (agent.manners.turn >= other.manners.turn || letsGoFirst(agent, other))) {
                    pace = Math.min(pace, Math.max(0, 2 * behind - 1));
                }
            }
        }
        return pace;
    }

    /** Whether the ends of two agents' routes lie in much the same direction. */
    private static boolean goAlike(Agent one, Agent other) {
        return one.route != null
                && other.route != null
                && (one.route.end().x() - one.x) * (other.route.end().x() - other.x)
                                + (one.route.end().z() - one.z)
                                        * (other.route.end().z() - other.z)
                        > 0;
    }

    private static boolean leadAlike(Route one, Route other) {
        return (one.cornerAfter().x() - one.corner().x())
                                * (other.cornerAfter().x() - other.corner().x())
                        + (one.cornerAfter().z() - one.corner().z())
                                * (other.cornerAfter().z() - other.corner().z())
                > 0;
    }

    /** Whether one is nearer to its next corner than another is to its own. */
    private static boolean isAhead(Agent one, Agent other) {
        double lead = (other.route == null ? Double.POSITIVE_INFINITY : other.route.legFrom(other.x, other.z))
                - (one.route == null ? 0 : one.route.legFrom(one.x, one.z));
        return lead > 0 || (lead == 0 && one.entity.id < other.entity.id);
    }

    private void ask(Agent agent, Request request, double now) {
        Manners manners = agent.manners;
        Request before = manners.request;
        boolean isMoving = before != null && now <= manners.askedAt + MOVES_FOR;
        if (!canMove(agent, now)
                || (isMoving && before != null && before.turn <= request.turn && before.from != request.from)) {
            return;
        }
        if (!isMoving) {
            agent.stretch.end();
        }
        manners.request = request;
        manners.askedAt = now;
        manners.turn = Manners.NO_TURN;
        manners.handedOn = 0;
        onAsked.accept(agent);
    }

    /** One that cannot make room goes before all others. */
    private void noteCornered(Agent agent, Agent leader, double seconds, double now) {
        Manners manners = agent.manners;
        manners.corneredFor += seconds;
        if (manners.corneredFor > CORNERED_AFTER) {
            manners.corneredFor = 0;
            manners.corneredUntil = now + CORNERED_FOR;
            manners.request = null;
            planner.sendAhead(agent, leader);
            manners.turn = agent.isWalking() ? -nextTurn() : Manners.NO_TURN;
        }
    }

    /** It prefers a way that leads out of the lane, is free of others, and is the one that it has been going. */
    private void layWayOut(Agent agent, Request request, double now) {
        Stretch lane = request.from.stretch;
        Stretch stretch = agent.stretch;
        double offX = crowd.wayX(agent.x - request.from.x);
        double offZ = crowd.wayZ(agent.z - request.from.z);
        double off = Flat.length(offX, offZ);
        double awayX = off == 0 ? 1 : offX / off;
        double awayZ = off == 0 ? 0 : offZ / off;
        double side = awayZ * lane.wayX - awayX * lane.wayZ >= 0 ? 1 : -1;
        Vector3dc best = null;
        double most = Double.NEGATIVE_INFINITY;
        for (double[] turn : TURNS) {
            Vector3dc to = footing.slide(
                    agent, STEP * (awayX * turn[0] - awayZ * turn[1]), STEP * (awayZ * turn[0] + awayX * turn[1]));
            double length = Flat.length(to.x() - agent.x, to.z() - agent.z);
            double wayX = (to.x() - agent.x) / length;
            double wayZ = (to.z() - agent.z) / length;
            double away = wayX * awayX + wayZ * awayZ;
            double worth = 0.6 * away
                    + side * (wayZ * lane.wayX - wayX * lane.wayZ)
                    + (stretch.isOnRoute ? 0 : 0.5 * (wayX * stretch.wayX + wayZ * stretch.wayZ));
            if (length >= LEAST_ROOM && away >= 0 && worth > most) {
                worth -= costOfOthers(agent, wayX, wayZ, request, now);
                best = worth > most ? to : best;
                most = Math.max(most, worth);
            }
        }
        stretch.end();
        if (best != null) {
            stretch.lay(agent, best.x(), best.y(), best.z(), false);
        }
    }

    private double costOfOthers(Agent agent, double wayX, double wayZ, Request request, double now) {
        double cost = 0;
        for (int i = 0; i < agent.manners.nearCount; i++) {
            Agent other = agent.manners.near[i];
            if (crowd.metresToTouch(agent, wayX, wayZ, other) < LEAST_ROOM) {
                cost += yieldsTo(other, request, now) ? 1 : Double.POSITIVE_INFINITY;
            }
        }
        return cost;
    }

    private static boolean yieldsTo(Agent agent, Request request, double now) {
        return agent != request.leader
                && agent != request.from
                && agent.manners.turn >= request.turn
                && canMove(agent, now);
    }

    private boolean isInLane(Agent agent, Agent other) {
        Stretch stretch = agent.stretch;
        return crowd.metresToTouch(agent, stretch.wayX, stretch.wayZ, other) < Math.min(LANE, stretch.left);
    }

    /** Whether an agent's route leads it away from another. */
    private boolean leadsAway(Agent agent, Agent from) {
        Route route = agent.route;
        return route != null
                && (route.corner().x() - agent.x) * crowd.wayX(agent.x - from.x)
                                + (route.corner().z() - agent.z) * crowd.wayZ(agent.z - from.z)
                        > 0;
    }
}
