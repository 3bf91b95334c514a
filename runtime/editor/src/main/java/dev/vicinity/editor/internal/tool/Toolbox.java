package dev.vicinity.editor.internal.tool;

import dev.vicinity.Streaming;
import dev.vicinity.editor.internal.command.Arranging;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.command.Hierarchy;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.joml.Vector3d;

/** The tool in hand, what all tools share, and the actions on the selection. */
public final class Toolbox {
    /** A press that moves less far is a click. */
    public static final double LONGEST_CLICK = 4;

    private static final double SIDESTEP_OF_A_COPY = 1;

    public final Editor editor;
    public final Options options = new Options();
    public final Picker picker = new Picker(this);
    final Outlines outlines = new Outlines(this);

    private final StampMarks stampMarks = new StampMarks(this);
    private final SelectTool select = new SelectTool(this);
    private Tool tool = select;
    private double width = 1280;
    private double height = 720;

    public Toolbox(Editor editor) {
        this.editor = editor;
    }

    /** The window's, in points. */
    public void setSize(double newWidth, double newHeight) {
        width = newWidth;
        height = newHeight;
    }

    public Lens lens() {
        return new Lens(editor, width, height);
    }

    public Tool tool() {
        return tool;
    }

    public boolean isSelecting() {
        return tool.equals(select);
    }

    public void take(Tool next) {
        tool.putDown();
        tool.cancel();
        tool.leave();
        tool = next;
    }

    /** Goes back to choosing and moving. */
    public void putAway() {
        take(select);
    }

    public void use(Options.Handles handles) {
        putAway();
        options.handles = handles;
    }

    /** Gives up one thing at a time: the drag, the tool, the selection. */
    public void escape() {
        if (tool.cancel()) {
            editor.messages.say("Cancelled");
        } else if (isSelecting()) {
            editor.selection.clear();
        } else {
            putAway();
        }
    }

    public void draw(Sketch sketch) {
        if (options.selectsStamps || tool instanceof PlaceTool || tool instanceof BrushTool) {
            stampMarks.draw(sketch);
        }
        outlines.draw(sketch, select.dragged());
        tool.draw(sketch);
    }

    /** A search's result, or a click in a list: it goes to the tool that is asking for an entity, or is selected and flown to. */
    public void choose(long id) {
        if (tool instanceof PickTool asking) {
            asking.give(id);
        } else {
            putAway();
            editor.selection.set(List.of(id));
            frame();
        }
    }

    /** Flies to the selection. */
    public void frame() {
        StoredStamp stamp = editor.selection.stamp();
        List<Vector3d> corners = new ArrayList<>();
        if (stamp != null) {
            Stamp.Bounds area = stamp.stamp().bounds();
            corners.add(onGround(area.minX(), area.minZ()));
            corners.add(onGround(area.maxX(), area.maxZ()));
        }
        editor.selection.tops().forEach(node -> corners.addAll(EntityNode.corners(node.bounds(), node.world())));
        if (corners.isEmpty()) {
            editor.messages.say("Select something to fly to");
            return;
        }
        Vector3d min = new Vector3d(corners.get(0));
        Vector3d max = new Vector3d(min);
        corners.forEach(corner -> {
            min.min(corner);
            max.max(corner);
        });
        editor.viewer.frame(min.lerp(max, 0.5, new Vector3d()), min.distance(max) / 2);
    }

    public void flyTo(double x, double z) {
        editor.viewer.frame(onGround(x, z), 20);
    }

    /** The copies stand beside their originals, so that it shows. */
    public void duplicate() {
        StoredStamp stamp = editor.selection.stamp();
        Vector3d right = editor.viewer.rotation().transform(new Vector3d(-1, 0, 0));
        boolean alongX = Math.abs(right.x) > Math.abs(right.z);
        DoubleSummaryStatistics reach = editor.selection.tops().stream()
                .flatMap(node -> EntityNode.corners(node.bounds(), node.world()).stream())
                .mapToDouble(corner -> alongX ? corner.x : corner.z)
                .summaryStatistics();
        double far = stamp != null
                ? 8
                : reach.getCount() == 0 ? 0 : Math.ceil(reach.getMax() - reach.getMin()) + SIDESTEP_OF_A_COPY;
        double step = options.snapsToGrid ? options.gridMetres * Math.ceil(far / options.gridMetres) : far;
        Vector3d by = alongX
                ? new Vector3d(Math.copySign(step, right.x), 0, 0)
                : new Vector3d(0, 0, Math.copySign(step, right.z));
        editor.run(
                stamp != null
                        ? new Shaping.AddStamp(Stamps.moved(stamp.stamp(), by.x, by.z))
                        : new Hierarchy.Duplicate(editor.selection.ids(), new Motion.Move(by, options.snapsToGround)));
    }

    public void undo() {
        if (!tool.takeBack()) {
            editor.undo();
        }
    }

    public void delete() {
        if (tool.takeBack()) {
            return;
        }
        StoredStamp stamp = editor.selection.stamp();
        editor.run(stamp != null ? new Shaping.RemoveStamp(stamp.id()) : new Hierarchy.Delete(editor.selection.ids()));
    }

    public void dropToGround() {
        editor.run(new Arranging.DropToGround(editor.selection.ids()));
    }

    Vector3d onGround(double x, double z) {
        return new Vector3d(x, editor.map.floorAt(x, z), z);
    }

    /** What is added to a layer that is off would vanish, so that is shown. */
    void showLayer() {
        Streaming streaming = editor.map.world.streaming();
        if (streaming.layers().stream()
                .anyMatch(layer -> layer.name().equals(options.layer) && layer.state() != LayerState.ACTIVATED)) {
            streaming.setLayer(options.layer, new LayerSettings().state(LayerState.ACTIVATED));
        }
    }
}
