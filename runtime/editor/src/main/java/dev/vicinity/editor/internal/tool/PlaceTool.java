package dev.vicinity.editor.internal.tool;

import dev.vicinity.Entity;
import dev.vicinity.editor.internal.command.Populating;
import dev.vicinity.editor.internal.command.Template;
import dev.vicinity.editor.internal.session.OpenMap;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Adds a copy of a template at each click. It shows one under the pointer, and a drag turns that. */
public final class PlaceTool implements Tool {
    private static final double SHORTEST_TURN = 12;

    public final Template template;
    private final Toolbox tools;
    private @Nullable Entity preview;
    private @Nullable Vector3d foot;
    private @Nullable Pointer pressed;
    private @Nullable Vector3d facing;
    private double degrees;

    /** It refuses a prefab that cannot be read. */
    public PlaceTool(Toolbox tools, Template template) {
        this.tools = tools;
        this.template = template;
        template.record(tools.editor.map.document.codec());
        // It faces the camera, as far as a right angle does.
        degrees = 90 * Math.rint((tools.editor.viewer.yaw() + 180) / 90);
    }

    @Override
    public String hint() {
        return facing != null
                ? "Facing " + Values.describe(degrees + 0.0) + "°.  Let go to place it"
                : "Click to place “" + template.label() + "”, or drag to turn it. A right click or Esc ends";
    }

    @Override
    public void hover(Pointer at) {
        foot = tools.picker.ifInSight(tools.picker.surface(at));
        if (foot != null) {
            double height = foot.y - tools.editor.map.floorAt(foot.x, foot.z);
            foot = tools.onGround(
                            Stamps.tidy(tools.options.onGrid(foot.x, at)),
                            Stamps.tidy(tools.options.onGrid(foot.z, at)))
                    .add(0, height, 0);
        }
        show();
    }

    @Override
    public void leave() {
        foot = null;
        show();
    }

    @Override
    public void press(Pointer at) {
        hover(at);
        pressed = at;
    }

    @Override
    public void drag(Pointer at) {
        if (pressed != null && foot != null && (facing != null || at.distance(pressed) > SHORTEST_TURN)) {
            facing = tools.lens().onPlane(at, foot, new Vector3d(0, 1, 0));
            if (facing != null) {
                degrees = tools.options.atAngle(Math.toDegrees(Math.atan2(facing.x - foot.x, facing.z - foot.z)), at);
                show();
            }
        }
    }

    @Override
    public void release(Pointer at) {
        if (pressed != null && foot == null) {
            tools.editor.messages.say(Picker.OUT_OF_SIGHT);
        } else if (pressed != null && foot != null) {
            tools.showLayer();
            tools.editor.run(new Populating.Place(template, tools.options.layer, foot, degrees));
        }
        cancel();
        leave();
    }

    @Override
    public boolean cancel() {
        boolean wasPressed = pressed != null;
        pressed = null;
        facing = null;
        return wasPressed;
    }

    @Override
    public void draw(Sketch sketch) {
        if (foot != null) {
            if (facing != null) {
                tools.lens().line(sketch, foot, facing, 2, Palette.ACCENT);
            }
            tools.lens().dot(sketch, foot, 4, Palette.ACCENT);
        }
    }

    private void show() {
        OpenMap map = tools.editor.map;
        if (foot == null) {
            if (preview != null) {
                preview.destroy();
            }
            preview = null;
            return;
        }
        if (preview == null) {
            preview = map.world.entities().spawn(onlyModels(template.record(map.document.codec())));
        }
        Transform place = template.standingAt(foot, degrees, 1, map.document.codec(), map);
        preview.setPosition(place.position());
        preview.setRotation(place.rotation());
        preview.setScale(place.scale());
    }

    private static EntityRecord onlyModels(EntityRecord record) {
        return new EntityRecord(
                "",
                record.transform(),
                Table.EMPTY.with("Model", record.components().get("Model")),
                Table.EMPTY,
                record.children().stream().map(PlaceTool::onlyModels).toList());
    }
}
