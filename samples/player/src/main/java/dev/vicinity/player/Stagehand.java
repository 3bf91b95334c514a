package dev.vicinity.player;

import com.jme3.app.Application;
import com.jme3.input.KeyInput;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.Entity;
import dev.vicinity.builtin.Daylight;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** What the window adds to a level: daylight, a camera that follows the player, flying, and the text in the corner. */
final class Stagehand {
    private static final float EYE_HEIGHT = 1.7f;
    private static final float FIELD_OF_VIEW = 55;
    private static final float NEAR_PLANE = 0.5f;
    private static final float FAR_PLANE = 50_000;

    private final Playthrough play;
    private final Camera camera;
    private final Daylight daylight;
    private final Pilot pilot;
    private final Caption caption;
    private boolean askedToClose;

    Stagehand(Application window, Playthrough play) {
        this.play = play;
        camera = window.getCamera();
        daylight = new Daylight(play.assets);
        daylight.attachTo(play.world.sceneRoot());
        window.getViewPort().attachScene(play.world.sceneRoot());
        caption = new Caption(play.assets, window.getGuiViewPort());
        pilot = new Pilot(play.player, (code, down) -> {
            askedToClose |= code == KeyInput.KEY_ESCAPE;
            play.level.keyChanged(code, down);
        });
        window.getInputManager().addRawInputListener(pilot);
    }

    void askToClose() {
        askedToClose = true;
    }

    boolean wasAskedToClose() {
        return askedToClose;
    }

    void runFrame(float seconds) {
        pilot.fly(seconds);
        play.world.update(seconds);
        if (!play.world.aim(camera)) {
            followPlayer();
        }
        daylight.setFog((float) play.fog);
        caption.show(play.text);
    }

    private void followPlayer() {
        camera.setFrustumPerspective(
                FIELD_OF_VIEW, camera.getWidth() / (float) Math.max(camera.getHeight(), 1), NEAR_PLANE, FAR_PLANE);
        if (play.player.exists()) {
            Vector3d at = play.player.worldPosition();
            Quaterniond turn = play.player.rotation();
            for (Entity above = play.player.parent(); above != null; above = above.parent()) {
                turn.premul(above.rotation());
            }
            camera.setFrame(
                    new Vector3f((float) at.x, (float) at.y + EYE_HEIGHT, (float) at.z),
                    new Quaternion((float) turn.x, (float) turn.y, (float) turn.z, (float) turn.w));
        }
    }
}
