package dev.vicinity.inspector.internal.map;

import com.jme3.input.MouseInput;
import com.simsilica.lemur.Panel;
import dev.vicinity.Vicinity;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.model.Notice;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.widget.Canvas;
import dev.vicinity.inspector.internal.widget.Chip;
import dev.vicinity.inspector.internal.widget.Gesture;
import dev.vicinity.inspector.internal.widget.Overlay;
import dev.vicinity.inspector.internal.widget.Strip;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.jspecify.annotations.Nullable;

/**
 * The map with its buttons and its legend, and what the mouse does on it. Put {@link #panel} into a layout, call {@link #refresh}
 * after input and a few times a second, and show its {@link #explanation}. {@link MapState#setContent} replaces what it paints.
 */
public final class MapView implements Gesture {
    private static final double BUTTON = 24;
    private static final double ZOOM_PER_NOTCH = 1.25;
    private static final double LONGEST_CLICK = 4;
    private static final double DOUBLE_CLICK_SECONDS = 0.5;

    private enum Doing {
        NOTHING,
        CLICKING,
        PANNING,
        HOLDING
    }

    public final Strip panel;

    private final WidgetKit kit;

    private final MapState state;
    private final MapLens lens;
    private final Canvas canvas;
    private final Canvas legend;
    private final Chip follow;
    private final Chip hold;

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
    private @Nullable FlatWorld shown;
    private @Nullable Notice explanation;
    private @Nullable Consumer<Vector2dc> doubleClicked;
    private Consumer<Notice> told = notice -> {};
    private DoubleSupplier clock = () -> System.nanoTime() / 1e9;
    private @Nullable Click lastClick;

    private record Click(double x, double y, double seconds) {}

