package dev.vicinity.navigation.internal.tile;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.codec.DamagedDataException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tile's polygons as a block of a world file. The terrain's heights are left out, since whoever reads the block has them. */
public final class TileCodec {
    /** Heights are whole numbers of these, in metres. */
    public static final double HEIGHT_UNIT = 1.0 / 1024;

    private static final int MOST_CORNERS = 12;

    private TileCodec() {}

    public static byte[] encode(long fingerprint, List<Outline> polygons, @Nullable HeightGrid terrain) {
        List<HeightGrid> floors = polygons.stream()
                .map(Outline::floor)
                .filter(floor -> floor != terrain)
                .distinct()
                .toList();
        ByteWriter out = new ByteWriter();
        out.signed(fingerprint);
        out.unsigned(floors.size());
        floors.forEach(floor -> write(floor, out));
        out.unsigned(polygons.size());
        for (Outline polygon : polygons) {
            out.unsigned(floors.indexOf(polygon.floor()) + 1L);
            out.unsigned(polygon.edges());
            for (int i = 0; i < polygon.edges(); i++) {
                out.unsigned(polygon.x(i));
                out.unsigned(polygon.z(i));
                out.signed(polygon.across()[i]);
            }
        }
        return out.toArray();
    }

    /** Null if the block is empty or damaged, or was made from something else. */
    public static @Nullable List<Outline> decode(
            byte[] block, long fingerprint, int cells, @Nullable HeightGrid terrain) {
        try {
            ByteReader in = new ByteReader(block, 0, block.length);
            return block.length == 0 || in.signed() != fingerprint ? null : read(in, block.length, cells, terrain);
        } catch (DamagedDataException madeAfresh) {
            return null;
        }
    }

    private static void write(HeightGrid floor, ByteWriter out) {
        out.signed(Math.round(floor.base / HEIGHT_UNIT));
        out.unsigned(floor.samples.length);
        if (!floor.isLevel()) {
            out.signed((long) Math.floor(floor.firstX));
            out.signed((long) Math.floor(floor.firstZ));
            out.unsigned((long) floor.spacing);
            out.unsigned(floor.columns);
            long before = 0;
            for (float sample : floor.samples) {
                long units = Math.round(sample / HEIGHT_UNIT);
                out.signed(units - before);
                before = units;
            }
        }
    }

    private static List<Outline> read(ByteReader in, int bytes, int cells, @Nullable HeightGrid terrain) {
        List<@Nullable HeightGrid> floors = new ArrayList<>();
        floors.add(terrain);
        for (int left = within(in.unsigned(), 0, bytes); left > 0; left--) {
            floors.add(readFloor(in, bytes, cells));
        }
        int count = within(in.unsigned(), 0, bytes);
        List<Outline> polygons = new ArrayList<>(count);
        while (polygons.size() < count) {
            HeightGrid floor = floors.get(within(in.unsigned(), terrain == null ? 1 : 0, floors.size() - 1));
            int[] across = new int[within(in.unsigned(), 3, MOST_CORNERS)];
            int[] corners = new int[2 * across.length];
            for (int i = 0; i < across.length; i++) {
                corners[2 * i] = within(in.unsigned(), 0, cells);
                corners[2 * i + 1] = within(in.unsigned(), 0, cells);
                across[i] = within(in.signed(), Outline.border(Outline.SIDES - 1), count - 1);
            }
            polygons.add(new Outline(corners, across, requireNonNull(floor)));
        }
        if (in.hasMore() || !polygons.stream().allMatch(Outline::isConvex)) {
            throw new DamagedDataException("a tile has bytes to spare, or a polygon that is not convex");
        }
        return polygons;
    }

    private static HeightGrid readFloor(ByteReader in, int bytes, int cells) {
        double base = (double) in.signed() * HEIGHT_UNIT;
        float[] samples = new float[within(in.unsigned(), 0, bytes)];
        if (samples.length == 0) {
            return HeightGrid.level(base);
        }
        // Samples lie in the middles of cells.
        double firstX = within(in.signed(), -cells, cells) + 0.5;
        double firstZ = within(in.signed(), -cells, cells) + 0.5;
        int spacing = within(in.unsigned(), 1, Short.MAX_VALUE);
        int columns = within(in.unsigned(), 2, samples.length / 2);
        long units = 0;
        for (int i = 0; i < samples.length; i++) {
            units += in.signed();
            samples[i] = (float) ((double) units * HEIGHT_UNIT);
        }
        return new HeightGrid(base, firstX, firstZ, spacing, columns, samples);
    }

    private static int within(long number, int least, int most) {
        if (number < least || number > most) {
            throw new DamagedDataException("a number in a tile is out of range");
        }
        return (int) number;
    }
}
