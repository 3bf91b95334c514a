package dev.vicinity.editor.internal.tool;

import static java.util.Objects.requireNonNullElse;

import dev.vicinity.Entity;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.editor.internal.command.Motion;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Messages;
import dev.vicinity.editor.internal.session.Selection;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.StoredStamp;
import dev.vicinity.record.Transform;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Chooses by a click or a box, and drags the handles of what is chosen. */
final class SelectTool implements Tool {
    private final Toolbox tools;
    private Gizmo.@Nullable Placement placement;
    private long placedAt = -1;
    private @Nullable Pointer pointer;
    private @Nullable Pointer pressed;
    private Picker.@Nullable Hit hit;
    private @Nullable Drag drag;
    private int grabbed = Gizmo.NONE;
    private boolean hasMoved;
    private boolean isBoxing;

    SelectTool(Toolbox tools) {
        this.tools = tools;
    }

    List<Transform> dragged() {
        return drag instanceof EntityDrag entities ? entities.shown() : List.of();
    }

    private @Nullable Motion motion() {
        return drag instanceof EntityDrag entities ? entities.motion() : null;
    }

    @Override
    public String hint() {
        Selection selection = tools.editor.selection;
        if (drag != null && !drag.describe().isEmpty()) {
            return drag.describe() + ".  Ctrl switches snapping, and Esc cancels";
        }
        if (selection.stamp() != null) {
            return "Drag the dots to reshape it, or the ground inside to move it";
        }
        if (selection.isEmpty()) {
            return tools.options.selectsStamps
                    ? "Click shaped ground to select its stamp"
                    : "Click or drag a box to select. Shift adds";
        }
        String handles = switch (tools.options.handles) {
            case MOVE -> "Drag an arrow, or the thing itself";
            case TURN -> "Drag a ring to turn it";
            case SCALE -> "Drag a dot to stretch it, or the white one to scale it whole";
        };
        return selection.ids().size() == 1
                        && !selection.nodes().get(0).children().isEmpty()
                ? handles + ". Click it again for a part"
                : handles;
    }

    @Override
    public void hover(Pointer at) {
        pointer = at;
    }

    @Override
    public void leave() {
        pointer = null;
    }

    @Override
    public void press(Pointer at) {
        pressed = at;
        pointer = at;
        hit = tools.picker.anything(at);
        Gizmo gizmo = gizmo();
        StoredStamp stamp = tools.editor.selection.stamp();
        grabbed = gizmo == null || at.shift() ? Gizmo.NONE : gizmo.handleAt(at);
        if (gizmo != null && grabbed != Gizmo.NONE) {
            drag = new EntityDrag(tools.editor, gizmo.grab(grabbed, at));
        } else if (stamp != null) {
            drag = new StampHandles(tools, stamp).grab(at);
        }
    }

    @Override
    public void drag(Pointer at) {
        pointer = at;
        Pointer start = pressed;
        // A hand that slips in a click on a handle changes nothing.
        hasMoved |= start != null && at.distance(start) > Toolbox.LONGEST_CLICK;
        if (start == null || !hasMoved) {
            return;
        }
        if (drag == null && !isBoxing) {
            drag = at.shift() ? null : dragTheThingItself(start);
            isBoxing = drag == null;
        }
        if (drag != null) {
            drag.follow(at);
        }
    }

    @Override
    public void release(Pointer at) {
        Pointer start = pressed;
        Drag ended = drag;
        boolean wasBoxing = isBoxing;
        boolean wasAClick = !hasMoved;
        forget();
        Selection selection = tools.editor.selection;
        if (ended != null && !ended.describe().isEmpty()) {
            ended.finish();
        } else if (start != null && wasBoxing) {
            List<Long> within = tools.picker.within(start, at);
            selection.set(
                    at.shift()
                            ? Stream.concat(selection.ids().stream(), within.stream())
                                    .toList()
                            : within);
            tools.editor.messages.say(
                    "Selected " + Messages.counted(selection.ids().size(), "entity", "entities"));
        } else if (ended != null && !wasAClick) {
            tools.editor.messages.say("That handle cannot be followed from here. Look at it from another side");
        } else if (start != null && !(ended instanceof StampHandles.Grip)) {
            click(at);
        }
    }

    @Override
    public boolean cancel() {
        boolean wasPressed = pressed != null;
        if (drag != null) {
            drag.cancel();
        }
        forget();
        return wasPressed;
    }

