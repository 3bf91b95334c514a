package dev.vicinity.editor.internal.screen;

import com.jme3.app.Application;
import com.jme3.renderer.Camera;
import com.jme3.renderer.ViewPort;
import com.simsilica.lemur.event.PickEventSession;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import dev.vicinity.inspector.internal.widget.QuietLemur;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.util.List;
import java.util.Set;
import org.joml.Vector2d;

/** The editor in an application's window: its viewport, its input and its frames. */
public final class EditorWindow implements AutoCloseable {
    /** Between refreshes of the widgets while the user only watches. */
    private static final double SECONDS_AT_REST = 0.15;

    private static final double LONGEST_FRAME_SECONDS = 0.25;

    final Dialogs dialogs;
    final Bars bars;
    private final Application application;
    private final Desk desk;
    private final ViewPort viewPort;
    private final PickEventSession picking = new PickEventSession();
    private final FrameMeter meter;
    private final SceneOverlay overlay;
    private final FloorGrid floor;
    private final Inputs inputs;
    private final EventsInOrder events = new EventsInOrder();
    private Screen screen;
    private int width;
    private int height;
    private double sinceRefresh = SECONDS_AT_REST;
    private Set<String> faultsShown = Set.of();

    public EditorWindow(Application application, Desk desk) {
        this.application = application;
        this.desk = desk;
        QuietLemur.installIfThereIsNone(application);
        Camera gui = application.getGuiViewPort().getCamera();
        viewPort = application.getRenderManager().createPostView("editor", new Camera(gui.getWidth(), gui.getHeight()));
        meter = new FrameMeter(application.getRenderer(), viewPort);
        overlay = new SceneOverlay(application.getAssetManager(), application.getViewPort(), meter, isLinear());
        floor = new FloorGrid(application.getAssetManager(), application.getViewPort());
        inputs = new Inputs(this, desk);
        dialogs = new Dialogs(
                desk,
                () -> new Vector2d(inputs.pointer().x(), inputs.pointer().y()),
                () -> screen().kit.typing() != null);
        bars = new Bars(desk, dialogs);
        screen = build();
        application.getInputManager().addRawInputListener(events);
    }

    public void update(double seconds) {
        if (viewPort.getCamera().getWidth() != width || viewPort.getCamera().getHeight() != height) {
            screen.stopTyping();
            picking.close();
            viewPort.clearScenes();
            screen = build();
            touch();
        }
        Editor editor = desk.editor;
        meter.beginFrame(seconds);
        events.take().forEach(inputs::take);
        desk.run(() -> inputs.frame(Math.min(seconds, LONGEST_FRAME_SECONDS)));
        desk.run(() -> editor.frame(Math.min(seconds, LONGEST_FRAME_SECONDS)));
        editor.map.world.aim(application.getCamera());
        floor.update(editor);
        overlay.update(editor.map.world, desk.layers.overlay, desk.map.state.layer());
        if (editor.question() != null && inputs.isUsingTheTool()) {
            desk.run(desk.tools.tool()::cancel);
        }
        sinceRefresh += seconds;
        if (sinceRefresh >= SECONDS_AT_REST && !inputs.isUsingTheTool()) {
            nameNewFaults();
            refreshNow();
        } else if (inputs.isUsingTheTool()) {
            screen.refreshHint();
            screen.root.updateLogicalState(0);
        }
        desk.run(() -> screen.sketch.draw(editor.busyWith() == null ? desk.tools::draw : sketch -> {}));
        screen.root.updateGeometricState();
    }

    /** Finishes what is being typed, and runs {@code leave} once no work would be lost by it. */
    public void askToClose(Runnable leave) {
        screen.stopTyping();
        desk.tools.putAway();
        if (desk.editor.question() == null || desk.editor.map.document.unsavedCount() == 0) {
            desk.editor.saving.beforeLeaving(leave);
        }
    }

    @Override
    public void close() {
        application.getInputManager().removeRawInputListener(events);
        floor.close();
        overlay.close();
        meter.close();
        picking.close();
        application.getRenderManager().removePostView(viewPort);
    }

    Screen screen() {
        return screen;
    }

    int pixelsHigh() {
        return height;
    }

    PickEventSession picking() {
        screen.root.updateGeometricState();
        return picking;
    }

    /** Has the widgets refreshed in this frame. */
    void touch() {
        sinceRefresh = SECONDS_AT_REST;
    }

    /** Before the next event, which may be for what the last one has brought up. */
    void refreshNow() {
        sinceRefresh = 0;
        desk.run(() ->
                screen.refresh(meter.reading(), Viewpoint.of(application.getCamera(), desk.editor.map.world.origin())));
        screen.root.updateLogicalState(0);
        screen.root.updateGeometricState();
    }

    private void nameNewFaults() {
        List<String> faults = desk.editor.faults();
        faults.stream().filter(fault -> !faultsShown.contains(fault)).limit(10).forEach(desk.editor.messages::warn);
        faultsShown = Set.copyOf(faults);
    }

    private Screen build() {
        width = viewPort.getCamera().getWidth();
        height = viewPort.getCamera().getHeight();
        WidgetKit kit = new WidgetKit(application.getAssetManager(), width, height, isLinear());
        desk.tools.setSize(width / kit.scale, height / kit.scale);
        Screen built = new Screen(kit, application.getAssetManager(), desk, dialogs, bars);
        built.root.updateLogicalState(0);
        built.root.updateGeometricState();
        viewPort.attachScene(built.root);
        picking.addCollisionRoot(built.root, viewPort);
        return built;
    }

    private boolean isLinear() {
        return application.getContext().getSettings().isGammaCorrection();
    }
}
