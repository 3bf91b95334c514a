package dev.vicinity.inspector.internal.overlay;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.Mesh;
import dev.vicinity.inspector.internal.map.CellSquares;
import dev.vicinity.inspector.internal.map.Viewpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The borders of the cells near the camera. Where there is no terrain they lie at height 0, with posts up to the eye. */
final class CellBorders {
    private static final int REACH_IN_CELLS = 10;
    private static final double POSTS_WITHIN_CELLS = 4;
    private static final double METRES_BETWEEN_POINTS = 4;
    private static final int MOST_PIECES = 16;
    private static final double LIFT = 0.15;

    /** From a cell's least corner to the next along an axis. */
    private record Edge(CellSquares squares, long column, long row, boolean alongX) {}

    /** The camera's cell, and its height in quarters of a cell. */
    private record Middle(CellSquares squares, long column, long row, long height) {
        double cellsTo(double otherColumn, double otherRow) {
            return Math.hypot(otherColumn - (double) column - 0.5, otherRow - (double) row - 0.5);
        }
    }

    final Sketch lines = new Sketch(Mesh.Mode.Lines);
    private final Strands<Edge> edges = new Strands<>();
    private @Nullable Middle middle;

    void update(CellSquares squares, Viewpoint from, DoubleBinaryOperator ground) {
        Middle now = new Middle(squares, squares.column(from.x()), squares.row(from.z()), (long)
                Math.floor(4 * from.y() / squares.size()));
        boolean moved = !now.equals(middle);
        middle = now;
        if (moved) {
            edges.want(edgesAround(now));
        }
        boolean changed = edges.advance(edge -> drape(edge, ground));
        if (changed || moved) {
            lines.begin(from);
            edges.draped().forEach((edge, strand) -> sketch(edge, strand, now));
            lines.end();
        }
    }

    private void sketch(Edge edge, Strand strand, Middle from) {
        int pieces = strand.x.length - 1;
        for (int end = 0; end < 2 * pieces; end++) {
            int i = (end + 1) / 2;
            double along = (double) i / pieces;
            double cells = from.cellsTo(
                    (double) edge.column + (edge.alongX ? along : 0), (double) edge.row + (edge.alongX ? 0 : along));
            double opacity = Math.max(0, Math.min(2 * (1 - cells / REACH_IN_CELLS), 1));
            lines.add(strand.x[i], strand.y[i] + LIFT, strand.z[i], ColorRGBA.White, opacity);
        }
        if (!strand.isOnGround
                && edge.alongX
                && from.cellsTo((double) edge.column, (double) edge.row) < POSTS_WITHIN_CELLS) {
            lines.add(strand.x[0], LIFT, strand.z[0], ColorRGBA.White, 0.8);
            lines.add(strand.x[0], (double) from.height * from.squares.size() / 4, strand.z[0], ColorRGBA.White, 0.4);
        }
    }

    private static List<Edge> edgesAround(Middle middle) {
        List<Edge> near = new ArrayList<>();
        for (long column = middle.column - REACH_IN_CELLS; column <= middle.column + REACH_IN_CELLS; column++) {
            for (long row = middle.row - REACH_IN_CELLS; row <= middle.row + REACH_IN_CELLS; row++) {
                if (middle.cellsTo((double) column, (double) row) < REACH_IN_CELLS + 1) {
                    near.add(new Edge(middle.squares, column, row, true));
                    near.add(new Edge(middle.squares, column, row, false));
                }
            }
        }
        near.sort(Comparator.comparingDouble(edge -> middle.cellsTo((double) edge.column, (double) edge.row)));
        return near;
    }

    private static Strand drape(Edge edge, DoubleBinaryOperator ground) {
        double side = edge.squares.size();
        int pieces = (int) Math.min(Math.ceil(side / METRES_BETWEEN_POINTS), MOST_PIECES);
        double[] x = new double[pieces + 1];
        double[] z = new double[pieces + 1];
        Arrays.setAll(x, i -> edge.squares.edgeX(edge.column) + (edge.alongX ? side * i / pieces : 0));
        Arrays.setAll(z, i -> edge.squares.edgeZ(edge.row) + (edge.alongX ? 0 : side * i / pieces));
        return new Strand(x, z, ground);
    }
}
