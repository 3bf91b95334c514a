package dev.vicinity.editor.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.vicinity.Entity;
import dev.vicinity.ExportFolder;
import dev.vicinity.Streaming;
import dev.vicinity.ground.Ground;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The editor's camera, which is the source that the map streams around. It faces along its +Z. */
public final class Viewer {
    public static final double FOV = 55;

    private static final String FILE = "camera.txt";
    private static final double STEEPEST = 89;
    private static final double LEAST_RADIUS = 200;
    private static final double FURTHEST = 20_000;
    private static final double LEAST_HEIGHT = 0.3;
    private static final double SECONDS_OF_A_FLIGHT = 0.3;
    private static final double LONGEST_FLIGHT = 500;

    private final OpenMap map;
    private final Entity entity;
    private final Vector3d position = new Vector3d();
    private double yaw;
    private double pitch = 22;
    private double radius;
    private @Nullable Vector3d goal;
    private double secondsLeft;

    Viewer(OpenMap map, Transform start) {
        this.map = map;
        Vector3d ahead = start.rotation().transform(new Vector3d(0, 0, 1));
        yaw = Math.toDegrees(Math.atan2(ahead.x, ahead.z));
        position.set(start.position()).fma(-70, forward());
        position.y = Math.max(position.y, map.floorAt(position.x, position.z) + 10);
        recall();
        Streaming streaming = map.world.streaming();
        radius = Math.max(
                LEAST_RADIUS,
                streaming.sources().stream()
                        .mapToDouble(SourceInfo::loadRadius)
                        .max()
                        .orElse(streaming.config().loadRadius()));
        entity = map.world
                .entities()
                .spawn(EntityRecord.named("Editor")
                        .placed(pose())
                        .withComponent("Camera", Table.of("fov", FOV, "near", 0.3, "far", FURTHEST)));
        setRadius(radius);
        map.authoring().keepView(entity);
        map.world.origin().follow(entity);
    }

    /** A copy. */
    public Vector3d position() {
        return new Vector3d(position);
    }

    public Quaterniond rotation() {
        return Transform.eulerDegrees(pitch, yaw, 0);
    }

    public Vector3d forward() {
        return rotation().transform(new Vector3d(0, 0, 1));
    }

    /** Degrees from +Z. */
    public double yaw() {
        return yaw;
    }

    public Transform pose() {
        return Transform.IDENTITY
                .withPosition(position.x, position.y, position.z)
                .withRotation(rotation());
    }

    /** How far it loads. */
    public double radius() {
        return radius;
    }

    public void setRadius(double metres) {
        entity.addComponent(
                "StreamingSource",
                Table.of("loadRadius", Limits.positive(metres, "radius"), "unloadRadius", 1.2 * metres));
        radius = metres;
    }

    public void moveTo(Vector3dc place) {
        goal = null;
        put(place);
    }

    /** A move by hand stops at the ground, unless it began under that. */
    public void moveBy(Vector3dc way) {
        Vector3d to = position().add(way);
        Double ground = heightUnder(to);
        Double before = heightUnder(position);
        if (ground != null && before != null && position.y >= before) {
            to.y = Math.max(to.y, ground + LEAST_HEIGHT);
        }
        moveTo(to);
    }

    public void turn(double left, double down) {
        yaw = Math.IEEEremainder(yaw + left, 360);
        pitch = Math.max(-STEEPEST, Math.min(pitch + down, STEEPEST));
    }

    /** Turns about a place, which stays where it is in the picture. */
    public void orbit(Vector3dc pivot, double left, double down) {
        Vector3d offset = rotation().transformInverse(position().sub(pivot));
        turn(left, down);
        moveBy(rotation().transform(offset).add(pivot).sub(position));
    }

    /** Flies to where a ball fills much of the picture. A far one is reached at once. */
    public void frame(Vector3dc middle, double ballRadius) {
        pitch = Math.max(pitch, 20);
        Vector3d near = map.document.layers().world().cells().beside(middle, position);
        Vector3d to = near.fma(-Math.max(6, 3 * ballRadius), forward());
        to.y = Math.max(to.y, requireNonNullElse(heightUnder(to), to.y - 2) + 2);
        if (to.distance(position) > LONGEST_FLIGHT) {
            moveTo(to);
        } else {
            goal = to;
            secondsLeft = SECONDS_OF_A_FLIGHT;
        }
    }

    void follow(double seconds) {
        Vector3d to = goal;
        if (to != null) {
            double share = seconds == 0 || seconds >= secondsLeft ? 1 : seconds / secondsLeft;
            secondsLeft -= seconds;
            goal = share == 1 ? null : to;
            put(position().lerp(map.document.layers().world().cells().beside(to, position), share));
        }
        entity.setRotation(rotation());
    }

    void remember() throws IOException {
        String numbers = DoubleStream.of(position.x, position.y, position.z, yaw, pitch)
                .mapToObj(Double::toString)
                .collect(Collectors.joining(" "));
        ExportFolder.replace(map.own.resolve(FILE), numbers.getBytes(UTF_8));
    }

    private void recall() {
        try {
            double[] numbers = Arrays.stream(
                            Files.readString(map.own.resolve(FILE)).split(" ", -1))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            if (numbers.length == 5 && Arrays.stream(numbers).allMatch(each -> Math.abs(each) <= Limits.COORDINATE)) {
                position.set(numbers[0], numbers[1], numbers[2]);
                yaw = numbers[3];
                pitch = numbers[4];
            }
        } catch (IOException | NumberFormatException none) {
            // It starts where the level does.
        }
    }

    private void put(Vector3dc place) {
        Vector3d edge = new Vector3d(Limits.COORDINATE / 2);
        Vector3d within = new Vector3d(place).min(edge).max(edge.negate());
        position.set(map.document
                .layers()
                .world()
                .cells()
                .wrapped(Transform.IDENTITY.withPosition(within.x, within.y, within.z))
                .position());
        entity.setPosition(position);
    }

    private @Nullable Double heightUnder(Vector3dc place) {
        return Math.max(Math.abs(place.x()), Math.abs(place.z())) > Limits.COORDINATE
                ? null
                : Ground.of(map.world).terrain().heightAt(place.x(), place.z());
    }
}
