package dev.vicinity.player.window;

import com.jme3.app.LegacyApplication;
import com.jme3.audio.Listener;
import com.jme3.material.TechniqueDef;
import com.jme3.system.AppSettings;
import com.jme3.system.JmeSystem;
import com.jme3.system.Platform;
import com.jme3.system.lwjgl.LwjglWindow;
import dev.vicinity.ground.Ground;
import dev.vicinity.internal.file.Natives;
import dev.vicinity.internal.json.TuningJson;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.io.Console;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Session;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;

/** Shows a level in a window until it is closed. */
public final class Window extends LegacyApplication {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;
    private static final int LIGHTS_PER_PASS = 6;

    /** After a stall, as when the window is dragged, the world does not leap ahead. */
    private static final float LONGEST_FRAME_SECONDS = 0.25f;

    /** A world that never settles is photographed after this many frames. */
    private static final int MOST_FRAMES_BEFORE_A_SCREENSHOT = 600;

    /** {@code panel} is whether the tuning panel starts out open. A packed {@code game} gives its name, and has no panel. */
    public record Options(
            @Nullable Long frames,
            @Nullable Path screenshot,
            boolean panel,
            @Nullable String game) {}

    private final Session session;
    private final Options options;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable LevelDisplay display;
    private volatile @Nullable Throwable failure;
    private volatile boolean opened;
    private boolean ending;
    private long frame;

    private Window(Session session, Options options) {
        this.session = session;
        this.options = options;
        assetManager = session.play().assets;
    }

    public static boolean hasDisplay() {
        return JmeSystem.getPlatform().getOs() != Platform.Os.Linux
                || !isUnset("DISPLAY")
                || !isUnset("WAYLAND_DISPLAY");
    }

    /** Returns false, having said why, if no window can be opened. */
    public static boolean show(Session session, Options options, Console console) throws InterruptedException {
        if (!hasDisplay()) {
            console.say("vicinity: there is no display, so this run is headless");
            return false;
        }
        Window window = new Window(session, options);
        window.setSettings(windowSettings(Objects.requireNonNullElse(options.game(), "Vicinity")));
        window.setPauseOnLostFocus(false);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> window.sayUnsaved(console), "vicinity-unsaved"));
        try {
            if (JmeSystem.getPlatform().getOs() == Platform.Os.Linux && isUnset("WAYLAND_DISPLAY")) {
                // Otherwise GLFW tries Wayland first, which writes an error of its own.
                GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
            }
            Natives.loadInTurn("LWJGL", Natives.folder(), () -> JmeSystem.initialize(window.settings));
            window.start();
            window.closed.await();
        } catch (LinkageError | UncheckedIOException e) {
            window.failure = e;
        }
        Throwable failure = window.failure;
        if (!window.opened) {
            String why = failure == null
                    ? ""
                    : " (" + String.valueOf(failure.getMessage()).strip() + ")";
            if (options.game() != null) {
                throw new IllegalStateException("no window can be opened on this display" + why);
            }
            console.say("vicinity: no window can be opened on this display" + why + ", so this run is headless");
        } else if (failure instanceof OutOfMemoryError error) {
            throw error;
        } else if (failure != null) {
            throw new IllegalStateException(
                    Objects.requireNonNullElse(failure.getMessage(), failure.toString()), failure);
        }
        return window.opened;
    }

    @Override
    public void initialize() {
        super.initialize();
        opened = true;
        listener = new Listener();
        audioRenderer = Speakers.open(listener);
        renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        renderManager.setSinglePassLightBatchSize(LIGHTS_PER_PASS);
        display = new LevelDisplay(this, session, options);
    }

    @Override
    public void update() {
        super.update();
        if (ending || display == null) {
            return;
        }
        float seconds = Math.min(timer.getTimePerFrame(), LONGEST_FRAME_SECONDS);
        display.runFrame(seconds);
        listener.setLocation(cam.getLocation());
        listener.setRotation(cam.getRotation());
        stateManager.update(seconds);
        stateManager.render(renderManager);
        renderManager.render(seconds, context.isRenderable());
        stateManager.postRender();
        frame++;
        Playthrough play = session.play();
        Long frames = options.frames();
        Path screenshot = options.screenshot();
        boolean settled = play.world.streaming().stats().pending()
                                + Ground.of(play.world).terrain().stats().pending()
                        == 0
                || frame >= MOST_FRAMES_BEFORE_A_SCREENSHOT;
        if (display.mayClose() || (frames == null ? screenshot != null && settled : frame >= frames)) {
            ending = true;
            if (screenshot != null) {
                Screenshot.write(renderer, cam.getWidth(), cam.getHeight(), screenshot);
            }
            stop();
        }
    }

    /** Closing the window ends the run after one more frame, so that a screenshot that was asked for is taken. */
    @Override
    public void requestClose(boolean escape) {
        if (display != null) {
            // GLFW would repeat the request in every frame, and the designer may cancel it.
            GLFW.glfwSetWindowShouldClose(((LwjglWindow) context).getWindowHandle(), false);
            display.askToClose();
        }
    }

    /** jME would show a dialog, and then exit as if all were well. */
    @Override
    public void handleError(String message, @Nullable Throwable cause) {
        if (failure == null) {
            failure = cause == null ? new IllegalStateException(message) : cause;
        }
        ending = true;
        stop();
        closed.countDown();
    }

    @Override
    public void destroy() {
        try {
            super.destroy();
        } finally {
            closed.countDown();
        }
    }

    /** For the ends that cannot ask, such as Ctrl-C and a crash. */
    private void sayUnsaved(Console console) {
        Tuning unsaved = display == null ? Tuning.EMPTY : display.unsaved();
        if (!unsaved.isEmpty()) {
            console.say("info: these changes in the panel were not saved:\n"
                    + TuningJson.text(unsaved).strip());
        }
    }

    private static AppSettings windowSettings(String title) {
        AppSettings settings = new AppSettings(true);
        settings.setTitle(title);
        settings.setResolution(WIDTH, HEIGHT);
        settings.setResizable(true);
        settings.setGammaCorrection(true);
        settings.setAudioRenderer(null);
        return settings;
    }

    private static boolean isUnset(String variable) {
        return Objects.requireNonNullElse(System.getenv(variable), "").isEmpty();
    }
}
