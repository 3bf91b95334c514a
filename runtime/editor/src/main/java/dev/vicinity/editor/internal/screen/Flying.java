package dev.vicinity.editor.internal.screen;

import com.jme3.input.KeyInput;
import dev.vicinity.editor.internal.session.Viewer;
import dev.vicinity.editor.internal.tool.Pointer;
import dev.vicinity.editor.internal.tool.Toolbox;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleBiFunction;
import org.joml.Vector3d;

/** Moves the camera by the mouse and the keys. */
final class Flying {
    enum Mode {
        NONE,
        LOOKING,
        PANNING,
        ORBITING
    }

    private static final double DEGREES_PER_POINT = 0.2;
    private static final double SHARE_OF_A_NOTCH = 0.15;
    private static final double LEAST_SPEED = 12;
    private static final double BOOST = 5;

    /** Metres to what is taken to be under the pointer in the sky. */
    private static final double SKY = 100;

    private final Toolbox tools;
    private final Viewer viewer;
    private Mode mode = Mode.NONE;
    private Pointer last = new Pointer(0, 0, false, false);
    private Vector3d pivot = new Vector3d();
    private double travelled;

    Flying(Toolbox tools) {
        this.tools = tools;
        viewer = tools.editor.viewer;
    }

    Mode mode() {
        return mode;
    }

    void begin(Mode next, Pointer at) {
        mode = next;
        last = at;
        travelled = 0;
        pivot = under(at);
    }

    /** Returns whether it was only a click. */
    boolean end() {
        mode = Mode.NONE;
        return travelled <= Toolbox.LONGEST_CLICK;
    }

    void drag(Pointer at) {
        double across = at.x() - last.x();
        double down = at.y() - last.y();
        travelled += at.distance(last);
        last = at;
        if (mode == Mode.LOOKING) {
            viewer.turn(-across * DEGREES_PER_POINT, down * DEGREES_PER_POINT);
        } else if (mode == Mode.ORBITING) {
            viewer.orbit(pivot, -across * DEGREES_PER_POINT, down * DEGREES_PER_POINT);
        } else {
            viewer.moveBy(viewer.rotation()
                    .transform(new Vector3d(across, down, 0))
                    .mul(tools.lens().metresPerPoint(pivot)));
        }
    }

    void zoom(Pointer at, double notches) {
        double distance = Math.max(2, under(at).distance(viewer.position()));
        viewer.moveBy(tools.lens().ray(at).mul(distance * (1 - Math.pow(1 - SHARE_OF_A_NOTCH, notches))));
    }

    /** The higher it is, the faster it flies. */
    void fly(IntPredicate isHeld, boolean isFast, double seconds) {
        ToDoubleBiFunction<Integer, Integer> axis =
                (more, less) -> (isHeld.test(more) ? 1 : 0) - (isHeld.test(less) ? 1 : 0);
        Vector3d way = new Vector3d(
                        axis.applyAsDouble(KeyInput.KEY_LEFT, KeyInput.KEY_RIGHT),
                        0,
                        axis.applyAsDouble(KeyInput.KEY_UP, KeyInput.KEY_DOWN))
                .rotateY(Math.toRadians(viewer.yaw()));
        if (mode == Mode.LOOKING) {
            way.add(viewer.rotation()
                            .transform(new Vector3d(
                                    axis.applyAsDouble(KeyInput.KEY_A, KeyInput.KEY_D),
                                    0,
                                    axis.applyAsDouble(KeyInput.KEY_W, KeyInput.KEY_S))))
                    .add(0, axis.applyAsDouble(KeyInput.KEY_E, KeyInput.KEY_Q), 0);
        }
        if (way.lengthSquared() > 0) {
            Vector3d eye = viewer.position();
            double speed = LEAST_SPEED + Math.min(Math.abs(eye.y - tools.editor.map.floorAt(eye.x, eye.z)), 2000);
            viewer.moveBy(way.normalize(speed * (isFast ? BOOST : 1) * seconds));
            travelled = Double.POSITIVE_INFINITY;
        }
    }

    private Vector3d under(Pointer at) {
        return Objects.requireNonNullElseGet(
                tools.picker.surface(at), () -> tools.lens().ray(at).mul(SKY).add(viewer.position()));
    }
}
