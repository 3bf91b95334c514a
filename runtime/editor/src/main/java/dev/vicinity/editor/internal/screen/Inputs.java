package dev.vicinity.editor.internal.screen;

import com.jme3.input.KeyInput;
import com.jme3.input.MouseInput;
import com.jme3.input.event.InputEvent;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import dev.vicinity.editor.internal.form.Control;
import dev.vicinity.editor.internal.form.Part;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.tool.Options;
import dev.vicinity.editor.internal.tool.Pointer;
import dev.vicinity.editor.internal.tool.Tool;
import dev.vicinity.inspector.internal.widget.LineEditor;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Gives each event of the mouse and the keys to a widget, the camera, the tool in hand or a shortcut. */
final class Inputs {
    private static final double WHEEL_NOTCH = 120;
    private static final int NO_BUTTON = -1;

    private static final Set<Integer> SHORTCUTS_WHILE_TYPING =
            Set.of(KeyInput.KEY_S, KeyInput.KEY_Z, KeyInput.KEY_Y, KeyInput.KEY_F);

    private enum Holder {
        WIDGETS,
        CAMERA,
        TOOL
    }

    private final EditorWindow window;
    private final Desk desk;
    private final BitSet held = new BitSet();
    private int pixelX;
    private int pixelY;
    private int wheel;
    private int button = NO_BUTTON;
    private Holder holder = Holder.WIDGETS;

    /** The pointer and the camera as the tool last heard of them. */
    private List<Object> told = List.of();

    Inputs(EditorWindow window, Desk desk) {
        this.window = window;
        this.desk = desk;
    }

    Pointer pointer() {
        double scale = window.screen().kit.scale;
        return new Pointer(pixelX / scale, (window.pixelsHigh() - pixelY) / scale, isShiftHeld(), isControlHeld());
    }

    boolean isUsingTheTool() {
        return button != NO_BUTTON && holder == Holder.TOOL;
    }

    /** The tool hears of the pointer once in a frame, however many events there were. */
    void frame(double seconds) {
        if (window.screen().kit.typing() == null && window.dialogs.current() == null) {
            desk.flying.fly(held::get, isShiftHeld(), seconds);
        }
        tellTheTool();
    }

    void take(InputEvent event) {
        if (event instanceof MouseMotionEvent motion) {
            onMouseMotionEvent(motion);
        } else if (event instanceof MouseButtonEvent click) {
            onMouseButtonEvent(click);
        } else if (event instanceof KeyInputEvent key) {
            onKeyEvent(key);
        }
    }

    private void onMouseMotionEvent(MouseMotionEvent event) {
        pixelX = event.getX();
        pixelY = event.getY();
        desk.run(() -> moved(event.getDeltaWheel()));
    }

    private void onMouseButtonEvent(MouseButtonEvent event) {
        pixelX = event.getX();
        pixelY = event.getY();
        if (event.isPressed() && button == NO_BUTTON) {
            desk.run(() -> press(event.getButtonIndex()));
        } else if (!event.isPressed() && event.getButtonIndex() == button) {
            desk.run(this::release);
        }
        window.refreshNow();
    }

    private void onKeyEvent(KeyInputEvent event) {
        if (!event.isRepeating()) {
            held.set(event.getKeyCode(), event.isPressed());
        }
        if (event.isPressed() || event.isRepeating()) {
            Popup before = window.dialogs.current();
            desk.run(() -> key(
                    isControlHeld() ? desk.desktop.asLabelled(event.getKeyCode()) : event.getKeyCode(),
                    event.getKeyChar(),
                    event.isRepeating()));
            // The next key must not go to the field of a dialog that this one has closed.
            if (Objects.equals(before, window.dialogs.current())) {
                window.touch();
            } else {
                window.refreshNow();
            }
        }
    }

    private void moved(int wheelDelta) {
        Pointer at = pointer();
        Screen screen = window.screen();
        double notches = wheelDelta / WHEEL_NOTCH;
        if (button != NO_BUTTON && holder == Holder.CAMERA) {
            desk.flying.drag(at);
        } else if (notches != 0 && button == NO_BUTTON && screen.isInView(at.x(), at.y())) {
            desk.flying.zoom(at, notches);
        } else if (!isUsingTheTool()) {
            if (notches != 0 && window.dialogs.current() == null) {
                screen.stopTyping();
            }
            wheel += notches == 0 || screen.scroll(at.x(), at.y(), notches) ? 0 : wheelDelta;
            window.picking().cursorMoved(pixelX, pixelY, wheel);
            if (notches != 0 || button != NO_BUTTON) {
                window.touch();
            }
        }
    }

    private void press(int pressed) {
        Screen screen = window.screen();
        Pointer at = pointer();
        button = pressed;
        if (window.dialogs.current() == null) {
            screen.stopTyping();
        }
        if (!screen.isInView(at.x(), at.y())) {
            holder = Holder.WIDGETS;
            if (pressed == MouseInput.BUTTON_LEFT || screen.view.contains(at.x(), at.y())) {
                window.picking().buttonEvent(pressed, pixelX, pixelY, true);
            }
        } else if (pressed == MouseInput.BUTTON_LEFT
                && !held.get(KeyInput.KEY_LMENU)
                && !held.get(KeyInput.KEY_RMENU)) {
            holder = Holder.TOOL;
            desk.tools.tool().press(at);
            told = stateAt(at);
        } else {
            holder = Holder.CAMERA;
            desk.flying.begin(
                    pressed == MouseInput.BUTTON_LEFT
                            ? Flying.Mode.ORBITING
                            : pressed == MouseInput.BUTTON_RIGHT ? Flying.Mode.LOOKING : Flying.Mode.PANNING,
                    at);
        }
    }

