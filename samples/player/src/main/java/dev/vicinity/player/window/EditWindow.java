package dev.vicinity.player.window;

import static java.util.Objects.requireNonNull;

import dev.vicinity.builtin.Atmosphere;
import dev.vicinity.builtin.Daylight;
import dev.vicinity.editor.internal.screen.Desk;
import dev.vicinity.editor.internal.screen.EditorWindow;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.Playtest;
import dev.vicinity.player.level.Playthrough;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Shows the editor in a window until it is closed. */
public final class EditWindow extends BareWindow {
    /** While the level is played, the editor leaves it the machine. */
    private static final long NANOS_OF_REST_WHILE_PLAYING = 100_000_000;

    /** Whatever the level sets, the map can be seen. */
    private static final double LEAST_FOG = 3;

    private final Playthrough level;
    private final Desk desk;
    private final Daylight daylight;
    private @Nullable EditorWindow window;
    private boolean mayClose;

    public EditWindow(Playthrough level, Editor editor, Playtest.Launcher launcher) {
        super(level.assets);
        this.level = level;
        desk = new Desk(editor, launcher, new GlfwDesktop());
        daylight = new Daylight(level.assets);
    }

    /** It throws if no window can be opened. */
    public void show(String title, Runnable whenOpen) throws InterruptedException {
        enqueue(whenOpen);
        try {
            String whyNot = showUntilClosed(title);
            if (whyNot != null) {
                throw new IllegalStateException(whyNot);
            }
        } finally {
            level.world.takeOver();
        }
    }

    @Override
    public void initialize() {
        super.initialize();
        level.world.takeOver();
        daylight.attachTo(level.world.sceneRoot());
        daylight.set(Atmosphere.day());
        daylight.setShadows(viewPort, (float) level.shadows());
        viewPort.attachScene(level.world.sceneRoot());

        window = new EditorWindow(this, desk);
    }

    @Override
    void runFrame(float seconds) {
        requireNonNull(window).update(seconds);
        daylight.setFog((float) (level.fog == 0 ? 0 : Math.max(level.fog, LEAST_FOG * desk.editor.viewer.radius())));
        level.world.sceneRoot().updateGeometricState();
        draw(seconds);
        if (mayClose) {
            end();
        } else if (desk.editor.playtest.isRunning()) {
            LockSupport.parkNanos(NANOS_OF_REST_WHILE_PLAYING);
        }
    }

    /** The user may have been away to pull, or to change a prefab. */
    @Override
    public void gainFocus() {
        super.gainFocus();
        desk.editor.map.index.lookAgain();
    }

    @Override
    void askToClose() {
        if (window != null) {
            window.askToClose(() -> mayClose = true);
        }
    }
}
