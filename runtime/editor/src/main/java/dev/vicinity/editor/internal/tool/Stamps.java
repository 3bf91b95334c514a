package dev.vicinity.editor.internal.tool;

import static java.util.Objects.requireNonNull;

import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.record.Stamp;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The geometry of stamps, as far as handles need it. */
public final class Stamps {
    private static final int PIECES_OF_A_DISC = 48;
    private static final int PIECES_OF_A_SIDE = 10;

    private Stamps() {}

    /** Null for a road. */
    public static Stamp.@Nullable Outline outlineOf(Stamp stamp) {
        return stamp instanceof Stamp.Flatten level
                ? level.outline()
                : stamp instanceof Stamp.Hole hole ? hole.outline() : null;
    }

    public static Stamp withOutline(Stamp stamp, Stamp.Outline outline) {
        return stamp instanceof Stamp.Flatten level
                ? new Stamp.Flatten(outline, level.height(), level.falloff(), level.color())
                : new Stamp.Hole(outline);
    }

    public static Stamp.Road withPoints(Stamp.Road road, List<Stamp.Point> points) {
        return new Stamp.Road(points, road.width(), road.falloff(), road.color());
    }

    static Stamp moved(Stamp stamp, double x, double z) {
        if (stamp instanceof Stamp.Road road) {
            return withPoints(
                    road,
                    road.points().stream()
                            .map(point -> new Stamp.Point(tidy(point.x() + x), point.y(), tidy(point.z() + z)))
                            .toList());
        }
        Stamp.Outline outline = requireNonNull(outlineOf(stamp));
        return withOutline(stamp, outline.at(tidy(outline.x() + x), tidy(outline.z() + z)));
    }

    /** To a centimetre. */
    static double tidy(double metres) {
        return Math.rint(100 * metres) / 100 + 0.0;
    }

    /** Without its falloff. */
    static boolean covers(Stamp stamp, Vector3dc place) {
        if (stamp instanceof Stamp.Road road) {
            Pointer flat = new Pointer(place.x(), place.z(), false, false);
            List<Vector2d> line = road.centreLine().stream()
                    .map(point -> new Vector2d(point.x(), point.z()))
                    .toList();
            return IntStream.range(1, line.size())
                    .anyMatch(i -> flat.distance(line.get(i - 1), line.get(i)) <= road.width() / 2);
        }
        Stamp.Outline outline = requireNonNull(outlineOf(stamp));
        Vector3d own = inOutline(outline, place);
        return outline.isDisc()
                ? own.length() <= outline.radius()
                : Math.abs(own.x) <= outline.sizeX() / 2 && Math.abs(own.z) <= outline.sizeZ() / 2;
    }

    /** A place along an outline's own axes, from its middle. */
    static Vector3d inOutline(Stamp.Outline outline, Vector3dc place) {
        return new Vector3d(place.x() - outline.x(), 0, place.z() - outline.z())
                .rotateY(-Math.toRadians(outline.rotation()));
    }

    static Vector3d inWorld(Stamp.Outline outline, double x, double z) {
        return new Vector3d(x, 0, z).rotateY(Math.toRadians(outline.rotation())).add(outline.x(), 0, outline.z());
    }

    /** The lines around a stamp, so far out from its edge. Their heights are 0. */
    static List<List<Vector3d>> edges(Stamp stamp, double margin) {
        if (stamp instanceof Stamp.Road road) {
            return List.of(
                    beside(road.centreLine(), road.width() / 2 + margin),
                    beside(road.centreLine(), -road.width() / 2 - margin));
        }
        Stamp.Outline outline = requireNonNull(outlineOf(stamp));
        int pieces = outline.isDisc() ? PIECES_OF_A_DISC : 4 * PIECES_OF_A_SIDE;
        List<Vector3d> loop = new ArrayList<>();
        for (int i = 0; i <= pieces; i++) {
            Vector3d unit = new Vector3d(1, 0, 0).rotateY(2 * Math.PI * i / pieces);
            double toSquare = 1 / Math.max(Math.abs(unit.x), Math.abs(unit.z));
            loop.add(
                    outline.isDisc()
                            ? inWorld(
                                    outline, unit.x * (outline.radius() + margin), unit.z * (outline.radius() + margin))
                            : inWorld(
                                    outline,
                                    unit.x * toSquare * (outline.sizeX() / 2 + margin),
                                    unit.z * toSquare * (outline.sizeZ() / 2 + margin)));
        }
        return List.of(loop);
    }

    /** Its edge over the ground, and faintly that of a levelled place's falloff. */
    static void draw(Toolbox tools, Sketch sketch, Stamp stamp, Color colour) {
        double falloff = stamp instanceof Stamp.Flatten level ? level.falloff() : 0;
        drawEdges(tools, sketch, edges(stamp, 0), 2, colour);
        if (falloff > 0) {
            drawEdges(tools, sketch, edges(stamp, falloff), 1, Palette.faded(colour, 0.6));
        }
    }

    private static void drawEdges(
            Toolbox tools, Sketch sketch, List<List<Vector3d>> edges, double thickness, Color colour) {
        Lens lens = tools.lens();
        edges.forEach(edge -> lens.path(
                sketch, edge.stream().map(at -> tools.onGround(at.x, at.z)).toList(), thickness, colour));
    }

    private static List<Vector3d> beside(List<Stamp.Point> line, double metres) {
        List<Vector3d> edge = new ArrayList<>();
        for (int i = 0; i < line.size(); i++) {
            Stamp.Point before = line.get(Math.max(0, i - 1));
            Stamp.Point after = line.get(Math.min(line.size() - 1, i + 1));
            Vector3d aside = new Vector3d(after.z() - before.z(), 0, before.x() - after.x());
            if (aside.lengthSquared() > 0) {
                edge.add(aside.normalize(metres)
                        .add(line.get(i).x(), 0, line.get(i).z()));
            }
        }
        return edge;
    }
}
