package dev.vicinity.player.window;

import com.jme3.input.KeyInput;
import com.jme3.input.RawInputListenerAdapter;
import com.jme3.input.event.KeyInputEvent;
import com.jme3.input.event.MouseButtonEvent;
import com.jme3.input.event.MouseMotionEvent;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import dev.vicinity.Component;
import dev.vicinity.Entity;
import dev.vicinity.ground.Physics;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.joml.Vector3d;

/** Flies the player by the keys, or walks it if it is a character, and turns it by dragging the mouse. An entity faces along its +Z. */
final class Pilot extends RawInputListenerAdapter {
    private static final double METRES_PER_SECOND = 20;
    private static final double BOOST = 8;
    private static final double DEGREES_PER_PIXEL = 0.2;
    private static final double STEEPEST_DEGREES = 89;

    private final BiConsumer<Integer, Boolean> keyChanged;
    private final Set<Integer> down = new HashSet<>();
    private boolean jumps;
    private boolean dragging;
    private double draggedX;
    private double draggedY;

    /** Where the keys last told a character to walk. */
    private final Vector3d stride = new Vector3d();

    Pilot(BiConsumer<Integer, Boolean> keyChanged) {
        this.keyChanged = keyChanged;
    }

    @Override
    public void onKeyEvent(KeyInputEvent event) {
        int code = event.getKeyCode();
        // Typed characters come as events of their own, with no key code.
        if (code != KeyInput.KEY_UNKNOWN
                && !event.isRepeating()
                && (event.isPressed() ? down.add(code) : down.remove(code))) {
            jumps |= code == KeyInput.KEY_SPACE && event.isPressed();
            keyChanged.accept(code, event.isPressed());
        }
    }

    @Override
    public void onMouseButtonEvent(MouseButtonEvent event) {
        dragging = event.isPressed();
    }

    @Override
    public void onMouseMotionEvent(MouseMotionEvent event) {
        if (dragging) {
            draggedX += event.getDX();
            draggedY += event.getDY();
        }
    }

    /** While it is not {@code on}, all that it does is stop a character that it had set walking. */
    void steer(Entity player, Physics physics, Camera view, double seconds, boolean on) {
        if (player.exists()) {
            if (on) {
                turn(player);
            }
            Component character = player.component("Character");
            if (character != null && physics.isCharacter(character)) {
                walk(character, physics, view, on);
            } else {
                stride.zero();
                if (on) {
                    fly(player, seconds);
                }
            }
        }
        jumps = false;
        draggedX = 0;
        draggedY = 0;
    }

    private void turn(Entity player) {
        if (draggedX != 0 || draggedY != 0) {
            Vector3d forward = player.rotation().transform(new Vector3d(0, 0, 1));
            double yaw = Math.toDegrees(Math.atan2(forward.x, forward.z)) - draggedX * DEGREES_PER_PIXEL;
            double pitch = Math.toDegrees(Math.atan2(-forward.y, Math.hypot(forward.x, forward.z)))
                    - draggedY * DEGREES_PER_PIXEL;
            player.setRotation(
                    Transform.eulerDegrees(Math.max(-STEEPEST_DEGREES, Math.min(pitch, STEEPEST_DEGREES)), yaw, 0));
        }
    }

    /** It speaks only when the keys ask for something new, so that a script can move the character too. */
    private void walk(Component character, Physics physics, Camera view, boolean on) {
        // A view that looks straight down has no heading ahead of it, but still has a left.
        Vector3f left = view.getLeft();
        Vector3d way = on ? wayOfTheKeys().rotateY(Math.atan2(-left.z, left.x)) : new Vector3d();
        if (way.distanceSquared(stride) > 0) {
            stride.set(way);
            physics.move(character, way);
        }
        if (jumps && on) {
            physics.jump(character);
        }
    }

    private void fly(Entity player, double seconds) {
        double up = held(KeyInput.KEY_SPACE, KeyInput.KEY_PGUP) - held(KeyInput.KEY_C, KeyInput.KEY_PGDN);
        Vector3d way = player.rotation().transform(wayOfTheKeys()).add(0, up, 0);
        if (way.lengthSquared() > 0) {
            double speed = METRES_PER_SECOND * (held(KeyInput.KEY_LSHIFT, KeyInput.KEY_RSHIFT) > 0 ? BOOST : 1);
            Vector3d edge = new Vector3d(Limits.COORDINATE);
            player.setPosition(way.normalize(speed * seconds)
                    .add(player.position())
                    .min(edge)
                    .max(edge.negate()));
        }
    }

    private Vector3d wayOfTheKeys() {
        return new Vector3d(
                held(KeyInput.KEY_A, KeyInput.KEY_LEFT) - held(KeyInput.KEY_D, KeyInput.KEY_RIGHT),
                0,
                held(KeyInput.KEY_W, KeyInput.KEY_UP) - held(KeyInput.KEY_S, KeyInput.KEY_DOWN));
    }

    private int held(int key, int other) {
        return down.contains(key) || down.contains(other) ? 1 : 0;
    }
}
