package dev.vicinity.navigation.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Traveller;
import dev.vicinity.navigation.internal.agent.Agent.Delay;
import dev.vicinity.navigation.internal.mesh.NavMesh;
import dev.vicinity.navigation.internal.search.Spot;
import dev.vicinity.navigation.internal.search.Way;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Gives agents their routes. A straight line is tried at once, and searches take turns within a budget. */
final class Planner {
    /** A step makes at least one search, and at most this many or as many as fit half of its time. */
    private static final int MOST_SEARCHES = 16;

    /** The seconds before a change of the mesh has an agent look again. They double with each failure, up to four times. */
    private static final double PAUSE = 0.2;

    private static final int MOST_DOUBLINGS = 4;

    /** A way of fewer metres than this leads nowhere. */
    private static final double NO_LENGTH = 0.1;

    /** One whose way ends within so many metres of where it has landed may be shut in a building. */
    private static final double LARGEST_ROOM = 32;

    /** From where the tiles end it goes through what lies within so many metres, as it would beyond them. */
    private static final double LONGEST_CROSSING = 8;

    /** How many of its widths one goes that is sent ahead. */
    private static final double AHEAD = 3;

    private final NavMesh mesh;
    private final Footing footing;
    private final OpenGround open;
    private final Crowd crowd;
    private final Consumer<Agent> onArrival;
    private final Queue<Agent> line = new ArrayDeque<>();

    private BooleanSupplier isLate = () -> false;
    private double now;
    private int searches;
    private long revision;

    Planner(NavMesh mesh, Footing footing, OpenGround open, Crowd crowd, Consumer<Agent> onArrival) {
        this.mesh = mesh;
        this.footing = footing;
        this.open = open;
        this.crowd = crowd;
        this.onArrival = onArrival;
    }

    void beginStep(double time, BooleanSupplier isOutOfTime) {
        now = time;
        isLate = isOutOfTime;
        revision = mesh.revision();
        renewBudget();
    }

    void renewBudget() {
        searches = 0;
    }

    boolean hasWork() {
        return revision != mesh.revision() || !line.isEmpty();
    }

    /** Returns how many have had their turn. */
    int searchForThoseInLine() {
        int served = 0;
        for (; !line.isEmpty() && maySearch(); served++) {
            Agent agent = line.remove();
            agent.isInLine = false;
            plan(agent, true);
        }
        return served;
    }

    /** Finds a route for one that lacks one, or whose route the mesh may have outdated. */
    void review(Agent agent) {
        if (agent.needsFloor) {
            mesh.turnOn();
            agent.needsFloor = !mesh.hasTile(agent.x, agent.z);
            if (footing.spotOf(agent) != null) {
                crowd.moved(agent);
            }
        }
        if (agent.goal == null || agent.hasArrived || agent.speed == 0) {
            return;
        }
        mesh.turnOn();
        boolean hasChanged = agent.plannedFor != mesh.revision();
        if (hasChanged && agent.spot == null) {
            agent.needsRoute |= mesh.hasTile(agent.x, agent.z);
        }
        if (now >= agent.replanAt && (hasChanged || agent.delay == Delay.MESH_COMING)) {
            agent.plannedFor = mesh.revision();
            agent.needsRoute |= agent.route == null || agent.route.mayBeOutdated();
        }
        if (agent.needsRoute) {
            plan(agent);
        }
    }

    /** The game, physics or a journey has moved its entity by so many metres. */
    void wasMoved(Agent agent, double metres) {
        crowd.moved(agent);
        if (agent.isSettingOut && agent.entity.isFromStore() && !agent.hasStood) {
            agent.unguided += metres;
        }
        if (EntityLink.isJump(metres)) {
            agent.unguided = agent.hasStood ? 0 : agent.unguided;
            agent.spot = null;
            agent.restsAt = null;
            agent.crossesFor = 0;
            agent.isCrossing = false;
            agent.needsRoute = true;
            agent.hasOldRoute = true;
            agent.manners.reset();
        }
    }

    void plan(Agent agent) {
        plan(agent, false);
    }

    /** On a way that only leads to the end of the tiles, the straight line may be free from here. */
    void passedCorner(Agent agent) {
        Route route = requireNonNull(agent.route);
        Spot spot = route.ending == Route.Ending.WHERE_TILES_END ? footing.spotOf(agent) : null;
        Vector3d place = spot == null ? null : placeFor(agent);
        if (spot != null && place != null && isStraightFree(agent, spot, place)) {
            goStraight(agent, place);
        }
    }

