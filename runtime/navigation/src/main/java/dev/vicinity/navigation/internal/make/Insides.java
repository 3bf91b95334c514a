package dev.vicinity.navigation.internal.make;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Fills what one figure encloses, so that the ground inside a house is no floor. Going down through the middle of a cell, a face
 * that looks down closes the last that looked up. One that is never closed, as a roof with no underside, encloses nothing.
 */
final class Insides {
    private final IntArrayList columns = new IntArrayList();
    private final IntArrayList next = new IntArrayList();
    private final DoubleArrayList heights = new DoubleArrayList();
    private final BitSet looksUp = new BitSet();
    private final DoubleArrayList open = new DoubleArrayList();

    /** For each column, one more than the number of its highest face. */
    private int[] highest = {};

    void clear(int columnCount) {
        highest = highest.length == columnCount ? highest : new int[columnCount];
        Arrays.fill(highest, 0);
        forgetFaces();
    }

    void add(int column, double height, boolean up) {
        int above = Voxels.NONE;
        int below = highest[column] - 1;
        if (below == Voxels.NONE) {
            columns.add(column);
        }
        // The two sides of a sheet lie at one height, and the upper comes first.
        double rank = up ? height + Voxels.SLACK : height;
        while (below != Voxels.NONE && heights.getDouble(below) > rank) {
            above = below;
            below = next.getInt(below);
        }
        looksUp.set(next.size(), up);
        if (above == Voxels.NONE) {
            highest[column] = next.size() + 1;
        } else {
            next.set(above, next.size());
        }
        next.add(below);
        heights.add(rank);
    }

    /** Ends a figure. */
    void fill(Voxels voxels) {
        for (int i = 0; i < columns.size(); i++) {
            int column = columns.getInt(i);
            open.clear();
            for (int face = highest[column] - 1; face != Voxels.NONE; face = next.getInt(face)) {
                double height = heights.getDouble(face);
                if (looksUp.get(face)) {
                    open.add(height - Voxels.SLACK);
                } else if (!open.isEmpty()) {
                    voxels.addSolid(column, height, open.popDouble());
                }
            }
            highest[column] = 0;
        }
        forgetFaces();
    }

    private void forgetFaces() {
        columns.clear();
        next.clear();
        heights.clear();
    }
}
