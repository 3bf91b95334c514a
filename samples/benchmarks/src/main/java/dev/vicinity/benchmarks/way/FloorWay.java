package dev.vicinity.benchmarks.way;

import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.content.Prop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The floor: a node with a geometry for each entity, from data already in memory, with no attributes and no scripts. */
final class FloorWay extends CellPager {
    private final List<List<Prop>> cells;

    FloorWay(Land land, double loadRadius) {
        super(land, loadRadius);
        cells = IntStream.range(0, land.cells()).mapToObj(land::props).toList();
    }

    @Override
    CompletableFuture<Node> load(int cell) {
        Node node = new Node("cell");
        attach(cells.get(cell), node);
        return CompletableFuture.completedFuture(node);
    }

    @Override
    boolean hasControls() {
        return false;
    }

    @Override
    public void close() {}

    private static void attach(List<Prop> props, Node parent) {
        for (Prop prop : props) {
            Geometry geometry = new Geometry("");
            Models.dress(geometry, prop.model());
            Node node = new Node(prop.name());
            node.attachChild(geometry);
            prop.place(node);
            attach(prop.children(), node);
            parent.attachChild(node);
        }
    }
}
