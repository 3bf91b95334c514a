package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Lays a road through the places that are clicked. */
public final class RoadTool implements Tool {
    private static final String COLOUR = "#b39b72";
    private static final double NEAR_THE_LAST = 10;

    private final Toolbox tools;
    private final List<Stamp.Point> points = new ArrayList<>();
    private Stamp.@Nullable Point next;

    public RoadTool(Toolbox tools) {
        this.tools = tools;
    }

    @Override
    public String hint() {
        return points.isEmpty()
                ? "Click where the road begins"
                : points.size() == 1
                        ? "Click where it goes next"
                        : "Click to go on. Click the last point again to finish. Ctrl-Z takes it back";
    }

    @Override
    public void hover(Pointer at) {
        Vector3d ground = tools.picker.ground(at, 0);
        next = ground == null || isOnTheLast(at)
                ? null
                : new Stamp.Point(
                        Stamps.tidy(tools.options.onGrid(ground.x, at)),
                        null,
                        Stamps.tidy(tools.options.onGrid(ground.z, at)));
    }

    @Override
    public void leave() {
        next = null;
    }

    @Override
    public void press(Pointer at) {
        hover(at);
        if (isOnTheLast(at)) {
            confirm();
        } else if (next == null || Double.isNaN(tools.editor.map.groundAt(next.x(), next.z()))) {
            tools.editor.messages.warn("There is no terrain there to lay a road on");
        } else {
            points.add(next);
            next = null;
        }
    }

    @Override
    public void confirm() {
        if (points.size() < 2) {
            tools.editor.messages.say("A road needs two points or more");
        } else if (lay()) {
            tools.putAway();
        }
    }

    /** A stray key or a closed window would otherwise cost a long road. */
    @Override
    public void putDown() {
        if (points.size() >= 2) {
            lay();
        }
    }

    @Override
    public boolean takeBack() {
        if (points.isEmpty()) {
            return false;
        }
        points.remove(points.size() - 1);
        tools.editor.messages.say("Took back the road’s last point");
        return true;
    }

    @Override
    public boolean cancel() {
        boolean any = !points.isEmpty();
        points.clear();
        return any;
    }

    @Override
    public void draw(Sketch sketch) {
        List<Stamp.Point> all =
                Stream.concat(points.stream(), Stream.ofNullable(next)).toList();
        if (all.size() > 1) {
            Stamps.draw(tools, sketch, through(all), Palette.AMBER);
        }
        all.forEach(point -> tools.lens().dot(sketch, tools.onGround(point.x(), point.z()), 6, Palette.TEXT));
    }

    private boolean lay() {
        boolean isLaid = tools.editor.run(new Shaping.AddStamp(through(points)));
        if (isLaid) {
            points.clear();
        }
        return isLaid;
    }

    private boolean isOnTheLast(Pointer at) {
        Stamp.Point last = points.isEmpty() ? null : points.get(points.size() - 1);
        return last != null && tools.lens().distance(at, tools.onGround(last.x(), last.z())) < NEAR_THE_LAST;
    }

    private Stamp.Road through(List<Stamp.Point> all) {
        return new Stamp.Road(List.copyOf(all), tools.options.roadWidth, Stamp.Road.FALLOFF, COLOUR);
    }
}
