package dev.vicinity.internal.stream.avoid;

import dev.vicinity.internal.space.Box;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleSupplier;

/** The outlines near one cell, sorted into the squares of a small grid, so that a copy is held against only a few. */
final class Obstacles {
    private static final int ACROSS = 16;

    /** Equal for the same outlines, in any order. */
    final long fingerprint;

    private final Box cell;
    private final double reach;
    private final List<List<Outline>> squares = new ArrayList<>(Collections.nCopies(ACROSS * ACROSS, List.of()));

    /** No copy needs more room round its root than {@code reach}. */
    Obstacles(List<Outline> outlines, Box cell, double reach) {
        this.cell = cell;
        this.reach = reach;
        this.fingerprint = outlines.stream().mapToLong(Outline::fingerprint).sum();
        for (Outline each : outlines) {
            for (int i = column(each.x() - each.halfX() - reach); i <= column(each.x() + each.halfX() + reach); i++) {
                for (int j = row(each.z() - each.halfZ() - reach); j <= row(each.z() + each.halfZ() + reach); j++) {
                    if (squares.get(i * ACROSS + j).isEmpty()) {
                        squares.set(i * ACROSS + j, new ArrayList<>());
                    }
                    squares.get(i * ACROSS + j).add(each);
                }
            }
        }
    }

    /** Whether none is within some room of a place. The room is only asked for if one is near. */
    boolean leaveRoom(double x, double z, DoubleSupplier room) {
        double needed = -1;
        for (Outline each : squares.get(column(x) * ACROSS + row(z))) {
            if (each.isWithin(reach, x, z)) {
                needed = needed < 0 ? room.getAsDouble() : needed;
                if (each.isWithin(needed, x, z)) {
                    return false;
                }
            }
        }
        return true;
    }

    private int column(double x) {
        return index(x, cell.min().x(), cell.max().x());
    }

    private int row(double z) {
        return index(z, cell.min().z(), cell.max().z());
    }

    private static int index(double at, double min, double max) {
        return Math.max(0, Math.min(ACROSS - 1, (int) (ACROSS * (at - min) / (max - min))));
    }
}
