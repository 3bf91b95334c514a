package dev.vicinity.internal.entity;

import dev.vicinity.internal.codec.Columns;
import dev.vicinity.internal.space.Placement;
import java.util.Arrays;

/** Works out the places in the world of rows that are asked for in ascending order. */
public final class RowPlaces {
    private final Rows rows;
    private final Columns columns;

    /** By depth: the places of the row before {@link #next} and of its ancestors, as far as they have children. */
    private Placement[] chain = {};

    private int next;
    private int endOfGroup;

    public RowPlaces(Rows rows) {
        this.rows = rows;
        this.columns = rows.columns;
    }

    public Placement of(int row) {
        if (columns.depth(row) == 0) {
            return Placement.of(rows.transform(row));
        }
        if (row >= endOfGroup) {
            int group = columns.groupOf(row);
            next = columns.firstRow(group);
            endOfGroup = columns.firstRow(group + 1);
        }
        for (; next < row; next++) {
            int depth = columns.depth(next);
            if (columns.depth(next + 1) > depth) {
                chain = depth < chain.length ? chain : Arrays.copyOf(chain, 2 * depth + 2);
                chain[depth] = place(next, depth);
            }
        }
        return place(row, columns.depth(row));
    }

    private Placement place(int row, int depth) {
        return depth == 0 ? Placement.of(rows.transform(row)) : chain[depth - 1].child(rows.transform(row));
    }
}
