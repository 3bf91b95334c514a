package dev.vicinity.benchmarks.way;

import com.jme3.scene.Node;
import dev.vicinity.benchmarks.content.Land;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.joml.Vector3dc;

/** Paging as a jME game writes it: a node per cell under a root of their own, attached and detached whole. */
abstract class CellPager implements Way {
    private final Land land;
    private final double loadRadius;
    private final Node root = new Node("cells");
    private final List<Page> pages = new ArrayList<>();
    private final boolean[] paged;
    private long streamedIn;

    private record Page(int cell, int column, int row, CompletableFuture<Node> node) {}

    CellPager(Land land, double loadRadius) {
        this.land = land;
        this.loadRadius = loadRadius;
        this.paged = new boolean[land.cells()];
    }

    abstract CompletableFuture<Node> load(int cell);

    /** Running controls makes jME walk the whole tree after each change, so it is left out where there are none. */
    abstract boolean hasControls();

    @Override
    public void frame(Vector3dc position, Stopwatch stopwatch) {
        stopwatch.start();
        request(position);
        attachAndDetach(position);
        if (hasControls()) {
            root.updateLogicalState((float) FRAME_SECONDS);
        }
        root.updateGeometricState();
        stopwatch.stop();
        pages.forEach(page -> page.node().join());
    }

    @Override
    public void settle(Vector3dc position) {
        // The first frame asks for the cells, and the second attaches them.
        frame(position, new Stopwatch());
        frame(position, new Stopwatch());
    }

    @Override
    public long streamedIn() {
        return streamedIn;
    }

    @Override
    public Node root() {
        return root;
    }

    private void request(Vector3dc position) {
        // A little more takes in the cells that only touch the radius.
        double reach = loadRadius + 1e-6;
        for (int row = index(position.z() - reach); row <= index(position.z() + reach); row++) {
            for (int column = index(position.x() - reach); column <= index(position.x() + reach); column++) {
                int cell = land.cellAt(column, row);
                if (cell >= 0 && !paged[cell] && isWithin(loadRadius, position, column, row)) {
                    paged[cell] = true;
                    pages.add(new Page(cell, column, row, load(cell)));
                }
            }
        }
    }

    private void attachAndDetach(Vector3dc position) {
        for (Iterator<Page> each = pages.iterator(); each.hasNext(); ) {
            Page page = each.next();
            Node node = page.node().getNow(null);
            if (node == null) {
                continue;
            }
            if (!isWithin(UNLOAD_FACTOR * loadRadius, position, page.column(), page.row())) {
                node.removeFromParent();
                paged[page.cell()] = false;
                each.remove();
            } else if (node.getParent() == null) {
                root.attachChild(node);
                streamedIn += land.entities() / land.cells();
            }
        }
    }

    private static int index(double metres) {
        return (int) Math.floor(metres / Land.CELL_SIZE);
    }

    private static boolean isWithin(double radius, Vector3dc position, int column, int row) {
        double x = gap(position.x(), column);
        double z = gap(position.z(), row);
        return x * x + z * z <= radius * radius;
    }

    private static double gap(double metres, int index) {
        return Math.max(0, Math.abs(metres - (index + 0.5) * Land.CELL_SIZE) - Land.CELL_SIZE / 2.0);
    }
}
