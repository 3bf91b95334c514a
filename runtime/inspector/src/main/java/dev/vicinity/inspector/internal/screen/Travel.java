package dev.vicinity.inspector.internal.screen;

import com.jme3.renderer.Camera;
import dev.vicinity.info.Config;
import dev.vicinity.inspector.internal.map.FlatWorld;
import dev.vicinity.inspector.internal.map.Viewpoint;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.model.Workspace;
import java.util.Objects;
import java.util.function.Consumer;
import org.joml.Vector2dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** Takes the view to a place on the map, and says so if the game puts it back. */
public final class Travel {
    private static final double SECONDS_TO_ARRIVE = 1;
    private static final double SHORTEST_CHECKED = 30;

    private record Trip(Vector2dc to, double metres) {}

    private final Workspace workspace;
    private @Nullable Consumer<Vector3dc> mover;
    private @Nullable Trip trip;
    private double secondsLeft;

    Travel(Workspace workspace) {
        this.workspace = workspace;
    }

    /** With none, the camera itself is moved. */
    public void setMover(Consumer<Vector3dc> ofTheGame) {
        mover = ofTheGame;
    }

    /** A replay takes a source off its camera, so the camera follows the source instead. */
    public void followReplay(Camera camera) {
        if (mover == null && workspace.routes.isReplaying()) {
            workspace.streaming().sources().stream()
                    .filter(source ->
                            source.entity() == null && source.name().equals(Objects.toString(camera.getName(), "")))
                    .findFirst()
                    .ifPresent(source -> camera.setLocation(workspace.origin().toScene(source.position())));
        }
    }

    void go(Vector2dc to, Camera camera) {
        if (workspace.routes.isReplaying()) {
            workspace.tell("Not moved", "Stop the replay first.");
            return;
        }
        Viewpoint from = Viewpoint.of(camera, workspace.origin());
        FlatWorld flat = new FlatWorld(workspace.streaming(), from);
        Vector3d place = new Vector3d(to.x(), orZero(flat.groundAt(to.x(), to.y())), to.y());
        workspace.attempt("Not moved", () -> {
            if (mover != null) {
                mover.accept(place);
            } else {
                double above = Math.max(0, from.y() - orZero(flat.groundAt(from.x(), from.z())));
                camera.setLocation(workspace.origin().toScene(place.add(0, above, 0)));
            }
            trip = new Trip(to, metresBetween(from, to));
            secondsLeft = SECONDS_TO_ARRIVE;
            workspace.tell("Went there", "To x " + metres(to.x()) + ", z " + metres(to.y()));
        });
    }

    void check(double seconds, Viewpoint now) {
        secondsLeft -= seconds;
        if (trip != null && secondsLeft <= 0) {
            if (trip.metres > SHORTEST_CHECKED && metresBetween(now, trip.to) > 0.75 * trip.metres) {
                workspace.tell(
                        "The level has put the camera back",
                        "It places the camera itself. Hold keeps cells loaded from afar.");
            }
            trip = null;
        }
    }

    private double metresBetween(Viewpoint from, Vector2dc to) {
        Config.Wrap wrap =
                Objects.requireNonNullElse(workspace.streaming().config().wrap(), new Config.Wrap(0, 0));
        return Math.hypot(shortest(to.x() - from.x(), wrap.x()), shortest(to.y() - from.z(), wrap.z()));
    }

    private static double shortest(double gap, double period) {
        return period == 0 ? gap : Math.IEEEremainder(gap, period);
    }

    private static double orZero(double height) {
        return Double.isNaN(height) ? 0 : height;
    }

    private static String metres(double coordinate) {
        return Unit.METRES.show(Math.rint(coordinate) + 0.0);
    }
}
