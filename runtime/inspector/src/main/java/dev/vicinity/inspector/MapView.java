package dev.vicinity.inspector;

import com.jme3.input.MouseInput;
import com.jme3.scene.Node;
import dev.vicinity.info.LayerInfo;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** The map with its buttons and its legend, and what the mouse does on it. */
final class MapView implements Gesture {
    private static final double TOOLS = 30;
    private static final double BUTTON = 24;
    private static final double ZOOM_PER_NOTCH = 1.25;
    private static final double LONGEST_CLICK = 4;

    private enum Doing {
        NOTHING,
        CLICKING,
        PANNING,
        HOLDING
    }

    private final Bench bench;
    private final MapLens lens;
    private final Box map;
    private final Canvas canvas;
    private final Canvas legend;
    private final Chip follow;
    private final Chip hold;
    private final Chip borders;
    private final Chip filter;
    private final Chip letGo;
    /** They stay once they have been on the map, so that the legend keeps still. */
    private final Set<Legend.Extra> extras = EnumSet.noneOf(Legend.Extra.class);

    private int extrasInLegend = -1;
    private boolean nextDragHolds;
    private Doing doing = Doing.NOTHING;
    private double lastX;
    private double lastY;
    private @Nullable Patch dragged;

    MapView(Kit kit, Node parent, Bench bench, Box box) {
        this.bench = bench;
        lens = bench.lens;
        map = box.part(0, TOOLS, box.width(), box.height() - TOOLS - Legend.HEIGHT - 4);
        canvas = new Canvas(kit, parent, map);
        kit.listen(canvas.panel, this);
        legend = new Canvas(kit, parent, box.part(0, box.height() - Legend.HEIGHT, box.width(), Legend.HEIGHT));
        Chip.Look plain = Chip.Look.PLAIN;
        follow = new Chip(kit, parent, box.part(0, 0, 58, BUTTON), "", plain, this::toggleFollowing);
        hold = new Chip(kit, parent, box.part(62, 0, 46, BUTTON), "", plain, () -> nextDragHolds ^= true);
        borders = new Chip(kit, parent, box.part(112, 0, 64, BUTTON), "", plain, () -> bench.borders ^= true);
        Box layers = box.part(184, 0, box.width() - 184, BUTTON);
        filter = new Chip(kit, parent, layers.inset(22, 0), "", plain, () -> bench.mapLayer = null);
        new Chip(kit, parent, layers.part(0, 0, 20, BUTTON), "‹", plain, () -> nextLayer(-1));
        new Chip(kit, parent, layers.part(layers.width() - 20, 0, 20, BUTTON), "›", plain, () -> nextLayer(1));
        Box corner = map.part(map.width() - BUTTON - 6, 6, BUTTON, BUTTON);
        new Chip(kit, parent, corner, "+", Chip.Look.CHOSEN, () -> zoom(2));
        new Chip(kit, parent, corner.part(0, BUTTON + 2, BUTTON, BUTTON), "−", Chip.Look.CHOSEN, () -> zoom(-2));
        letGo = new Chip(kit, parent, map.part(6, 6, 140, BUTTON), "", Chip.Look.CHOSEN, bench.holds::letGo);
    }

    void refresh(Atlas atlas, Viewpoint viewpoint) {
        lens.setFrame(map.width(), map.height(), atlas.cellSize(bench.mapLayer));
        if (bench.following && doing != Doing.HOLDING) {
            lens.centreOn(viewpoint.x(), viewpoint.z());
        }
        LayerInfo layer = atlas.layer(bench.mapLayer);
        bench.mapLayer = layer == null ? null : layer.name();
        if (!bench.zoomedByHand) {
            lens.keepInSight(atlas.widestRing(layer));
        }
        follow.show("Follow", Chip.Look.litIf(bench.following));
        hold.show("Hold", Chip.Look.litIf(nextDragHolds));
        borders.show("Borders", Chip.Look.litIf(bench.borders));
        filter.show(layer == null ? "All layers" : layer.name(), Chip.Look.litIf(layer != null));
        letGo.setVisible(bench.holds.cells() > 0 && dragged == null && !nextDragHolds);
        letGo.show("Let go of " + Unit.CELLS.show((double) bench.holds.cells()), Chip.Look.CHOSEN);
        canvas.draw(pen -> {
            MapPainter painter = new MapPainter(pen, bench, atlas, extras);
            painter.paint(viewpoint, layer, dragged);
            if (nextDragHolds && dragged == null) {
                painter.tag("Drag over the cells to keep loaded", 6, 6);
            }
        });
        if (extrasInLegend != extras.size()) {
            extrasInLegend = extras.size();
            legend.draw(pen -> Legend.draw(pen, extras));
        }
    }

    @Override
    public void press(double x, double y, int button) {
        doing = nextDragHolds || button == MouseInput.BUTTON_RIGHT ? Doing.HOLDING : Doing.CLICKING;
        lastX = x;
        lastY = y;
    }

    @Override
    public void drag(double x, double y) {
        if (doing == Doing.HOLDING) {
            dragged = patchTo(x, y);
        } else if (doing == Doing.PANNING || Math.hypot(x - lastX, y - lastY) > LONGEST_CLICK) {
            doing = Doing.PANNING;
            bench.following = false;
            bench.zoomedByHand = true;
            lens.pan(x - lastX, y - lastY);
            lastX = x;
            lastY = y;
        }
    }

    @Override
    public void release(double x, double y) {
        if (doing == Doing.CLICKING) {
            bench.picked = new Vector2d(lens.worldX(lastX - map.x()), lens.worldZ(lastY - map.y()));
        } else if (doing == Doing.HOLDING) {
            bench.attempt("Not held", () -> bench.holds.add(bench.streaming, patchTo(x, y)));
            nextDragHolds = false;
        }
        doing = Doing.NOTHING;
        dragged = null;
    }

    @Override
    public void wheel(double x, double y, double notches) {
        bench.zoomedByHand = true;
        lens.zoom(Math.pow(ZOOM_PER_NOTCH, notches), x - map.x(), y - map.y());
    }

    private void toggleFollowing() {
        bench.following = !bench.following;
        bench.zoomedByHand = !bench.following;
    }

    private void zoom(double notches) {
        wheel(map.x() + map.width() / 2, map.y() + map.height() / 2, notches);
    }

    private Patch patchTo(double x, double y) {
        return Patch.between(
                lens.worldX(lastX - map.x()),
                lens.worldZ(lastY - map.y()),
                lens.worldX(Math.max(0, Math.min(x - map.x(), map.width()))),
                lens.worldZ(Math.max(0, Math.min(y - map.y(), map.height()))),
                cellSize());
    }

    private void nextLayer(int direction) {
        List<String> names =
                bench.streaming.layers().stream().map(LayerInfo::name).toList();
        int now = bench.mapLayer == null ? 0 : 1 + names.indexOf(bench.mapLayer);
        int next = Math.floorMod(now + direction, names.size() + 1);
        bench.mapLayer = next == 0 ? null : names.get(next - 1);
    }

    private double cellSize() {
        return bench.streaming.config().cellSize();
    }
}
