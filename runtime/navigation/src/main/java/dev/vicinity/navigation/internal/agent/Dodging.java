package dev.vicinity.navigation.internal.agent;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Chooses the direction in which an agent passes those that it would otherwise run into. */
final class Dodging {
    /** How many seconds ahead a collision counts, and how many metres at least. */
    private static final double HORIZON = 1.2;

    private static final double LEAST_AHEAD = 1.2;

    /** The room that it would like to leave, as a share of the distance at which two touch. */
    private static final double ELBOW_ROOM = 1.12;

    /** The turns from its route that it considers, in degrees to the right. */
    private static final int[] TURNS = {0, 10, -10, 22, -22, 36, -36, 52, -52, 72, -72, 95, -95};

    private static final double[] COSINES = Arrays.stream(TURNS)
            .mapToDouble(turn -> StrictMath.cos(Math.toRadians(turn)))
            .toArray();
    private static final double[] SINES = Arrays.stream(TURNS)
            .mapToDouble(turn -> StrictMath.sin(Math.toRadians(turn)))
            .toArray();

    /** Costs, where a right angle is 1. All prefer the right, so two that meet head-on choose alike. */
    private static final double OF_A_COLLISION = 2.6;

    private static final double OF_THE_LEFT = 0.1;
    private static final double OF_CHANGING_SIDES = 0.5;

    /** Behind one that goes its way no faster than this share of its own speed, it queues unless a slight turn gets it past. */
    private static final double QUEUEING = 0.3;

    private static final int SLIGHT_TURN = 40;

    /** How many of the best directions are tried against the mesh. */
    private static final int MOST_TRIES = 4;

    private final Crowd crowd;
    private final Footing footing;
    private final double[] costs = new double[TURNS.length];

    /** Whom the last call of {@link #danger} found soonest. */
    private @Nullable Agent threat;

    Dodging(Crowd crowd, Footing footing) {
        this.crowd = crowd;
        this.footing = footing;
    }

    /**
     * Lays a stretch that leads aside if the route leads into someone. Returns whether it has.
     *
     * @param wayX the route's direction, which it keeps for {@code leg} metres
     */
    boolean stepsAside(Agent agent, double wayX, double wayZ, double leg) {
        double horizon = Math.min(Math.max(HORIZON, LEAST_AHEAD / agent.speed), leg / agent.speed);
        costs[0] = OF_A_COLLISION * danger(agent, wayX, wayZ, horizon);
        Manners manners = agent.manners;
        if (threat == null) {
            manners.side = 0;
            return false;
        }
        int widest = isQueueing(agent, threat, wayX, wayZ) ? SLIGHT_TURN : Integer.MAX_VALUE;
        double leastFree = costs[0];
        for (int i = 1; i < TURNS.length; i++) {
            int side = Integer.signum(TURNS[i]);
            costs[i] = Math.abs(TURNS[i]) / 90.0
                    + (side < 0 ? OF_THE_LEFT : 0)
                    + (side == -manners.side ? OF_CHANGING_SIDES : 0);
            if (Math.abs(TURNS[i]) > widest || costs[i] > leastFree + OF_CHANGING_SIDES) {
                costs[i] = Double.POSITIVE_INFINITY;
            } else {
                costs[i] += OF_A_COLLISION * danger(agent, turnedX(i, wayX, wayZ), turnedZ(i, wayX, wayZ), horizon);
                leastFree = Math.min(leastFree, costs[i]);
            }
        }
        for (int tries = 0, best = cheapest(); tries < MOST_TRIES && best > 0; tries++, best = cheapest()) {
            if (footing.layAside(agent, turnedX(best, wayX, wayZ), turnedZ(best, wayX, wayZ))) {
                manners.side = Integer.signum(TURNS[best]);
                return true;
            }
            costs[best] = Double.POSITIVE_INFINITY;
        }
        return false;
    }

    /** For one whose body is stopped by something that is not on the mesh: it tries each side in turn. */
    boolean feelsItsWay(Agent agent, double wayX, double wayZ) {
        int turn = TURNS.length - 4 + (int) (agent.manners.stuckFor / 2) % 2;
        return footing.layAside(agent, turnedX(turn, wayX, wayZ), turnedZ(turn, wayX, wayZ));
    }

    private static boolean isQueueing(Agent agent, Agent ahead, double wayX, double wayZ) {
        return ahead.isWalking()
                && ahead.stretch.wayX * wayX + ahead.stretch.wayZ * wayZ > 0
                && Flat.length(ahead.alongX, ahead.alongZ) < QUEUEING * agent.speed;
    }

    /** From 0 for a direction that is free up to the horizon, to 1 for one that leads into someone at once. */
    private double danger(Agent agent, double wayX, double wayZ, double horizon) {
        double room = ELBOW_ROOM * crowd.apart();
        double soonest = horizon;
        Agent found = null;
        Manners manners = agent.manners;
        for (int i = 0; i < manners.nearCount; i++) {
            Agent other = manners.near[i];
            double x = crowd.wayX(other.x - agent.x);
            double z = crowd.wayZ(other.z - agent.z);
            double closingX = wayX * agent.speed - other.alongX;
            double closingZ = wayZ * agent.speed - other.alongZ;
            double approach = x * closingX + z * closingZ;
            // Who comes from behind is the one to make way.
            if (approach <= 0 || x * wayX + z * wayZ <= 0) {
                continue;
            }
            double closing = closingX * closingX + closingZ * closingZ;
            double squared = x * x + z * z;
            double wanted = squared > room * room ? room * room : Math.min(squared, crowd.apart() * crowd.apart());
            double root = approach * approach - closing * (squared - wanted);
            double seconds = root <= 0 ? horizon : (approach - Math.sqrt(root)) / closing;
            if (seconds < soonest) {
                soonest = seconds;
                found = other;
            }
        }
        threat = found;
        return found == null ? 0 : 1 - 0.8 * soonest / horizon;
    }

    private int cheapest() {
        int best = 0;
        for (int i = 1; i < costs.length; i++) {
            best = costs[i] < costs[best] ? i : best;
        }
        return best;
    }

    /** With y up, the right of +Z is -X. */
    private static double turnedX(int turn, double wayX, double wayZ) {
        return wayX * COSINES[turn] - wayZ * SINES[turn];
    }

    private static double turnedZ(int turn, double wayX, double wayZ) {
        return wayZ * COSINES[turn] + wayX * SINES[turn];
    }
}
