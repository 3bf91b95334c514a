package dev.vicinity.inspector.internal.screen;

import com.jme3.app.Application;
import com.jme3.input.InputManager;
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
        if (window.getWidth() != width || window.getHeight() != height) {
            stopTyping();
            picking.close();
            viewPort.clearScenes();
            screen = build();
        }
        meter.beginFrame(application.getTimer().getTimePerFrame());
        state.plots.record(now(), workspace.streaming().stats());
        screen.update(seconds, Viewpoint.of(application.getCamera(), workspace.origin()));
        overlay.update(workspace.world(), state.overlay, state.map.layer());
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
        screen.touch();
    }

    public void moved(int x, int y, int wheelDelta) {
        wheel += wheelDelta;
        screen.root.updateGeometricState();
        picking.cursorMoved(x, y, wheel);
        if (pressing || wheelDelta != 0) {
            screen.touch();
        }
    }

    private Screen build() {
        width = viewPort.getCamera().getWidth();
        height = viewPort.getCamera().getHeight();

        Screen built =
                new Screen(new WidgetKit(application.getAssetManager(), width, height, isLinear()), state, close);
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