    private void release() {
        int released = button;
        try {
            tellTheTool();
        } finally {
            button = NO_BUTTON;
        }
        switch (holder) {
            case WIDGETS -> {
                if (released == MouseInput.BUTTON_LEFT || desk.showsPartition) {
                    window.picking().buttonEvent(released, pixelX, pixelY, false);
                }
            }
            case TOOL -> desk.tools.tool().release(pointer());
            case CAMERA -> {
                if (desk.flying.end() && released == MouseInput.BUTTON_RIGHT && !desk.tools.isSelecting()) {
                    desk.tools.putAway();
                }
            }
        }
        told = stateAt(pointer());
    }

    private void tellTheTool() {
        Pointer at = pointer();
        List<Object> now = stateAt(at);
        if (now.equals(told) || desk.editor.busyWith() != null) {
            return;
        }
        told = now;
        Tool tool = desk.tools.tool();
        if (isUsingTheTool()) {
            tool.drag(at);
        } else if (button == NO_BUTTON && window.screen().isInView(at.x(), at.y())) {
            tool.hover(at);
        } else {
            tool.leave();
        }
    }

    private List<Object> stateAt(Pointer at) {
        return List.of(at, desk.editor.viewer.pose());
    }

    private void key(int code, char letter, boolean isRepeated) {
        LineEditor line = window.screen().kit.typing();
        Popup popup = window.dialogs.current();
        boolean isEnter = isEnter(code);
        if (popup != null && code == KeyInput.KEY_ESCAPE) {
            popup.onEscape().run();
        } else if (line != null && !(isControlHeld() && popup == null && SHORTCUTS_WHILE_TYPING.contains(code))) {
            type(line, code, letter);
        } else if (popup != null) {
            if (isEnter && !isRepeated) {
                popup.onEnter().run();
            }
        } else if (code == KeyInput.KEY_ESCAPE && desk.showsPartition) {
            desk.showsPartition = false;
        } else if (code == KeyInput.KEY_ESCAPE) {
            desk.tools.escape();
        } else if (isEnter) {
            desk.tools.tool().confirm();
        } else if (button == NO_BUTTON && isControlHeld()) {
            window.screen().stopTyping();
            withControl(code, isRepeated);
        } else if (button == NO_BUTTON && !isRepeated) {
            alone(code);
        }
    }

    private void type(LineEditor line, int code, char letter) {
        List<Control> fields = window.screen().controls().stream()
                .filter(control -> control.widget instanceof LineEditor)
                .toList();
        if (isControlHeld() && code == KeyInput.KEY_A) {
            line.selectAll();
        } else if (isControlHeld() && code == KeyInput.KEY_V) {
            desk.desktop.clipboard().strip().chars().forEach(each -> line.key(KeyInput.KEY_UNKNOWN, (char) each));
        } else {
            line.key(code, letter);
        }
        fields.forEach(Control::typed);
        if (isEnter(code) && window.dialogs.current() == null) {
            window.screen().stopTyping();
        }
        if (code == KeyInput.KEY_TAB && !fields.isEmpty()) {
            int now = fields.stream().map(control -> control.widget).toList().indexOf(line);
            window.refreshNow();
            Control next = fields.get(Math.floorMod(now + (isShiftHeld() ? -1 : 1), fields.size()));
            if (window.screen().controls().contains(next)) {
                next.takeKeys();
                window.refreshNow();
            }
        }
    }

    private void withControl(int code, boolean isRepeated) {
        Editor editor = desk.editor;
        if (code == KeyInput.KEY_Y || (code == KeyInput.KEY_Z && isShiftHeld())) {
            editor.redo();
        } else if (code == KeyInput.KEY_Z) {
            desk.tools.undo();
        } else if (code == KeyInput.KEY_S && !isRepeated) {
            editor.saving.save();
        } else if (code == KeyInput.KEY_D && !isRepeated) {
            desk.tools.duplicate();
        } else if (code == KeyInput.KEY_F) {
            window.screen().show(Desk.Tab.FIND);
            window.refreshNow();
            window.screen().controls().stream()
                    .filter(control -> control.part() instanceof Part.Filter)
                    .forEach(Control::takeKeys);
            window.refreshNow();
        }
    }

    private void alone(int code) {
        switch (code) {
            case KeyInput.KEY_W -> desk.use(Options.Handles.MOVE);
            case KeyInput.KEY_E -> desk.use(Options.Handles.TURN);
            case KeyInput.KEY_R -> desk.use(Options.Handles.SCALE);
            case KeyInput.KEY_F -> desk.tools.frame();
            case KeyInput.KEY_M -> desk.togglePartition();
            case KeyInput.KEY_END -> desk.tools.dropToGround();
            case KeyInput.KEY_DELETE, KeyInput.KEY_BACK -> desk.tools.delete();
            case KeyInput.KEY_F1 -> window.bars.showKeys();
            case KeyInput.KEY_F5 -> desk.playOrStop();
            default -> {}
        }
    }

    private static boolean isEnter(int code) {
        return code == KeyInput.KEY_RETURN || code == KeyInput.KEY_NUMPADENTER;
    }

    private boolean isShiftHeld() {
        return held.get(KeyInput.KEY_LSHIFT) || held.get(KeyInput.KEY_RSHIFT);
    }

    /** A Mac's Command key counts too. */
    private boolean isControlHeld() {
        return IntStream.of(KeyInput.KEY_LCONTROL, KeyInput.KEY_RCONTROL, KeyInput.KEY_LMETA, KeyInput.KEY_RMETA)
                .anyMatch(held::get);
    }
}
