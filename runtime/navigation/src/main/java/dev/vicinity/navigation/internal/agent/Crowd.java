package dev.vicinity.navigation.internal.agent;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.space.Torus;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;

/** All standing agents in a grid, to find those near one. */
final class Crowd {
    /** How far beyond touching an agent sees others, in metres. */
    private static final double SIGHT = 3.2;

    private static final double ROUNDING = 1e-6;

    /** Each square's first agent. */
    private final Long2ObjectOpenHashMap<Agent> squares = new Long2ObjectOpenHashMap<>();

    private Torus torus = Torus.NONE;
    private double apart;
    private double height;

    /** A square is at least twice as wide as an agent sees far, and fits a whole number of times into a map that wraps. */
    private double perMetreX;

    private double perMetreZ;
    private long columns;
    private long rows;

    /** Takes up the size of an agent and the periods of the map. */
    void measure(Torus map, double radius, double tall, Collection<Agent> all) {
        height = tall;
        if (perMetreX > 0 && map.equals(torus) && apart == 2 * radius) {
            return;
        }
        torus = map;
        apart = 2 * radius;
        double side = 2 * (apart + SIGHT);
        columns = map.x() == 0 ? 0 : Math.max(1, (long) (map.x() / side));
        rows = map.z() == 0 ? 0 : Math.max(1, (long) (map.z() / side));
        perMetreX = columns == 0 ? 1 / side : (double) columns / map.x();
        perMetreZ = rows == 0 ? 1 / side : (double) rows / map.z();
        squares.clear();
        all.forEach(this::add);
    }

    /** The least distance between two agents. */
    double apart() {
        return apart;
    }

    /** The shorter way along x for a difference of two places. */
    double wayX(double difference) {
        return columns == 0 ? difference : difference + torus.shiftX(difference, 0);
    }

    double wayZ(double difference) {
        return rows == 0 ? difference : difference + torus.shiftZ(difference, 0);
    }

    double between(Agent agent, double x, double z) {
        return Flat.length(wayX(x - agent.x), wayZ(z - agent.z));
    }

    void add(Agent agent) {
        agent.square = key(column(agent.x), row(agent.z));
        agent.nextInSquare = squares.put(agent.square, agent);
    }

    void remove(Agent agent) {
        Agent before = squares.get(agent.square);
        if (before != agent) {
            while (before != null && before.nextInSquare != agent) {
                before = before.nextInSquare;
            }
            requireNonNull(before).nextInSquare = agent.nextInSquare;
        } else if (agent.nextInSquare == null) {
            squares.remove(agent.square);
        } else {
            squares.put(agent.square, agent.nextInSquare);
        }
        agent.nextInSquare = null;
    }

    void moved(Agent agent) {
        if (agent.square != key(column(agent.x), row(agent.z))) {
            remove(agent);
            add(agent);
        }
    }

    /** Tells an agent who is near it on its storey. */
    void lookRound(Agent agent) {
        agent.manners.forgetNear();
        double sight = apart + SIGHT;
        long firstColumn = column(agent.x - sight);
        long lastColumn = column(agent.x + sight);
        long firstRow = row(agent.z - sight);
        long lastRow = row(agent.z + sight);
        lookAlong(agent, firstColumn, firstRow, lastRow);
        if (lastColumn != firstColumn) {
            lookAlong(agent, lastColumn, firstRow, lastRow);
        }
    }

    /** How many of some metres an agent can go along its stretch before it touches another, which it then takes note of. */
    double freeMetres(Agent agent, double wanted) {
        Manners manners = agent.manners;
        double free = wanted;
        for (int i = 0; i < manners.nearCount; i++) {
            double touch = metresToTouch(agent, agent.stretch.wayX, agent.stretch.wayZ, manners.near[i]);
            if (touch < free) {
                free = touch;
                manners.obstacle = manners.near[i];
                manners.freeFor = 0;
            }
        }
        return free;
    }

    /** Along a direction; infinite if they would not touch. Two that are too near already may only part. */
    double metresToTouch(Agent agent, double wayX, double wayZ, Agent other) {
        double x = wayX(other.x - agent.x);
        double z = wayZ(other.z - agent.z);
        double ahead = x * wayX + z * wayZ;
        double root = ahead * ahead - (x * x + z * z - apart * apart);
        return ahead <= ROUNDING || root <= ROUNDING || other.isGone
                ? Double.POSITIVE_INFINITY
                : Math.max(0, ahead - Math.sqrt(root));
    }

    private void lookAlong(Agent agent, long column, long firstRow, long lastRow) {
        lookIn(agent, key(column, firstRow));
        if (lastRow != firstRow) {
            lookIn(agent, key(column, lastRow));
        }
    }

    private void lookIn(Agent agent, long square) {
        double sight = apart + SIGHT;
        for (Agent other = squares.get(square); other != null; other = other.nextInSquare) {
            double x = wayX(other.x - agent.x);
            double z = wayZ(other.z - agent.z);
            double squared = x * x + z * z;
            if (squared < sight * sight && other != agent && Math.abs(other.y - agent.y) < height) {
                agent.manners.notice(other, squared);
            }
        }
    }

    private long column(double x) {
        long column = (long) Math.floor(x * perMetreX);
        return columns == 0 ? column : Math.floorMod(column, columns);
    }

    private long row(double z) {
        long row = (long) Math.floor(z * perMetreZ);
        return rows == 0 ? row : Math.floorMod(row, rows);
    }

    private static long key(long column, long row) {
        return (column << 32) + row;
    }
}
