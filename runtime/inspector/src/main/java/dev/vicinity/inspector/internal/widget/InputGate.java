package dev.vicinity.inspector.internal.widget;

import com.jme3.input.KeyInput;
import com.jme3.input.MouseInput;
import com.jme3.input.RawInputListener;
import com.jme3.input.RawInputListenerAdapter;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an event is the panel's or the game's. It stands between the devices and the input manager, since a
 * raw listener would come after those that the game has added already. Whoever got a press gets its release.
 */
public final class InputGate extends RawInputListenerAdapter {
    public interface Claimant {
        /** Returns whether the key is taken. */
        boolean key(int code, char letter, boolean repeated);

        boolean covers(int x, int y);

        /** Whether the mouse would turn the camera with no button down. */
        boolean borrowsTheCursor();

        void pressedElsewhere();

        void button(int button, int x, int y, boolean pressed);

        void moved(int x, int y, int wheel);
    }

    private final RawInputListener game;
    private final BitSet keysTaken = new BitSet();
    private final BitSet keysDown = new BitSet();
    private final BitSet buttonsTaken = new BitSet();
    private final BitSet buttonsOfTheGame = new BitSet();
    private @Nullable Claimant panel;
    private @Nullable KeyInput keys;
    private @Nullable MouseInput mouse;
    private int dragButton = -1;
    private boolean installing;

    public InputGate(RawInputListener game, Claimant panel) {
        this.game = game;
        this.panel = panel;
    }

    public void install(KeyInput newKeys, MouseInput newMouse) {
        keys = newKeys;
        mouse = newMouse;
        newKeys.setInputListener(this);
        // A mouse greets a new listener with an event, which the input manager refuses outside its update.
        installing = true;
        newMouse.setInputListener(this);
        installing = false;
    }

    /** Each device goes back with its next event, when the input manager can take a greeting. */
    public void remove() {
        panel = null;
    }

    /** Gives the game a press and a release of a key. Call it while an event is being handled. */
    public void tap(int code) {
        for (boolean pressed : new boolean[] {true, false}) {
            KeyInputEvent event = new KeyInputEvent(code, '\0', pressed, false);
            event.setTime(keys == null ? 0 : keys.getInputTimeNanos());
            game.onKeyEvent(event);
        }
    }

    /** Ctrl, or a Mac's Command. Windows reports AltGr as Ctrl with the right Alt, which is not counted. */
    public boolean isControlDown() {
        return !keysDown.get(KeyInput.KEY_RMENU)
                && IntStream.of(KeyInput.KEY_LCONTROL, KeyInput.KEY_RCONTROL, KeyInput.KEY_LMETA, KeyInput.KEY_RMETA)
                        .anyMatch(keysDown::get);
    }

    public boolean isShiftDown() {
        return keysDown.get(KeyInput.KEY_LSHIFT) || keysDown.get(KeyInput.KEY_RSHIFT);
    }

    public boolean isTheGameDragging() {
        return !buttonsOfTheGame.isEmpty();
    }

    @Override
    public void onKeyEvent(KeyInputEvent event) {
        int code = event.getKeyCode();
        boolean taken = keysTaken.get(code);
        keysDown.set(code, event.isPressed() || event.isRepeating());
        if (event.isRepeating()) {
            if (taken && panel != null) {
                panel.key(code, event.getKeyChar(), true);
            }
        } else if (event.isPressed()) {
            taken = panel != null && panel.key(code, event.getKeyChar(), false);
            keysTaken.set(code, taken);
        } else {
            keysTaken.clear(code);
        }
        if (taken) {
            event.setConsumed();
        }
        game.onKeyEvent(event);
        if (panel == null && keys != null) {
            keys.setInputListener(game);
        }
    }

    @Override
    public void onMouseButtonEvent(MouseButtonEvent event) {
        if (panel != null && (event.isPressed() ? takesPress(panel, event) : takesRelease(panel, event))) {
            event.setConsumed();
        }
        game.onMouseButtonEvent(event);
    }

    @Override
    public void onMouseMotionEvent(MouseMotionEvent event) {
        if (installing) {
            return;
        }
        if (panel == null && mouse != null) {
            mouse.setInputListener(game);
        } else if (panel != null && !isTheGameDragging()) {
            panel.moved(event.getX(), event.getY(), event.getDeltaWheel());
            boolean turnsTheCamera = panel.borrowsTheCursor() && event.getDeltaWheel() == 0;
            if (!buttonsTaken.isEmpty() || turnsTheCamera || panel.covers(event.getX(), event.getY())) {
                event.setConsumed();
            }
        }
        game.onMouseMotionEvent(event);
    }

    private boolean takesPress(Claimant claimant, MouseButtonEvent event) {
        int button = event.getButtonIndex();
        if (buttonsTaken.isEmpty()) {
            if (isTheGameDragging() || !claimant.covers(event.getX(), event.getY())) {
                buttonsOfTheGame.set(button);
                claimant.pressedElsewhere();
                return false;
            }
            dragButton = button;
            claimant.button(button, event.getX(), event.getY(), true);
        }
        buttonsTaken.set(button);
        return true;
    }

    private boolean takesRelease(Claimant claimant, MouseButtonEvent event) {
        int button = event.getButtonIndex();
        boolean taken = buttonsTaken.get(button);
        buttonsTaken.clear(button);
        buttonsOfTheGame.clear(button);
        if (button == dragButton) {
            dragButton = -1;
            claimant.button(button, event.getX(), event.getY(), false);
        }
        return taken;
    }
}