    /** Has one with no target, which is cornered, go a little ahead of another on that one's way. */
    void sendAhead(Agent agent, Agent of) {
        Spot spot = agent.goal == null && of.route != null ? footing.spotOf(agent) : null;
        if (spot != null && of.route != null) {
            Way way = mesh.way(
                    spot, of.route.end().x(), of.route.end().y(), of.route.end().z());
            agent.route = way.corners().isEmpty() ? null : Route.outOfTheWay(way, AHEAD * crowd.apart());
            agent.needsRoute = false;
            agent.stretch.end();
        }
    }

    void reachedEnd(Agent agent) {
        Route route = requireNonNull(agent.route);
        if (agent.goal == null) {
            agent.stop(null);
            return;
        }
        if (route.ending == Route.Ending.WHERE_TILES_END || agent.hasOldRoute) {
            agent.route = null;
            plan(agent);
            return;
        }
        if (mayBeOnAnotherStorey(agent, route)) {
            agent.stop(Delay.MESH_COMING);
            return;
        }
        agent.restsAt = new Vector3d(route.end());
        if (route.ending == Route.Ending.AT_THE_TARGET) {
            agent.stop(null);
            agent.hasArrived = true;
            onArrival.accept(agent);
        } else {
            agent.stop(Delay.NO_WAY);
        }
    }

    private void plan(Agent agent, boolean isItsTurn) {
        Goal goal = agent.goal;
        if (goal == null || agent.hasArrived || agent.speed == 0) {
            agent.route = null;
            return;
        }
        Spot spot = footing.spotOf(agent);
        crowd.moved(agent);
        agent.needsRoute = false;
        agent.plannedFor = mesh.revision();
        agent.replanAt = now + PAUSE * (1 << Math.min(agent.failures, MOST_DOUBLINGS));
        Vector3d place = placeFor(agent);
        boolean isBlocked = agent.delay == Delay.NO_WAY;
        if (place == null) {
            agent.stop(goal.isGone ? Delay.TARGET_GONE : isBlocked ? Delay.NO_WAY : Delay.TARGET_AWAY);
        } else if (spot == null && isBlocked) {
            agent.stop(Delay.NO_WAY);
        } else if (spot == null) {
            goStraight(agent, place);
            var unused = footing.layAlongRoute(agent, 0);
        } else if (isStraightFree(agent, spot, place)) {
            agent.unguided = 0;
            goStraight(agent, place);
        } else if (isItsTurn || (line.isEmpty() && maySearch())) {
            search(agent, goal, spot, place);
        } else {
            if (!agent.isInLine) {
                agent.isInLine = true;
                line.add(agent);
            }
            // It goes on along any route that it has, but does not arrive by that.
            agent.hasOldRoute = true;
            if (agent.route == null) {
                agent.stop(isBlocked ? Delay.NO_WAY : Delay.IN_LINE);
            }
        }
    }

    /** Whether a straight route has ended over or under its target, before the mesh could tell of a floor there. */
    private boolean mayBeOnAnotherStorey(Agent agent, Route route) {
        double rise = route.end().y() - agent.y;
        boolean isAloft = !(agent.y - open.groundAt(agent.x, agent.z) < Footing.LEVEL);
        return route.isStraight()
                && (isAloft ? Math.abs(rise) : rise) > mesh.size().height()
                && (agent.isSettingOut || agent.plannedFor != mesh.revision() || mesh.isDue(agent.x, agent.z));
    }

    private boolean maySearch() {
        return searches == 0 || (searches < MOST_SEARCHES && !isLate.getAsBoolean());
    }

    /** Its target's place, on the repeat of the map that is nearest. */
    private @Nullable Vector3d placeFor(Agent agent) {
        Vector3d place = agent.goal == null ? null : agent.goal.place;
        return place == null
                ? null
                : new Vector3d(place)
                        .add(
                                crowd.wayX(place.x - agent.x) - (place.x - agent.x),
                                0,
                                crowd.wayZ(place.z - agent.z) - (place.z - agent.z));
    }

    /** Whether the straight line leads to the floor of a place, or off the tiles. */
    private boolean isStraightFree(Agent agent, Spot from, Vector3d place) {
        Spot end = from.copy();
        Spot.Move move = end.move(place.x - from.x(), place.z - from.z());
        if (move == Spot.Move.FRONTIER) {
            double length = Flat.length(place.x - agent.x, place.z - agent.z);
            return Footing.isOnLine(agent, (place.x - agent.x) / length, (place.z - agent.z) / length, end);
        }
        Spot floor = move == Spot.Move.FREE ? mesh.nearest(place.x, place.y, place.z) : null;
        return floor != null && Math.abs(floor.y() - end.y()) < Footing.LEVEL;
    }

    private void goStraight(Agent agent, Vector3d place) {
        agent.failures = 0;
        take(agent, Route.straightTo(place, stopShort(agent)));
    }

    private double stopShort(Agent agent) {
        return agent.goal == null || agent.goal.reach == 0 ? 0 : Math.max(Traveller.STOP_SHORT, 1.25 * crowd.apart());
    }

