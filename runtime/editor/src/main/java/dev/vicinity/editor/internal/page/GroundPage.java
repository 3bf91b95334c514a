package dev.vicinity.editor.internal.page;

import dev.vicinity.editor.internal.form.Lines;
import dev.vicinity.editor.internal.form.Numbers;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.tool.AreaTool;
import dev.vicinity.editor.internal.tool.RoadTool;
import dev.vicinity.editor.internal.tool.Tool;
import dev.vicinity.editor.internal.tool.Toolbox;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The tools that shape the terrain, and the stamps nearest to the camera. */
public final class GroundPage {
    private static final double LABEL = 44;
    private static final int MOST_LISTED = 50;

    private final Toolbox tools;
    private List<StoredStamp> nearest = List.of();
    private List<Object> listedAt = List.of();

    public GroundPage(Toolbox tools) {
        this.tools = tools;
    }

    public void addTo(Lines lines) {
        boolean isLayingARoad = tools.tool() instanceof RoadTool;
        lines.add(
                Part.label(LABEL, "Level"),
                area("Disc", AreaTool.Kind.LEVEL_DISC),
                area("Rectangle", AreaTool.Kind.LEVEL_RECTANGLE));
        lines.add(
                Part.label(LABEL, "Road"),
                isLayingARoad
                        ? Part.toggle(0, "Finish", true, tools.tool()::confirm)
                        : Part.button(0, "Lay one", () -> take(new RoadTool(tools))),
                Part.number(44, tools.options.roadWidth, to -> tools.options.roadWidth = Numbers.within(to, 0.1, 1000)),
                Part.label(46, "m wide"));
        lines.add(
                Part.label(LABEL, "Hole"),
                area("Disc", AreaTool.Kind.HOLE_DISC),
                area("Rectangle", AreaTool.Kind.HOLE_RECTANGLE));
        Vector3d eye = tools.editor.viewer.position();
        if (Double.isNaN(tools.editor.map.groundAt(eye.x, eye.z))) {
            lines.paragraph(
                    "There is no terrain here. The level’s script makes that, with a TerrainStream.", Palette.AMBER);
        }
        List<Object> now = List.of(
                tools.editor.map.document.revision(),
                eye.div(100, new Vector3d()).round());
        if (!now.equals(listedAt)) {
            listedAt = now;
            nearest = tools.editor.map.stamps.all().stream()
                    .map(stamp -> Map.entry(stamp, distance(stamp, eye)))
                    .sorted(Map.Entry.comparingByValue())
                    .limit(MOST_LISTED)
                    .map(Map.Entry::getKey)
                    .toList();
        }
        if (nearest.isEmpty()) {
            lines.note("Level a place before you build on it. What follows the ground goes along with any change.");
        } else {
            lines.add(Part.label(
                    0, Messages.counted(tools.editor.map.stamps.all().size(), "stamp", "stamps") + ", nearest first"));
        }
        for (StoredStamp stamp : nearest) {
            boolean isChosen = stamp.equals(tools.editor.selection.stamp());
            lines.add(new Part.Entry(
                    0, StampSheet.titleOf(stamp.stamp()), FindPage.away(distance(stamp, eye)), isChosen, () -> {
                        tools.putAway();
                        tools.editor.selection.setStamp(stamp.id());
                        if (isChosen || distance(stamp, eye) > tools.editor.viewer.radius()) {
                            tools.frame();
                        }
                    }));
        }
    }

    private Part area(String label, AreaTool.Kind kind) {
        boolean isInHand = tools.tool() instanceof AreaTool tool && tool.kind == kind;
        return Part.toggle(0, label, isInHand, isInHand ? tools::putAway : () -> take(new AreaTool(tools, kind)));
    }

    private void take(Tool tool) {
        tools.take(tool);
        tools.editor.selection.clear();
    }

    private static double distance(StoredStamp stamp, Vector3dc eye) {
        Stamp.Bounds area = stamp.stamp().bounds();
        return Math.hypot(
                Math.max(0, Math.max(area.minX() - eye.x(), eye.x() - area.maxX())),
                Math.max(0, Math.max(area.minZ() - eye.z(), eye.z() - area.maxZ())));
    }
}
