package dev.vicinity.inspector.internal.overlay;

import static java.util.Objects.requireNonNull;

import com.jme3.math.ColorRGBA;
import com.jme3.scene.Mesh;
import dev.vicinity.inspector.internal.map.FlatWorld;
import dev.vicinity.inspector.internal.map.Ring;
import dev.vicinity.inspector.internal.map.Viewpoint;
import java.awt.Color;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The rings of the sources nearest to the camera. Each is a low fence, since a line on the ground cannot be seen from afar. */
final class SourceRings {
    private static final int MOST_SOURCES = 8;
    private static final double METRES_BETWEEN_POINTS = 3;
    private static final int FEWEST_PIECES = 48;
    private static final int MOST_PIECES = 256;
    private static final double HEIGHT_BY_RADIUS = 0.03;

    /** The source is counted among the enabled ones, so that its ring stays the same one as it moves. */
    private record Key(int source, Ring.Kind kind) {}

    private record Circle(double x, double z, Ring ring) {}

    final Sketch lines = new Sketch(Mesh.Mode.Lines);
    final Sketch fences = new Sketch(Mesh.Mode.Triangles);
    private final Strands<Key> rings = new Strands<>();
    private final Function<Color, ColorRGBA> toScene;

    SourceRings(Function<Color, ColorRGBA> toScene) {
        this.toScene = toScene;
    }

    void update(FlatWorld flat, @Nullable String layer, Viewpoint from, DoubleBinaryOperator ground) {
        Map<Key, Circle> circles = new LinkedHashMap<>();
        List<Vector3d> places = flat.sources.stream()
                .map(source -> flat.place(source, from.x(), from.z()))
                .toList();
        IntStream.range(0, places.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> places.get(i).distance(from.x(), from.y(), from.z())))
                .limit(MOST_SOURCES)
                .forEach(i -> flat.rings(flat.sources.get(i), layer).stream()
                        .filter(ring -> ring.metres() > 0 && Double.isFinite(ring.metres()))
                        .forEach(ring -> circles.put(
                                new Key(i, ring.kind()), new Circle(places.get(i).x, places.get(i).z, ring))));
        rings.want(List.copyOf(circles.keySet()));
        if (rings.advance(key -> drape(requireNonNull(circles.get(key)), ground))) {
            lines.begin(from);
            fences.begin(from);
            rings.draped().forEach((key, strand) -> sketch(strand, requireNonNull(circles.get(key)).ring));
            lines.end();
            fences.end();
        }
    }

    private void sketch(Strand strand, Ring ring) {
        ColorRGBA colour = toScene.apply(ring.kind().colour());
        double height = Math.max(0.5, HEIGHT_BY_RADIUS * ring.metres());
        for (int i = 1; i < strand.x.length; i++) {
            lines.add(strand.x[i - 1], strand.y[i - 1], strand.z[i - 1], colour, 1);
            lines.add(strand.x[i], strand.y[i], strand.z[i], colour, 1);
            corner(strand, i - 1, 0, colour);
            corner(strand, i, 0, colour);
            corner(strand, i, height, colour);
            corner(strand, i - 1, 0, colour);
            corner(strand, i, height, colour);
            corner(strand, i - 1, height, colour);
        }
    }

    private void corner(Strand strand, int i, double above, ColorRGBA colour) {
        fences.add(strand.x[i], strand.y[i] + above, strand.z[i], colour, above == 0 ? 0.85 : 0.2);
    }

    private static Strand drape(Circle circle, DoubleBinaryOperator ground) {
        double radius = circle.ring.metres();
        int pieces = (int) Math.max(FEWEST_PIECES, Math.min(2 * Math.PI * radius / METRES_BETWEEN_POINTS, MOST_PIECES));
        double[] x = new double[pieces + 1];
        double[] z = new double[pieces + 1];
        Arrays.setAll(x, i -> circle.x + radius * Math.cos(2 * Math.PI * i / pieces));
        Arrays.setAll(z, i -> circle.z + radius * Math.sin(2 * Math.PI * i / pieces));
        return new Strand(x, z, ground);
    }
}
