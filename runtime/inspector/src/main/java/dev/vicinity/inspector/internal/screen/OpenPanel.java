package dev.vicinity.inspector.internal.screen;

import com.jme3.app.Application;
import com.jme3.input.InputManager;
import com.jme3.input.KeyInput;
import com.jme3.renderer.Camera;
import com.jme3.renderer.ViewPort;
import com.simsilica.lemur.event.PickEventSession;
import dev.vicinity.info.StepInfo;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import dev.vicinity.inspector.internal.widget.LineEditor;
import dev.vicinity.inspector.internal.widget.QuietLemur;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.Set;

/** The panel while it is open: its viewport, its measuring, and its share of the input. Closing undoes all of it. */
public final class OpenPanel {
    private final Application application;
    private final PanelState state;
    private final Workspace workspace;
    private final Runnable close;
    private final ViewPort viewPort;
    private final PickEventSession picking = new PickEventSession();
    private final FrameMeter meter;
    private final SceneOverlay overlay;
    private final long opened = System.nanoTime();
    private Screen screen;
    private Runnable stopMeasuring;
    private int width;
    private int height;
    private int wheel;
    private boolean pressing;
    private boolean borrowedTheCursor;

    public OpenPanel(Application application, PanelState state, Runnable close) {
        this.application = application;
        this.state = state;
        workspace = state.workspace;
        this.close = close;
        QuietLemur.installIfThereIsNone(application);
        // A viewport of its own keeps the panel in front of the game's interface, and out of the game's picking.
        Camera gui = application.getGuiViewPort().getCamera();
        viewPort = application
                .getRenderManager()
                .createPostView("tuning panel", new Camera(gui.getWidth(), gui.getHeight()));
        meter = new FrameMeter(application.getRenderer(), viewPort);
        overlay = new SceneOverlay(application.getAssetManager(), application.getViewPort(), meter, isLinear());
        state.plots = new Plots();
        stopMeasuring = workspace.streaming().onStep(this::measure);
        screen = build();
    }

    public void worldChanged() {
        overlay.close();
        stopMeasuring.run();
        stopMeasuring = workspace.streaming().onStep(this::measure);
    }

    public void update(float seconds, boolean theGameIsDragging) {
        InputManager input = application.getInputManager();
        if (!theGameIsDragging && !input.isCursorVisible()) {
            borrowedTheCursor = true;
            input.setCursorVisible(true);
        }
        Camera window = viewPort.getCamera();
        if (window.getWidth() != width || window.getHeight() != height || screen.isOutdated()) {
            stopTyping();
            picking.close();
            viewPort.clearScenes();
            screen = build();
        }
        meter.beginFrame(application.getTimer().getTimePerFrame());
        FrameMeter.Reading frame = meter.reading();
        Viewpoint viewpoint = Viewpoint.of(application.getCamera(), workspace.origin());
        state.plots.record(now(), workspace.streaming().stats(), frame);
        workspace.routes.noteDrawn(frame.drawCalls(), frame.triangles());
        state.travel.check(seconds, viewpoint);
        screen.update(seconds, viewpoint, frame);
        overlay.update(workspace.world(), state.largeMap ? Set.of() : state.overlay, state.map.layer());
    }

    public void close() {
        stopTyping();
        stopMeasuring.run();
        overlay.close();
        meter.close();
        application.getRenderManager().removePostView(viewPort);
        if (borrowedTheCursor) {
            application.getInputManager().setCursorVisible(false);
        }
    }

    public boolean hasBorrowedTheCursor() {
        return borrowedTheCursor;
    }

    public boolean covers(int x, int y) {
        return screen.covers(x, y);
    }

    /** Returns whether a field took the key. */
    public boolean type(int code, char letter) {
        LineEditor entry = screen.kit.typing();
        if (entry != null) {
            entry.key(code, letter);
            screen.touch();
        }
        return entry != null;
    }

    /** Takes a key that was pressed with Ctrl, and returns whether it is one of the panel's. None acts during a drag. */
    public boolean shortcut(int code, boolean withShift) {
        if (code != KeyInput.KEY_S && code != KeyInput.KEY_Z && code != KeyInput.KEY_Y) {
            return false;
        }
        LineEditor entry = screen.kit.typing();
        if (pressing) {
            return true;
        } else if (code == KeyInput.KEY_S) {
            workspace.notice = null;
            stopTyping();
            if (workspace.notice == null) {
                workspace.save();
            }
        } else if (entry != null && entry.isEdited()) {
            entry.cancel();
        } else {
            stopTyping();
            if (code == KeyInput.KEY_Z && !withShift) {
                workspace.undo();
            } else {
                workspace.redo();
            }
        }
        screen.touch();
        return true;
    }

    public void refresh() {
        screen.touch();
    }

    public void stopTyping() {
        LineEditor entry = screen.kit.typing();
        if (entry != null) {
            entry.leave();
            screen.touch();
        }
    }

    public void button(int button, int x, int y, boolean pressed) {
        if (pressed) {
            stopTyping();
        }
        pressing = pressed;
        screen.root.updateGeometricState();
        picking.buttonEvent(button, x, y, pressed);
        screen.mouseAt(x, y, true);
        screen.touch();
    }

    public void moved(int x, int y, int wheelDelta) {
        wheel += wheelDelta;
        screen.root.updateGeometricState();
        picking.cursorMoved(x, y, wheel);
        screen.mouseAt(x, y, pressing || wheelDelta != 0);
        if (pressing || wheelDelta != 0) {
            screen.touch();
        }
    }

    private Screen build() {
        width = viewPort.getCamera().getWidth();
        height = viewPort.getCamera().getHeight();

        Screen built = new Screen(
                new WidgetKit(application.getAssetManager(), width, height, isLinear()),
                state,
                close,
                place -> state.travel.go(place, application.getCamera()));
        built.root.updateGeometricState();
        viewPort.attachScene(built.root);
        picking.addCollisionRoot(built.root, viewPort);
        return built;
    }

    private void measure(StepInfo step) {
        state.plots.recordStep(
                now(), step.millis(), workspace.streaming().config().budgetMs());
    }

    private boolean isLinear() {
        return application.getContext().getSettings().isGammaCorrection();
    }

    private double now() {
        return (System.nanoTime() - opened) / 1e9;
    }
}
