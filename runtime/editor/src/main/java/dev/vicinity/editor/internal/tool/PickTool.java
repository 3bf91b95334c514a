package dev.vicinity.editor.internal.tool;

import dev.vicinity.editor.internal.command.Command;
import dev.vicinity.editor.internal.command.EntityNode;
import dev.vicinity.inspector.internal.draw.Palette;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Asks for one entity, for a field or as a parent. The selection stays as it is. */
public final class PickTool implements Tool {
    private final Toolbox tools;
    private final String purpose;
    private final LongFunction<Command> use;
    private @Nullable EntityNode under;

    /** @param purpose such as "the new parent" */
    public PickTool(Toolbox tools, String purpose, LongFunction<Command> use) {
        this.tools = tools;
        this.purpose = purpose;
        this.use = use;
    }

    @Override
    public String hint() {
        return under == null
                ? "Click " + purpose + ", in the view or under Find. Esc cancels"
                : "Click to take " + under.describe() + " as " + purpose + ". Ctrl takes a part of it";
    }

    @Override
    public void hover(Pointer at) {
        EntityNode node = tools.picker.entity(tools.picker.anything(at));
        under = node == null || at.control() ? node : node.root();
    }

    @Override
    public void leave() {
        under = null;
    }

    @Override
    public void press(Pointer at) {
        hover(at);
        if (under == null) {
            tools.editor.messages.say("No entity of the map is there");
        } else {
            give(under.id);
        }
    }

    @Override
    public void draw(Sketch sketch) {
        if (under != null) {
            tools.lens().box(sketch, EntityNode.corners(under.bounds(), under.world()), 2, Palette.ACCENT);
        }
    }

    void give(long id) {
        if (tools.editor.run(use.apply(id))) {
            tools.putAway();
        }
    }
}
