package dev.vicinity.internal.stream.patch;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.SaveHistory;
import dev.vicinity.internal.merge.Tree;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.Transform;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layers of a save as the open world has them: cut into its cells, and in its states unless the player changed those. */
final class PatchedLayers {
    private record Storey(String layer, int storey) {}

    /** Metres that wrapping may take off a coordinate. */
    private static final double ROUNDING = 1e-5;

    private final Header save;
    private final Header world;
    private final Map<String, LayerState> originalStates;
    private final Map<String, LayerHeader> saved = new HashMap<>();
    private final Map<String, LayerHeader> baked = new HashMap<>();
    private final Map<Storey, Integer> numbersInWorld = new HashMap<>();
    private final Map<Storey, Integer> numbers = new LinkedHashMap<>();

    PatchedLayers(Header save, @Nullable SaveHistory history, Header world) {
        this.save = save;
        this.world = world;
        this.originalStates = history == null ? Map.of() : history.states();
        for (LayerHeader layer : world.layers()) {
            baked.putIfAbsent(layer.name(), layer);
            numbersInWorld.put(new Storey(layer.name(), layer.storey()), numbersInWorld.size());
            number(layer.name(), layer.storey());
        }
        for (LayerHeader layer : save.layers()) {
            saved.merge(
                    layer.name(),
                    layer,
                    (first, other) -> other.changes().equals(LayerHeader.Changes.NONE) ? first : other);
            // A layer that the patch has taken away stays only if something is left in it.
            if (!originalStates.containsKey(layer.name())) {
                number(layer.name(), 0);
            }
        }
    }

    Lattice latticeOf(String layer) {
        return cutOf(layer).over(world.grid());
    }

    Lattice savedLatticeOf(String layer) {
        return requireNonNull(saved.get(layer)).rule().cut().over(save.grid());
    }

    /** For a layer of the save: whether a key still names the same square. */
    boolean keepsItsCells(String layer) {
        Lattice before = savedLatticeOf(layer);
        Lattice now = latticeOf(layer);
        return before.hasSquaresOf(now)
                && before.height() == now.height()
                && before.torus().equals(now.torus());
    }

    CellName cellAt(String layer, Transform root) {
        Lattice lattice = latticeOf(layer);
        return new CellName(layer, lattice.storey(root.y()), lattice.checkedSquare(root.x(), root.z()));
    }

    /** A root that the patch stores a period away, since the map now begins elsewhere, has not moved. It gets its original's place. */
    void undoSeamMoves(List<Tree> originals, List<Tree> patched) {
        Torus map = world.torus();
        if (!map.wraps() || map.equals(save.torus())) {
            return;
        }
        Map<Long, Transform> before = new HashMap<>();
        originals.forEach(tree -> before.put(tree.ids()[0], tree.root().transform()));
        patched.replaceAll(tree -> {
            Transform was = before.get(tree.ids()[0]);
            Transform is = tree.root().transform();
            return was == null
                            || Math.hypot(
                                            is.x() + map.shiftX(is.x(), was.x()) - was.x(),
                                            is.z() + map.shiftZ(is.z(), was.z()) - was.z())
                                    > ROUNDING
                    ? tree
                    : new Tree(tree.ids(), tree.root().placed(is.withPosition(was.x(), is.y(), was.z())), tree.layer());
        });
    }

    /** Whether the player has cleared a layer, which then holds nothing of the world file. */
    boolean isCleared(String layer) {
        LayerHeader header = saved.get(layer);
        return header != null && header.changes().cleared();
    }

    /** The number in the world file of a cell's layer; -1 if it has none there that counts. */
    int numberInWorld(CellName cell) {
        return isCleared(cell.layer()) ? -1 : numbersInWorld.getOrDefault(new Storey(cell.layer(), cell.storey()), -1);
    }

    /** A layer's place among the {@link #headers}, which have it from now on. */
    int number(String layer, int storey) {
        return numbers.computeIfAbsent(new Storey(layer, storey), unused -> numbers.size());
    }

    List<LayerHeader> headers() {
        // A group may have come from any layer, so each gets the heights of all.
        List<LayerHeader.Spread> spreads = Stream.concat(save.layers().stream(), world.layers().stream())
                .map(LayerHeader::spread)
                .toList();
        LayerHeader.Spread spread = new LayerHeader.Spread(
                spreads.stream().mapToDouble(LayerHeader.Spread::lowest).min().orElse(0),
                spreads.stream().mapToDouble(LayerHeader.Spread::highest).max().orElse(0),
                0,
                -1);
        return numbers.keySet().stream().map(storey -> header(storey, spread)).toList();
    }

    private LayerHeader header(Storey storey, LayerHeader.Spread spread) {
        LayerHeader was = saved.get(storey.layer);
        LayerHeader inWorld = baked.get(storey.layer);
        boolean isPlayersState =
                was != null && (inWorld == null || was.rule().state() != originalStates.get(storey.layer));
        return new LayerHeader(
                storey.layer,
                storey.storey,
                LayerRule.DEFAULT.with(
                        requireNonNull(isPlayersState ? was : inWorld).rule().state(), cutOf(storey.layer)),
                was == null ? requireNonNull(inWorld).derivation() : was.derivation(),
                LayerHeader.Totals.NONE,
                was == null ? LayerHeader.Changes.NONE : was.changes(),
                spread);
    }

    private Cut cutOf(String layer) {
        return requireNonNull(baked.getOrDefault(layer, saved.get(layer)))
                .rule()
                .cut();
    }
}
