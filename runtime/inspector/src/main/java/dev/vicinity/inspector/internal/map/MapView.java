package dev.vicinity.inspector.internal.map;

import com.jme3.input.MouseInput;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.widget.Canvas;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** The map with its buttons and its legend, and what the mouse does on it. */
public final class MapView implements Gesture {
    private static final double BUTTON = 24;
    private static final double ZOOM_PER_NOTCH = 1.25;
    private static final double LONGEST_CLICK = 4;

    private enum Doing {
        NOTHING,
        CLICKING,
        PANNING,
        HOLDING
    }

    public final Strip panel;

    private final WidgetKit kit;
    private final Workspace workspace;
    private final MapState state;
    private final MapLens lens;
    private final Canvas canvas;
    private final Canvas legend;
    private final Chip follow;
    private final Chip hold;
    private final Chip borders;
    private final Chip filter;
    private final Chip letGo;
    /** An extra stays once it has been on the map, so that the legend keeps still. */
    private final Set<Legend.Extra> extras = EnumSet.noneOf(Legend.Extra.class);

    private int extrasInLegend = -1;
    private boolean nextDragHolds;
    private Doing doing = Doing.NOTHING;
    private double lastX;
    private double lastY;
    private @Nullable CellRect dragged;

    public MapView(WidgetKit kit, Workspace workspace, MapState state) {
        this.kit = kit;
        this.workspace = workspace;
        this.state = state;
        lens = state.lens;
        canvas = new Canvas(kit);
        kit.listen(canvas, this);
        legend = new Canvas(kit);
        Chip.Look plain = Chip.Look.PLAIN;
        follow = new Chip(kit, "", plain, this::toggleFollowing);
        hold = new Chip(kit, "", plain, () -> nextDragHolds ^= true);
        borders = new Chip(kit, "", plain, () -> state.borders ^= true);
        filter = new Chip(kit, "", plain, () -> workspace.mapLayer = null);
        letGo = new Chip(kit, "", Chip.Look.CHOSEN, state.holds::letGo);
        Chip previous = new Chip(kit, "‹", plain, () -> nextLayer(-1));
        Chip next = new Chip(kit, "›", plain, () -> nextLayer(1));
        Chip zoomIn = new Chip(kit, "+", Chip.Look.CHOSEN, () -> zoom(2));
        Chip zoomOut = new Chip(kit, "−", Chip.Look.CHOSEN, () -> zoom(-2));

        Strip tools = kit.row().add(follow, 58).gap(4).add(hold, 46).gap(4).add(borders, 64);
        tools.gap(8).add(previous, 20).gap(2).fill(filter).gap(2).add(next, 20);
        Strip overTheMap = kit.column()
                .padding(6, 6)
                .add(kit.row().add(letGo, 140).fillingGap().add(zoomIn, BUTTON), BUTTON)
                .gap(2)
                .add(kit.row().fillingGap().add(zoomOut, BUTTON), BUTTON);
        panel = kit.column()
                .add(tools, BUTTON)
                .gap(6)
                .fill(new Overlay(canvas, overTheMap))
                .gap(4)
                .add(legend, Legend.HEIGHT);
    }

    public void refresh(FlatWorld flat, Viewpoint viewpoint) {
        lens.setFrame(
                kit.widthOf(canvas),
                kit.heightOf(canvas),
                flat.squares(workspace.mapLayer).size());
        if (state.following && doing != Doing.HOLDING) {
            lens.centreOn(viewpoint.x(), viewpoint.z());
        }
        LayerInfo layer = flat.layer(workspace.mapLayer);
        workspace.mapLayer = layer == null ? null : layer.name();
        if (!state.zoomedByHand) {
            lens.keepInSight(flat.widestRing(layer));
        }
        follow.show("Follow", Chip.Look.litIf(state.following));
        hold.show("Hold", Chip.Look.litIf(nextDragHolds));
        borders.show("Borders", Chip.Look.litIf(state.borders));
        filter.show(layer == null ? "All layers" : layer.name(), Chip.Look.litIf(layer != null));
        letGo.setVisible(state.holds.cells() > 0 && dragged == null && !nextDragHolds);
        letGo.show("Let go of " + Unit.CELLS.show((double) state.holds.cells()), Chip.Look.CHOSEN);
        canvas.draw(pen -> {
            MapPainter painter = new MapPainter(pen, workspace, state, flat, extras);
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
            state.following = false;
            state.zoomedByHand = true;
            lens.pan(x - lastX, y - lastY);
            lastX = x;
            lastY = y;
        }
    }

    @Override
    public void release(double x, double y) {
        if (doing == Doing.CLICKING) {
            state.picked = new Vector2d(lens.worldX(lastX), lens.worldZ(lastY));
        } else if (doing == Doing.HOLDING) {
            workspace.attempt("Not held", () -> state.holds.add(workspace.streaming(), patchTo(x, y)));
            nextDragHolds = false;
        }
        doing = Doing.NOTHING;
        dragged = null;
    }

    @Override
    public void wheel(double x, double y, double notches) {
        state.zoomedByHand = true;
        lens.zoom(Math.pow(ZOOM_PER_NOTCH, notches), x, y);
    }

    private void toggleFollowing() {
        state.following = !state.following;
        state.zoomedByHand = !state.following;
    }

    private void zoom(double notches) {
        wheel(kit.widthOf(canvas) / 2, kit.heightOf(canvas) / 2, notches);
    }

    private CellRect patchTo(double x, double y) {
        return CellRect.between(
                lens.worldX(lastX),
                lens.worldZ(lastY),
                lens.worldX(Math.max(0, Math.min(x, kit.widthOf(canvas)))),
                lens.worldZ(Math.max(0, Math.min(y, kit.heightOf(canvas)))),
                CellSquares.of(workspace.streaming().config(), 0));
    }

    private void nextLayer(int direction) {
        List<String> names =
                workspace.streaming().layers().stream().map(LayerInfo::name).toList();
        int now = workspace.mapLayer == null ? 0 : 1 + names.indexOf(workspace.mapLayer);
        int next = Math.floorMod(now + direction, names.size() + 1);
        workspace.mapLayer = next == 0 ? null : names.get(next - 1);
    }
}
