package dev.vicinity.inspector;

import com.jme3.app.Application;
import com.jme3.app.state.BaseAppState;
import com.jme3.input.KeyInput;
import com.jme3.renderer.RenderManager;
import com.jme3.system.JmeContext;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.screen.OpenPanel;
import dev.vicinity.inspector.internal.screen.PanelState;
import dev.vicinity.inspector.internal.widget.InputGate;
import dev.vicinity.option.Tuning;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * Lets a designer tune a world while it runs: sliders, a map, costs, routes, findings and a console. It starts closed, and F1
 * opens and closes it. While it is closed it measures and draws nothing. Input that it takes reaches no listener and no
 * mapping of the game.
 *
 * <p>A game that uses Lemur should initialise it before the panel first opens. The panel leaves its styles and its focus
 * alone. Like the world, the panel belongs to the frame thread.
 */
public final class TuningPanel extends BaseAppState {
    private final Workspace workspace;
    private final PanelState state;
    private int toggleKey = KeyInput.KEY_F1;
    private boolean open;
    private float frameSeconds;
    private @Nullable InputGate gate;
    private @Nullable OpenPanel showing;

    /** A panel that tunes a world. Attach it to the application's state manager. */
    public TuningPanel(Vicinity world) {
        workspace = new Workspace(world);
        state = new PanelState(workspace);
    }

    /** Gives the panel its Save button. The game reads the file back with {@code Streaming.applyTuning}. Routes are written beside it. */
    public TuningPanel saveTo(Path tuningFile) {
        workspace.file = tuningFile;
        return this;
    }

    /** Gives the panel its console. The evaluator answers a line, or throws an exception whose message is shown. */
    public TuningPanel console(UnaryOperator<String> evaluator) {
        state.console = evaluator;
        return this;
    }

    /**
     * Says how to go to a place that is double-clicked on the map. It is given in the world, on the terrain or else at height 0.
     * Without this, the application's camera is moved, and keeps its height over the ground.
     */
    public TuningPanel goTo(Consumer<Vector3dc> mover) {
        state.travel.setMover(mover);
        return this;
    }

    /** A code of {@link KeyInput}, or {@code KEY_UNKNOWN} for no key. The game hears of this key as well. */
    public TuningPanel toggleKey(int code) {
        toggleKey = code;
        return this;
    }

    /** Turns to another world, and applies the unsaved changes to it, or opens to say why not. Held regions are let go, and a recording or a replay ends. */
    public void setWorld(Vicinity world) {
        state.map.holds.letGo();
        workspace.moveTo(world);
        open |= workspace.notice != null;
        if (showing != null) {
            showing.worldChanged();
        }
    }

    /** The numbers that have been changed since the last save. Any thread may ask. */
    public Tuning unsaved() {
        return workspace.changes.unsaved();
    }

    /**
     * Runs {@code quit} at once if there is nothing to save. Otherwise it asks whether to save, and runs it unless the
     * designer cancels. The panel does this by itself before it lets Escape reach the game.
     */
    public void askBeforeQuitting(Runnable quit) {
        if (!mustAsk()) {
            quit.run();
        } else if (!workspace.question.isOpen()) {
            boolean wasOpen = open;
            open = true;
            if (showing != null) {
                showing.stopTyping();
                showing.refresh();
            }
            workspace.question.ask(goesOn -> {
                open = wasOpen;
                if (goesOn) {
                    quit.run();
                }
            });
        }
    }

    /** Whether it is on the screen. */
    public boolean isOpen() {
        return open;
    }

    /** Changes, layer switches and held regions stay in force when it closes. */
    public void setOpen(boolean open) {
        this.open = open;
    }

    @Override
    public void update(float tpf) {
        frameSeconds = tpf;
        workspace.routes.advance(getApplication().getTimer().getTimePerFrame());
        if (!open && !workspace.question.isOpen()) {
            hide();
        } else if (showing == null && gate != null) {
            showing = new OpenPanel(getApplication(), state, () -> setOpen(false));
        }
    }

    /** By now the world has stepped and the camera has moved, in whatever order the game runs its states. */
    @Override
    public void render(RenderManager renderManager) {
        state.travel.followReplay(getApplication().getCamera());
        if (showing != null && gate != null) {
            showing.update(frameSeconds, gate.isTheGameDragging());
        }
    }

    @Override
    protected void initialize(Application application) {
        JmeContext context = application.getContext();
        if (application.getInputManager() != null) {
            gate = new InputGate(application.getInputManager(), new Claim());
            gate.install(context.getKeyInput(), context.getMouseInput());
        }
    }

    @Override
    protected void onEnable() {}

    @Override
    protected void onDisable() {
        hide();
    }

    @Override
    protected void cleanup(Application application) {
        workspace.routes.end();
        state.map.holds.letGo();
        if (gate != null) {
            gate.remove();
            gate = null;
        }
    }

    private boolean mustAsk() {
        return gate != null && isEnabled() && workspace.question.isNeeded();
    }

    private void answer(int code) {
        if (code == KeyInput.KEY_ESCAPE) {
            workspace.question.cancel();
        } else if (code == KeyInput.KEY_RETURN
                || (code == KeyInput.KEY_S && gate != null && gate.isControlDown())
                || code == KeyInput.KEY_NUMPADENTER) {
            workspace.question.save();
        }
        if (showing != null) {
            showing.refresh();
        }
    }

    private void hide() {
        if (showing != null) {
            showing.close();
            showing = null;
        }
    }

    private final class Claim implements InputGate.Claimant {
        @Override
        public boolean key(int code, char letter, boolean repeated) {
            if (workspace.question.isOpen() && isEnabled()) {
                if (!repeated) {
                    answer(code);
                }
                return true;
            }
            if (code == toggleKey && code != KeyInput.KEY_UNKNOWN && isEnabled()) {
                open = !open;
                return false;
            }
            // A panel that a key has closed still shows until the frame ends.
            if (showing == null || !open) {
                InputGate toGame = gate;
                boolean asks = code == KeyInput.KEY_ESCAPE && !repeated && mustAsk();
                if (asks && toGame != null) {
                    askBeforeQuitting(() -> toGame.tap(code));
                }
                return asks;
            }
            if (gate != null && gate.isControlDown() && showing.shortcut(code, gate.isShiftDown())) {
                return true;
            }
            if (showing.type(code, letter)) {
                return true;
            }
            // Most games quit on Esc, and the changes would go with them.
            if (code == KeyInput.KEY_ESCAPE && !repeated) {
                open = false;
                return true;
            }
            return false;
        }

        @Override
        public boolean covers(int x, int y) {
            return showing != null && showing.covers(x, y);
        }

        @Override
        public boolean borrowsTheCursor() {
            return showing != null && showing.hasBorrowedTheCursor();
        }

        @Override
        public void pressedElsewhere() {
            if (showing != null) {
                showing.stopTyping();
            }
        }

        @Override
        public void button(int button, int x, int y, boolean pressed) {
            if (showing != null) {
                showing.button(button, x, y, pressed);
            }
        }

        @Override
        public void moved(int x, int y, int wheel) {
            if (showing != null) {
                showing.moved(x, y, wheel);
            }
        }
    }
}
