package dev.vicinity.internal.json;

import com.google.gson.JsonPrimitive;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.json.value.RawUnits;
import dev.vicinity.internal.route.Track;
import dev.vicinity.internal.route.Waypoint;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** A route as JSON, with a line for each waypoint. */
public final class RouteFile {
    private static final String FORMAT = "vicinity-route";
    private static final int VERSION = 1;
    private static final double LONGEST_SECONDS = 1e6;
    private static final String WAYPOINT = "[time], [time, x, y, z] or [time, x, y, z, qx, qy, qz, qw]";

    private final List<Track> tracks = new ArrayList<>();
    private boolean isRoute;
    private double version;
    private double seconds;
    private @Nullable String name;

    private RouteFile() {}

    public List<Track> tracks() {
        return tracks;
    }

    /** What the file gives as its length, or the time of its last waypoint if that is later. */
    public double seconds() {
        return seconds;
    }

    public static RouteFile read(Path file) {
        RouteFile route = new RouteFile();
        // The version comes first, since a newer one may give any other field another meaning.
        JsonInput.document(file, route::readHeading);
        if (!route.isRoute) {
            throw new InputException(file + ": format: expected \"" + FORMAT + "\", so this is not a route");
        }
        if (route.version != VERSION) {
            throw new InputException(file + ": version: "
                    + (route.version > VERSION
                            ? Values.describe(route.version) + " needs a newer Vicinity, as this one reads "
                            : "expected ")
                    + VERSION);
        }
        JsonInput.document(file, route::readBody);
        return route;
    }

    public static String text(double seconds, List<Track> tracks) {
        StringJoiner sources = new StringJoiner(",");
        for (Track track : tracks) {
            StringJoiner path = new StringJoiner(",");
            track.path().forEach(waypoint -> path.add("\n      " + text(waypoint)));
            sources.add("\n    { \"name\": " + RawUnits.escape(new JsonPrimitive(track.name()).toString())
                    + ", \"path\": [" + path + "\n    ] }");
        }
        return "{\n  \"format\": \"" + FORMAT + "\",\n  \"version\": " + VERSION + ",\n  \"seconds\": " + time(seconds)
                + ",\n  \"sources\": [" + sources + "\n  ]\n}\n";
    }

    private void readHeading(JsonInput in) throws IOException {
        in.object("an object", field -> {
            switch (field) {
                case "format" -> isRoute = in.text().equals(FORMAT);
                case "version" -> version = in.number();
                default -> in.skip();
            }
        });
    }

    private void readBody(JsonInput in) throws IOException {
        List<String> given = new ArrayList<>();
        in.fields("an object", List.of("format", "version", "seconds", "sources"), field -> {
            given.add(field);
            switch (field) {
                case "seconds" -> reach(in.number(), 0);
                case "sources" -> in.array("a list of sources", index -> readTrack(in));
                default -> in.skip();
            }
        });
        if (!given.contains("sources")) {
            throw InputException.expected("a list of sources", null).in("sources");
        }
    }

    private void readTrack(JsonInput in) throws IOException {
        List<Waypoint> path = new ArrayList<>();
        List<String> given = new ArrayList<>();
        name = null;
        in.fields("a source", List.of("name", "path"), field -> {
            given.add(field);
            if (field.equals("name")) {
                name = in.text();
            } else {
                in.array(
                        "a list of waypoints",
                        index -> path.add(readWaypoint(
                                in, index == 0 ? 0 : path.get(index - 1).time())));
            }
        });
        if (name == null) {
            throw InputException.expected("a string", null).in("name");
        }
        if (!given.contains("path")) {
            throw InputException.expected("a list of waypoints", null).in("path");
        }
        tracks.add(new Track(name, path));
    }

    private Waypoint readWaypoint(JsonInput in, double earliest) throws IOException {
        double[] n = new double[8];
        int count = in.array(WAYPOINT, index -> n[Math.min(index, n.length - 1)] = in.number());
        if (count != 1 && count != 4 && count != n.length) {
            throw new InputException("expected " + WAYPOINT + ", got " + count + " numbers");
        }
        reach(n[0], earliest);
        Limits.coordinates(n[1], n[2], n[3], "position");
        return new Waypoint(
                n[0],
                count == 1 ? null : new Vector3d(n[1], n[2], n[3]),
                count == n.length
                        ? Transform.IDENTITY
                                .withRotation(new Quaterniond(n[4], n[5], n[6], n[7]))
                                .rotation()
                        : null);
    }

    private void reach(double time, double earliest) {
        if (time < earliest || time > LONGEST_SECONDS) {
            throw InputException.expected("a time from " + Values.describe(earliest) + " to 1,000,000 s", time);
        }
        seconds = Math.max(seconds, time);
    }

    private static String text(Waypoint waypoint) {
        StringJoiner numbers = new StringJoiner(", ", "[", "]").add(time(waypoint.time()));
        Vector3dc at = waypoint.position();
        Quaterniondc turn = waypoint.rotation();
        if (at != null) {
            add(numbers, 3, at.x(), at.y(), at.z());
        }
        if (turn != null) {
            add(numbers, 4, turn.x(), turn.y(), turn.z(), turn.w());
        }
        return numbers.toString();
    }

    private static void add(StringJoiner numbers, int decimals, double... values) {
        for (double value : values) {
            numbers.add(rounded(value, decimals, RoundingMode.HALF_EVEN));
        }
    }

    /** Rounded down, so that what happened in a frame is due by the same frame of a replay. */
    private static String time(double seconds) {
        return rounded(seconds, 4, RoundingMode.FLOOR);
    }

    private static String rounded(double value, int decimals, RoundingMode mode) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, mode)
                .stripTrailingZeros()
                .toPlainString();
    }
}