    /** The caller's own buttons come after Follow and Hold, each 64 points wide. */
    public MapView(WidgetKit kit, MapState state, Panel... buttons) {
        this.kit = kit;

        this.state = state;
        lens = state.lens;
        canvas = new Canvas(kit);
        kit.listen(canvas, this);
        legend = new Canvas(kit);
        WidgetKit.onResize(legend, () -> extrasInLegend = -1);
        Chip.Look plain = Chip.Look.PLAIN;
        follow = new Chip(kit, "", plain, this::toggleFollowing);
        hold = new Chip(kit, "", plain, () -> nextDragHolds ^= true);

        filter = new Chip(kit, "", plain, () -> state.setLayer(null));
        letGo = new Chip(kit, "", Chip.Look.CHOSEN, state.holds::letGo);
        Chip previous = new Chip(kit, "‹", plain, () -> nextLayer(-1));
        Chip next = new Chip(kit, "›", plain, () -> nextLayer(1));
        Chip zoomIn = new Chip(kit, "+", Chip.Look.CHOSEN, () -> zoom(2));
        Chip zoomOut = new Chip(kit, "−", Chip.Look.CHOSEN, () -> zoom(-2));

        Strip tools = kit.row().add(follow, 58).gap(4).add(hold, 46);
        for (Panel button : buttons) {
            tools.gap(4).add(button, 64);
        }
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

    /** Calls back with the x and z of a double click, in the world. */
    public MapView onDoubleClick(Consumer<Vector2dc> callback) {
        doubleClicked = callback;
        return this;
    }

    /** Calls back with why something was refused. */
    public MapView onNotice(Consumer<Notice> callback) {
        told = callback;
        return this;
    }

    /** The seconds by which double clicks are told from single ones, if not the machine's. */
    public MapView clock(DoubleSupplier seconds) {
        clock = seconds;
        return this;
    }

    /** Of the place that was clicked, as of the last refresh. {@link MapState#unpick} ends it. */
    public @Nullable Notice explanation() {
        return explanation;
    }

    public void refresh(Vicinity world, Viewpoint viewpoint) {
        FlatWorld flat = new FlatWorld(world.streaming(), viewpoint);
        MapContent content = state.content;
        shown = flat;
        lens.setMostCellsAcross(state.mostCellsAcross());
        lens.setFrame(
                kit.widthOf(canvas),
                kit.heightOf(canvas),
                flat.squares(state.layer()).size());
        if (state.following && doing != Doing.HOLDING) {
            lens.centreOn(viewpoint.x(), viewpoint.z());
        }
        LayerInfo layer = flat.layer(state.layer());
        state.setLayer(layer == null ? null : layer.name());
        if (!state.zoomedByHand) {
            lens.keepInSight(flat.widestRing(layer));
        }
        follow.show("Follow", Chip.Look.litIf(state.following));
        hold.show("Hold", Chip.Look.litIf(nextDragHolds));

        filter.show(layer == null ? "All layers" : layer.name(), Chip.Look.litIf(layer != null));
        letGo.setVisible(state.holds.cells() > 0 && dragged == null && !nextDragHolds);
        letGo.show("Let go of " + Unit.CELLS.show((double) state.holds.cells()), Chip.Look.CHOSEN);
        canvas.draw(pen -> {
            MapPainter painter = new MapPainter(pen, state, flat, extras);
            painter.paint(viewpoint, layer, dragged);
            if (nextDragHolds && dragged == null) {
                painter.tag("Drag over the cells to keep loaded", 6, 6);
            } else if (state.picked != null && doubleClicked != null && dragged == null) {
                painter.tag("Double-click to go there", 6, state.holds.cells() > 0 ? BUTTON + 10 : 6);
            }
        });
        if (content != null) {
            extrasInLegend = -1;
            legend.draw(pen -> {
                pen.fill(pen.bounds, Palette.PANEL);
                content.paintLegend(pen);
            });
        } else if (extrasInLegend != extras.size()) {
            extrasInLegend = extras.size();
            legend.draw(pen -> Legend.draw(pen, extras));
        }
        Vector2dc picked = state.picked;
        if (picked == null) {
            explanation = null;
        } else if (content != null) {
            explanation = content.explain(picked.x(), picked.y());
        } else {
            explanation = CellNotice.of(world.streaming(), world.art(), flat, picked, state.layer());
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
            dragged = shown == null ? null : patchTo(shown, x, y);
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
            click();
        } else if (doing == Doing.HOLDING && shown != null) {
            try {
                state.holds.add(shown.streaming, patchTo(shown, x, y));
            } catch (IllegalArgumentException e) {
                told.accept(Notice.trouble("Not held", e));
            }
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

    private void click() {
        Click click = new Click(lastX, lastY, clock.getAsDouble());
        Consumer<Vector2dc> callback = doubleClicked;
        boolean isSecond = lastClick != null
                && click.seconds - lastClick.seconds <= DOUBLE_CLICK_SECONDS
                && Math.hypot(click.x - lastClick.x, click.y - lastClick.y) <= LONGEST_CLICK;
        Vector2d place = new Vector2d(lens.worldX(click.x), lens.worldZ(click.y));
        lastClick = isSecond ? null : click;
        state.picked = place;
        if (isSecond && callback != null) {
            state.picked = null;
            callback.accept(place);
        }
    }

    private void toggleFollowing() {
        state.following = !state.following;
        state.zoomedByHand = !state.following;
    }

    private void zoom(double notches) {
        wheel(kit.widthOf(canvas) / 2, kit.heightOf(canvas) / 2, notches);
    }

    private CellRect patchTo(FlatWorld flat, double x, double y) {
        return CellRect.between(
                lens.worldX(lastX),
                lens.worldZ(lastY),
                lens.worldX(Math.max(0, Math.min(x, kit.widthOf(canvas)))),
                lens.worldZ(Math.max(0, Math.min(y, kit.heightOf(canvas)))),
                CellSquares.of(flat.config, 0));
    }

    private void nextLayer(int direction) {
        List<String> names = shown == null
                ? List.of()
                : shown.layers().stream().map(LayerInfo::name).sorted().toList();
        int now = state.layer() == null ? 0 : 1 + names.indexOf(state.layer());
        int next = Math.floorMod(now + direction, names.size() + 1);
        state.setLayer(next == 0 ? null : names.get(next - 1));
    }
}
