package dev.vicinity.internal.proxy;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix4x3d;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** The content of a merged proxy's component: a few shapes, and the places where each stands. */
public final class FarGeometry {
    public static final int MOST_TRIANGLES = 2048;

    /** Places are rounded to this share of the square's side. */
    private static final double UNIT = 1 / 8192.0;

    /** Of a place's twelve numbers, the first nine are its axes. */
    private static final int AXES = 9;

    final List<Piece> pieces = new ArrayList<>();

    private final @Nullable String material;
    private int triangles;

    private FarGeometry(@Nullable String material) {
        this.material = material;
    }

    /** The fields may have come from a damaged file. */
    public static FarGeometry of(Table fields) {
        if (!(fields.get("data") instanceof Blob data)
                || !(fields.get("unit") instanceof Double unit)
                || !(unit > 0)
                || !(fields.get("material") == null || fields.get("material") instanceof String)) {
            throw new DamagedDataException("a merged proxy lacks its fields");
        }
        FarGeometry geometry = new FarGeometry((String) fields.get("material"));
        ByteReader in = new ByteReader(data.bytes(), 0, data.length());
        while (in.hasMore()) {
            geometry.readPieces(readShape(in), unit, in);
        }
        return geometry;
    }

    /** Checks all the merged proxies among some records. */
    public static void check(List<EntityRecord> records) {
        for (EntityRecord record : records) {
            if (record.components().get(Builtin.MERGED) instanceof Table fields) {
                of(fields);
            }
            check(record.children());
        }
    }

    public @Nullable String material() {
        return material;
    }

    /** Of what is opaque, or of what is not. Measured from the record's own position. */
    public FarVertices vertices(boolean blended) {
        List<Piece> chosen = new ArrayList<>(pieces);
        chosen.removeIf(piece -> (piece.shape().opacity() < 1) != blended);
        return new FarVertices(chosen);
    }

    /** The pieces are in world space. The record stands in their midst. */
    static EntityRecord record(List<Piece> pieces, double side, @Nullable String material) {
        Box box = new Box();
        Map<Shape, List<Piece>> byShape = new LinkedHashMap<>();
        for (Piece piece : pieces) {
            box.enclose(piece.place().m30(), piece.place().m31(), piece.place().m32(), 0, 0, 0);
            byShape.computeIfAbsent(piece.shape(), unused -> new ArrayList<>()).add(piece);
        }
        Vector3d origin = box.isEmpty() ? new Vector3d() : box.centre();
        ByteWriter out = new ByteWriter();
        byShape.forEach((shape, alike) -> {
            writeShape(shape, out);
            out.unsigned(alike.size());
            alike.forEach(piece -> writePiece(piece, origin, UNIT * side, out));
        });
        Table fields = Table.of("data", new Blob(out.toArray()), "unit", UNIT * side);
        return EntityRecord.named("proxy")
                .at(origin.x, origin.y, origin.z)
                .withComponent(Builtin.MERGED, fields.with("material", material));
    }

    private static void writeShape(Shape shape, ByteWriter out) {
        out.signed(shape.kind);
        out.unsigned(shape.error);
        out.unsigned(shape.corners());
        for (int i = 0; i < 3 * shape.corners(); i++) {
            out.signed(shape.along(i / 3, i % 3));
        }
        out.unsigned(shape.facets());
        for (int facet = 0; facet < shape.facets(); facet++) {
            for (int which = 0; which < 3; which++) {
                out.unsigned(shape.corner(facet, which));
            }
            out.unsigned(shape.colour(facet));
        }
    }

    private static Shape readShape(ByteReader in) {
        int kind = (int) in.signed();
        int error = within(in.unsigned(), 1, Shape.GRID);
        short[] corners = new short[3 * within(in.unsigned(), 1, 3 * Simplifier.MOST_FACETS)];
        for (int i = 0; i < corners.length; i++) {
            corners[i] = (short) within(in.signed(), -Shape.GRID, Shape.GRID);
        }
        int[] colours = new int[within(in.unsigned(), 1, Simplifier.MOST_FACETS)];
        char[] facets = new char[3 * colours.length];
        for (int facet = 0; facet < colours.length; facet++) {
            for (int which = 0; which < 3; which++) {
                facets[3 * facet + which] = (char) within(in.unsigned(), 0, corners.length / 3 - 1);
            }
            colours[facet] = colour(in);
        }
        return new Shape(kind, error, corners, facets, colours);
    }

    private static void writePiece(Piece piece, Vector3d origin, double unit, ByteWriter out) {
        double[] numbers = new Matrix4x3d(piece.place())
                .setTranslation(piece.middle().sub(origin))
                .get(new double[AXES + 3]);
        for (int i = 0; i < numbers.length; i++) {
            out.signed(Math.round(numbers[i] * (i < AXES ? Shape.GRID : 1) / unit));
        }
        out.unsigned(piece.tint());
    }

    private void readPieces(Shape shape, double unit, ByteReader in) {
        int count = within(in.unsigned(), 1, (MOST_TRIANGLES - triangles) / shape.facets());
        triangles += count * shape.facets();
        double[] numbers = new double[AXES + 3];
        for (; count > 0; count--) {
            for (int i = 0; i < numbers.length; i++) {
                numbers[i] = in.signed() * unit / (i < AXES ? Shape.GRID : 1);
                if (!(Math.abs(numbers[i]) <= 2 * Limits.COORDINATE)) {
                    throw new DamagedDataException("a part of a merged proxy lies outside the world");
                }
            }
            pieces.add(new Piece(shape, new Matrix4x3d().set(numbers), colour(in)));
        }
    }

    private static int colour(ByteReader in) {
        return within(in.unsigned(), 0, Blend.WHITE);
    }

    private static int within(long value, int least, int most) {
        if (value < least || value > most) {
            throw new DamagedDataException(
                    "a merged proxy has " + value + " in place of a number from " + least + " to " + most);
        }
        return (int) value;
    }
}
