package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.Shaping;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Levels the ground or cuts a hole in it, by a drag from the middle outward. */
public final class AreaTool implements Tool {
    public enum Kind {
        LEVEL_DISC,
        LEVEL_RECTANGLE,
        HOLE_DISC,
        HOLE_RECTANGLE
    }

    private static final double USUAL_RADIUS = 20;
    private static final double USUAL_HOLE = 4;
    private static final double LEAST_METRES = 1;

    public final Kind kind;
    private final Toolbox tools;
    private final StoredStamp preview =
            StoredStamp.withNewId(StoredStamp.FIRST_OF_A_RUN - 1, new Stamp.Hole(Stamp.Outline.disc(0, 0, 1)));
    private @Nullable Pointer pressed;
    private @Nullable Vector3d middle;
    private @Nullable Stamp stamp;

    public AreaTool(Toolbox tools, Kind kind) {
        this.tools = tools;
        this.kind = kind;
    }

    @Override
    public String hint() {
        return pressed != null && stamp != null
                ? StampHandles.describe(stamp) + ".  Esc cancels"
                : "Press at the middle of " + (isHole() ? "the hole" : "the ground to level") + ", and drag outward";
    }

    @Override
    public void hover(Pointer at) {
        Vector3d ground = tools.picker.ground(at, 0);
        middle = ground == null
                ? null
                : tools.onGround(
                        Stamps.tidy(tools.options.onGrid(ground.x, at)),
                        Stamps.tidy(tools.options.onGrid(ground.z, at)));
        double half = isHole() ? USUAL_HOLE : USUAL_RADIUS;
        stamp = middle == null ? null : around(middle, isDisc() ? 0 : half, half);
    }

    @Override
    public void leave() {
        stamp = null;
    }

    @Override
    public void press(Pointer at) {
        hover(at);
        if (middle == null || Double.isNaN(tools.editor.map.groundAt(middle.x, middle.z))) {
            tools.editor.messages.warn("There is no terrain there to shape");
        } else {
            pressed = at;
        }
    }

    @Override
    public void drag(Pointer at) {
        Vector3d edge = middle == null ? null : tools.lens().onPlane(at, middle, new Vector3d(0, 1, 0));
        if (pressed != null && middle != null && edge != null && at.distance(pressed) > Toolbox.LONGEST_CLICK) {
            stamp = around(
                    middle, tools.options.onGrid(edge.x - middle.x, at), tools.options.onGrid(edge.z - middle.z, at));
            tools.editor.map.stamps.preview(preview.with(stamp));
        }
    }

    @Override
    public void release(Pointer at) {
        Stamp made = pressed == null ? null : stamp;
        if (made != null && tools.editor.run(new Shaping.AddStamp(made))) {
            tools.putAway();
        }
        cancel();
    }

    @Override
    public boolean cancel() {
        boolean wasPressed = pressed != null;
        pressed = null;
        tools.editor.map.stamps.endPreview();
        return wasPressed;
    }

    @Override
    public void draw(Sketch sketch) {
        if (stamp != null && middle != null) {
            Stamps.draw(tools, sketch, stamp, Palette.AMBER);
            tools.lens().dot(sketch, middle, 4, Palette.TEXT);
        }
    }

    private Stamp around(Vector3d at, double x, double z) {
        Stamp.Outline outline = isDisc()
                ? Stamp.Outline.disc(at.x, at.z, length(Math.hypot(x, z)))
                : Stamp.Outline.rectangle(at.x, at.z, 2 * length(x), 2 * length(z));
        // The bank is wider for a larger place, where more ground is moved.
        double falloff = Math.max(Stamp.Flatten.FALLOFF, Math.rint(Math.hypot(x, z) / 2));
        return isHole() ? new Stamp.Hole(outline) : new Stamp.Flatten(outline, Stamps.tidy(at.y), falloff, null);
    }

    private static double length(double metres) {
        return Math.max(LEAST_METRES, Math.rint(10 * Math.abs(metres)) / 10);
    }

    private boolean isHole() {
        return kind == Kind.HOLE_DISC || kind == Kind.HOLE_RECTANGLE;
    }

    private boolean isDisc() {
        return kind == Kind.LEVEL_DISC || kind == Kind.HOLE_DISC;
    }
}
