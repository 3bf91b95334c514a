package dev.vicinity.player.window;

import com.jme3.app.LegacyApplication;
import com.jme3.asset.AssetManager;
import com.jme3.material.TechniqueDef;
import com.jme3.system.AppSettings;
import com.jme3.system.JmeSystem;
import com.jme3.system.Platform;
import com.jme3.system.lwjgl.LwjglWindow;
import dev.vicinity.internal.file.Natives;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.lwjgl.glfw.GLFW;

/** A window with nothing in it yet: how one is opened, asked to close, and ended by an error. */
abstract class BareWindow extends LegacyApplication {
    private static final int WIDTH = 1280;
    private static final int HEIGHT = 720;
    private static final int LIGHTS_PER_PASS = 6;

    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Throwable failure;
    private volatile boolean opened;
    private boolean ending;

    BareWindow(AssetManager assets) {
        assetManager = assets;
    }

    public static boolean hasDisplay() {
        return JmeSystem.getPlatform().getOs() != Platform.Os.Linux
                || !isUnset("DISPLAY")
                || !isUnset("WAYLAND_DISPLAY");
    }

    /** Takes the length of the frame before. */
    abstract void runFrame(float seconds);

    /** The user wants to close it, and may still be asked something. */
    abstract void askToClose();

    /** Shows it until it is closed. Returns why it could not be opened, or null. */
    final @Nullable String showUntilClosed(String title) throws InterruptedException {
        setSettings(settings(title));
        setPauseOnLostFocus(false);
        try {
            if (JmeSystem.getPlatform().getOs() == Platform.Os.Linux && isUnset("WAYLAND_DISPLAY")) {
                // Otherwise GLFW tries Wayland first, which writes an error of its own.
                GLFW.glfwInitHint(GLFW.GLFW_PLATFORM, GLFW.GLFW_PLATFORM_X11);
            }
            Natives.loadInTurn("LWJGL", Natives.folder(), () -> JmeSystem.initialize(settings));
            start();
            closed.await();
        } catch (LinkageError | UncheckedIOException e) {
            failure = e;
        }
        Throwable cause = failure;
        if (!opened) {
            return "no window can be opened on this display"
                    + (cause == null
                            ? ""
                            : " (" + String.valueOf(cause.getMessage()).strip() + ")");
        }
        if (cause instanceof OutOfMemoryError error) {
            throw error;
        }
        if (cause != null) {
            throw new IllegalStateException(Objects.requireNonNullElse(cause.getMessage(), cause.toString()), cause);
        }
        return null;
    }

    /** No further frame runs. */
    final void end() {
        ending = true;
        stop();
    }

    final void draw(float seconds) {
        stateManager.update(seconds);
        stateManager.render(renderManager);
        renderManager.render(seconds, context.isRenderable());
        stateManager.postRender();
    }

    @Override
    public void initialize() {
        super.initialize();
        opened = true;
        renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        renderManager.setSinglePassLightBatchSize(LIGHTS_PER_PASS);
    }

    @Override
    public final void update() {
        super.update();
        if (!ending) {
            runFrame(timer.getTimePerFrame());
        }
    }

    @Override
    public final void requestClose(boolean escape) {
        // GLFW would repeat the request in every frame, and the user may cancel it.
        GLFW.glfwSetWindowShouldClose(((LwjglWindow) context).getWindowHandle(), false);
        askToClose();
    }

    /** jME would show a dialog, and then exit as if all were well. */
    @Override
    public final void handleError(String message, @Nullable Throwable cause) {
        if (failure == null) {
            failure = cause == null ? new IllegalStateException(message) : cause;
        }
        end();
        closed.countDown();
    }

    @Override
    public final void destroy() {
        try {
            super.destroy();
        } finally {
            closed.countDown();
        }
    }

    private static AppSettings settings(String title) {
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