    @Override
    public void draw(Sketch sketch) {
        Gizmo gizmo = gizmo();
        StoredStamp stamp = drag instanceof StampHandles.Grip grip ? grip.shown() : tools.editor.selection.stamp();
        if (gizmo != null) {
            gizmo.draw(sketch, pressed != null || pointer == null ? grabbed : gizmo.handleAt(pointer));
        } else if (stamp != null) {
            new StampHandles(tools, stamp).draw(sketch, pointer);
        }
        if (isBoxing && pressed != null && pointer != null) {
            List<Vector2d> corners = List.of(
                    new Vector2d(pressed.x(), pressed.y()),
                    new Vector2d(pointer.x(), pressed.y()),
                    new Vector2d(pointer.x(), pointer.y()),
                    new Vector2d(pressed.x(), pointer.y()));
            for (int i = 0; i < corners.size(); i++) {
                sketch.line(corners.get(i), corners.get((i + 1) % corners.size()), 1.5, Palette.ACCENT);
            }
            sketch.triangle(corners.get(0), corners.get(1), corners.get(2), Palette.faded(Palette.ACCENT, 0.15));
            sketch.triangle(corners.get(2), corners.get(3), corners.get(0), Palette.faded(Palette.ACCENT, 0.15));
        }
    }

    private void forget() {
        pressed = null;
        drag = null;
        grabbed = Gizmo.NONE;
        hasMoved = false;
        isBoxing = false;
    }

    private @Nullable Gizmo gizmo() {
        Selection selection = tools.editor.selection;
        if (placedAt != selection.revision()) {
            placedAt = selection.revision();
            placement = selection.tops().isEmpty() ? null : Gizmo.Placement.of(selection.tops());
        }
        return placement == null ? null : new Gizmo(tools, placement, motion());
    }

    /** Only what is selected already, so that a box can begin anywhere else. */
    private @Nullable Drag dragTheThingItself(Pointer start) {
        EntityNode node = tools.picker.entity(hit);
        Gizmo gizmo = gizmo();
        StoredStamp stamp = tools.editor.selection.stamp();
        if (gizmo != null && hit != null && node != null && selectedAbove(node) != null) {
            return new EntityDrag(tools.editor, gizmo.acrossTheGround(start, hit.place()));
        }
        return stamp == null ? null : new StampHandles(tools, stamp).grabWhole(start);
    }

    private @Nullable EntityNode selectedAbove(@Nullable EntityNode node) {
        return node == null || tools.editor.selection.ids().contains(node.id) ? node : selectedAbove(node.parent());
    }

    private void click(Pointer at) {
        Selection selection = tools.editor.selection;
        EntityNode node = tools.picker.entity(hit);
        if (node == null) {
            if (!at.shift()) {
                clickBesideTheEntities(at);
            }
        } else if (at.shift() || at.control()) {
            selection.toggle(requireNonNullElse(selectedAbove(node), node.root()).id);
        } else {
            EntityNode selected = selection.ids().size() == 1 ? selectedAbove(node) : null;
            EntityNode next = node;
            // Each further click goes one level down to what was hit, and then back to the root.
            while (next.parent() != null && !next.parent().equals(selected)) {
                next = next.parent();
            }
            selection.set(List.of(next.id));
        }
    }

    /** Where stamps overlap, each further click takes the one below. */
    private void clickBesideTheEntities(Pointer at) {
        Editor editor = tools.editor;
        Entity other = hit == null ? null : editor.map.world.entities().byId(hit.id());
        boolean isTheScripts = other != null && other.exists() && !other.hasComponent("TerrainStream");
        Vector3d ground = isTheScripts ? null : tools.picker.ground(at, 0);
        List<StoredStamp> under = editor.map.stamps.all().stream()
                .filter(stamp -> ground != null && Stamps.covers(stamp.stamp(), ground))
                .sorted(Comparator.reverseOrder())
                .toList();
        StoredStamp selected = editor.selection.stamp();
        int next = selected == null ? 0 : under.indexOf(selected) + 1;
        if (next < under.size() && tools.options.selectsStamps) {
            editor.selection.setStamp(under.get(next).id());
        } else {
            editor.selection.clear();
        }
        if (other != null && isTheScripts) {
            editor.messages.say(
                    other.isProxy()
                            ? "That is a proxy. Fly nearer to select what it stands for"
                            : "“" + other.name() + "” is made by the level’s script, so it is not part of the map");
        }
    }
}
