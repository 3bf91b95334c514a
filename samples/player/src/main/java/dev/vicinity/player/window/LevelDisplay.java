package dev.vicinity.player.window;

import com.jme3.app.Application;
import com.jme3.input.KeyInput;
import com.jme3.math.Quaternion;
import com.jme3.renderer.Camera;
import com.jme3.renderer.ViewPort;
import dev.vicinity.Entity;
import dev.vicinity.builtin.Daylight;
import dev.vicinity.ground.Ground;
import dev.vicinity.inspector.TuningPanel;
import dev.vicinity.lua.View;
import dev.vicinity.option.Tuning;
import dev.vicinity.player.level.Playthrough;
import dev.vicinity.player.level.Session;
import dev.vicinity.record.InputException;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What the window adds to a level: daylight, a camera that follows the player, flying, text, and the tuning panel. */
final class LevelDisplay {
    private static final float HINT_SECONDS = 10;

    private final Session session;
    private final ViewPort viewPort;
    private final Camera camera;
    private final Pilot pilot;
    private final Caption caption;
    private final Caption problem;
    private final Caption hint;

    /** A packed game has none. */
    private final @Nullable TuningPanel panel;

    private float hintSecondsLeft;
    private Playthrough play;
    private Daylight daylight;
    private boolean hasSeenTheEnd;
    private boolean hadUnsaved;
    private boolean mayClose;

    LevelDisplay(Application window, Session session, Window.Options options) {
        this.session = session;
        viewPort = window.getViewPort();
        camera = window.getCamera();
        play = session.play();
        daylight = light(play, viewPort);
        caption = Caption.note(play.assets, window.getGuiViewPort());
        problem = Caption.error(play.assets, window.getGuiViewPort());
        hint = Caption.note(play.assets, window.getGuiViewPort());
        hintSecondsLeft = options.screenshot() == null && options.game() == null ? HINT_SECONDS : 0;
        if (options.game() == null) {
            panel = new TuningPanel(play.world)
                    .saveTo(play.tuningFile)
                    .goTo(this::movePlayer)
                    .console(line -> session.play().level.evaluate(line));
            panel.setOpen(options.panel());
            window.getStateManager().attach(panel);
        } else {
            panel = null;
        }
        pilot = new Pilot((code, down) -> {
            if (down && code == KeyInput.KEY_ESCAPE && session.play().hasDefaultControls()) {
                askToClose();
            }
            session.play().level.keyChanged(code, down);
        });
        window.getInputManager().addRawInputListener(pilot);
        window.getInputManager().addRawInputListener(new Pointer(session, camera));
    }

    void askToClose() {
        if (panel == null) {
            mayClose = true;
        } else {
            panel.askBeforeQuitting(() -> mayClose = true);
        }
    }

    boolean mayClose() {
        return mayClose;
    }

    Tuning unsaved() {
        return panel == null ? Tuning.EMPTY : panel.unsaved();
    }

    void runFrame(float seconds) {
        boolean hasUnsaved = !unsaved().isEmpty();
        if (hadUnsaved && !hasUnsaved) {
            session.noteTuningSaved();
        }
        hadUnsaved = hasUnsaved;
        if (session.takeReload()) {
            daylight.setShadows(viewPort, 0);
            viewPort.detachScene(play.world.sceneRoot());
            play = session.play();
            daylight = light(play, viewPort);
            if (panel != null) {
                panel.setWorld(play.world);
            }
            hasSeenTheEnd = false;
        }
        // A level that has ended stands still while the designer decides about unsaved changes.
        if (!hasSeenTheEnd) {
            play.setWindowSize(camera.getWidth(), camera.getHeight());
            pilot.steer(play.player, Ground.of(play.world).physics(), camera, seconds, play.hasDefaultControls());
            play.world.update(seconds);
            hasSeenTheEnd = play.hasQuit();
            if (hasSeenTheEnd) {
                askToClose();
            }
        }
        if (!play.world.aim(camera)) {
            followPlayer();
        }
        daylight.setFog((float) play.fog);
        daylight.set(play.atmosphere());
        daylight.setShadows(viewPort, (float) play.shadows());
        play.world.sceneRoot().updateGeometricState();
        showText(seconds);
    }

    private void showText(float seconds) {
        String error = session.problem();
        // The panel covers the bottom of the window.
        boolean panelIsOpen = panel != null && panel.isOpen();
        boolean errorAtTheTop = panelIsOpen && !error.isEmpty();
        hintSecondsLeft = panelIsOpen ? 0 : hintSecondsLeft - seconds;
        caption.show(errorAtTheTop ? "" : play.text, Caption.Corner.TOP);
        problem.show(error, errorAtTheTop ? Caption.Corner.TOP : Caption.Corner.BOTTOM);
        hint.show(hintSecondsLeft > 0 && error.isEmpty() ? "F1: tuning panel" : "", Caption.Corner.BOTTOM);
    }

    /** The player keeps its height over the ground, and takes along what it rides on. */
    private void movePlayer(Vector3dc onGround) {
        if (!play.player.exists()) {
            throw new InputException("the level has destroyed its player");
        }
        Vector3d from = play.player.worldPosition();
        Double ground = Ground.of(play.world).terrain().heightAt(from.x, from.z);
        from.y = Math.min(from.y, ground == null ? 0 : ground);
        Entity top = play.player;
        for (Entity above = top.parent(); above != null; above = above.parent()) {
            top = above;
        }
        top.setPosition(top.position().add(onGround).sub(from));
    }

    private static Daylight light(Playthrough play, ViewPort viewPort) {
        Daylight daylight = new Daylight(play.assets);
        daylight.attachTo(play.world.sceneRoot());
        viewPort.attachScene(play.world.sceneRoot());
        return daylight;
    }

    private void followPlayer() {
        View.Eye eye = play.eye();
        float aspect = camera.getWidth() / (float) Math.max(camera.getHeight(), 1);
        camera.setFrustumPerspective((float) eye.fov(), aspect, (float) eye.near(), (float) eye.far());
        Quaterniondc turn = eye.rotation();
        camera.setFrame(
                play.world.origin().toScene(eye.position()),
                new Quaternion((float) turn.x(), (float) turn.y(), (float) turn.z(), (float) turn.w()));
    }
}