    private void search(Agent agent, Goal goal, Spot from, Vector3d place) {
        searches++;
        Way way = mesh.way(from, place.x, place.y, place.z);
        if (way.end() == Way.End.BLOCKED && agent.unguided > 0 && !way.corners().isEmpty()) {
            way = outOfAnyRoom(agent, way, place);
        }
        agent.unguided = 0;
        Vector3dc end = way.corners().isEmpty() ? from.position() : last(way);
        double gap = Flat.between(end, place);
        boolean isWithinReach = goal.reach > 0
                && gap <= goal.reach + crowd.apart() / 2
                && Math.abs(end.y() - place.y) <= goal.reach + mesh.size().height() / 2;
        Route.Ending ending = way.end() == Way.End.COMPLETE || isWithinReach
                ? Route.Ending.AT_THE_TARGET
                : way.end() == Way.End.PARTIAL ? Route.Ending.WHERE_TILES_END : Route.Ending.AS_NEAR_AS_CAN_BE;
        agent.failures = ending == Route.Ending.AS_NEAR_AS_CAN_BE ? agent.failures + 1 : 0;
        Route route = way.corners().isEmpty()
                ? null
                : Route.along(
                        way, ending, ending == Route.Ending.AT_THE_TARGET ? Math.max(0, stopShort(agent) - gap) : 0);
        boolean leadsNowhere = route == null || route.lengthFrom(agent.x, agent.z) < NO_LENGTH;
        boolean isThereAlready = agent.restsAt != null && agent.restsAt.distance(end) < crowd.apart();
        if (ending == Route.Ending.WHERE_TILES_END && leadsNowhere) {
            leaveTheTiles(agent, from, place);
        } else if (route == null || (ending == Route.Ending.AS_NEAR_AS_CAN_BE && (leadsNowhere || isThereAlready))) {
            agent.restsAt = new Vector3d(end);
            agent.stop(Delay.NO_WAY);
        } else {
            take(agent, route);
        }
    }

    private static void take(Agent agent, Route route) {
        agent.route = route;
        agent.hasOldRoute = false;
        agent.restsAt = null;
        agent.delay = agent.delay == Delay.HINDERED || agent.delay == Delay.WALLED_IN ? agent.delay : null;
        if (agent.stretch.isOnRoute) {
            agent.stretch.end();
        }
    }

    /** One that has come through walls is put behind or beside where it is, if a better way leads on from there. */
    private Way outOfAnyRoom(Agent agent, Way blocked, Vector3d place) {
        double gap = Flat.between(last(blocked), place);
        double length = Math.max(NO_LENGTH, Flat.length(place.x - agent.x, place.z - agent.z));
        if (Flat.length(last(blocked).x() - agent.x, last(blocked).z() - agent.z) > LARGEST_ROOM) {
            return blocked;
        }
        for (double metres = 1; metres <= Math.min(agent.unguided, LARGEST_ROOM); metres *= 2) {
            double backX = (agent.x - place.x) / length * metres;
            double backZ = (agent.z - place.z) / length * metres;
            for (double[] by : new double[][] {{backX, backZ}, {backZ, -backX}, {-backZ, backX}}) {
                Spot spot = footing.floorNear(agent.x + by[0], agent.y, agent.z + by[1], false);
                Way way = spot == null ? blocked : mesh.way(spot, place.x, place.y, place.z);
                if (spot != null
                        && !way.corners().isEmpty()
                        && (way.end() != Way.End.BLOCKED || Flat.between(last(way), place) < gap - 1)) {
                    Footing.putOn(agent, spot);
                    crowd.moved(agent);
                    return way;
                }
            }
        }
        return blocked;
    }

    /** It is where the tiles end, and the straight line from there leads into something on them. */
    private void leaveTheTiles(Agent agent, Spot from, Vector3d place) {
        double length = Flat.length(place.x - agent.x, place.z - agent.z);
        boolean mayMoreCome = mesh.isWanted(place.x, place.z)
                || IntStream.range(0, 4)
                        .anyMatch(i -> open.isComing(agent.x + (i < 2 ? 1 : -1), agent.z + i % 2 * 2 - 1));
        Spot spot = from.copy();
        for (int metres = 1; metres <= LONGEST_CROSSING && !mayMoreCome; metres++) {
            if (spot.move((place.x - agent.x) / length, (place.z - agent.z) / length) != Spot.Move.FREE) {
                agent.spot = null;
                agent.isCrossing = true;
                agent.crossesFor = metres + Footing.STRETCH;
                goStraight(agent, place);
                return;
            }
        }
        agent.stop(Delay.TILES_END);
    }

    private static Vector3dc last(Way way) {
        return way.corners().get(way.corners().size() - 1);
    }
}
