package dev.vicinity.internal.inspect;

import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.record.Values;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A world from above, x to the right and z down, coloured by the entities of all layers in each square. */
public final class DensityMap {
    /** Pixels along the map's longer side, at most. A wider world has several cells in a square. */
    private static final int SIDE = 800;

    private static final int LARGEST_SQUARE = 100;
    private static final int MARGIN = 20;
    private static final int ROW = 24;
    private static final int BAR = 400;
    private static final int LEAST_WIDTH = 560;
    private static final Color PAPER = new Color(0x14161c);
    private static final Color EMPTY = new Color(0x262a34);

    /** It grows lighter all the way, so it reads in grey too. */
    private static final List<Color> RAMP =
            Stream.of(0x3b4a9c, 0x2a8a9e, 0x4fc06c, 0xfbe84a).map(Color::new).toList();

    private final IntSummaryStatistics xs = new IntSummaryStatistics();
    private final IntSummaryStatistics zs = new IntSummaryStatistics();
    private final Lattice grid;
    private final long cellsPerSquare;
    private final long[][] counts;
    private final long most;

    public DensityMap(ContentFile file) {
        grid = file.header().grid();
        forEachFilled(file, line -> include(line.key()));
        if (xs.getCount() == 0) {
            include(new CellKey(0, 0));
        }
        long across = (long) xs.getMax() - xs.getMin();
        long down = (long) zs.getMax() - zs.getMin();
        cellsPerSquare = Math.max(across, down) / (SIDE / 2) + 1;
        counts = new long[(int) (across / cellsPerSquare) + 1][(int) (down / cellsPerSquare) + 1];
        forEachFilled(
                file,
                line -> counts[square(line.key().x(), xs)][square(line.key().z(), zs)] += line.entities());
        most = Arrays.stream(counts).flatMapToLong(Arrays::stream).max().orElse(0);
    }

    public BufferedImage draw() throws IOException {
        int pixels = Math.min(LARGEST_SQUARE, SIDE / Math.max(counts.length, counts[0].length));
        int top = MARGIN + 3 * ROW;
        int bottom = top + counts[0].length * pixels + MARGIN;
        BufferedImage image = new BufferedImage(
                Math.max(LEAST_WIDTH, counts.length * pixels) + 2 * MARGIN,
                bottom + 2 * ROW + MARGIN,
                BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = image.createGraphics();
        pen.setColor(PAPER);
        pen.fillRect(0, 0, image.getWidth(), image.getHeight());
        int filled = pixels >= 8 ? pixels - 1 : pixels;
        for (int x = 0; x < counts.length; x++) {
            for (int z = 0; z < counts[x].length; z++) {
                pen.setColor(
                        counts[x][z] == 0
                                ? EMPTY
                                : colour(most == 1 ? 0 : Math.log((double) counts[x][z]) / Math.log((double) most)));
                pen.fillRect(MARGIN + x * pixels, top + z * pixels, filled, filled);
            }
        }
        Lettering text = new Lettering(pen);
        text.write(
                "Entities in each square of " + Values.describe(cellsPerSquare * grid.size()) + " m",
                MARGIN,
                MARGIN - 4);
        text.write("left to right: x = " + range(xs, counts.length, grid::edgeX), MARGIN, MARGIN - 4 + ROW);
        text.write("top to bottom: z = " + range(zs, counts[0].length, grid::edgeZ), MARGIN, MARGIN - 4 + 2 * ROW);
        legend(pen, text, bottom);
        pen.dispose();
        return image;
    }

    /** The scale is logarithmic, so that one crowded cell does not hide all the others. */
    private void legend(Graphics2D pen, Lettering text, int top) {
        for (int x = 0; x < BAR; x++) {
            pen.setColor(colour((double) x / BAR));
            pen.fillRect(MARGIN + x, top, 1, ROW - 6);
        }
        LongStream.of(1, Math.round(Math.sqrt((double) most)), Math.max(1, most))
                .distinct()
                .forEach(count -> {
                    int x = count == 1 ? 0 : (int) (BAR * Math.log((double) count) / Math.log((double) most));
                    text.write(String.format(Locale.ROOT, "%,d", count), MARGIN + Math.max(0, x - 6), top + ROW);
                });
    }

    private String range(IntSummaryStatistics cells, int squares, LongToDoubleFunction edge) {
        return Values.describe(edge.applyAsDouble(cells.getMin())) + " to "
                + Values.describe(edge.applyAsDouble(cells.getMin() + squares * cellsPerSquare));
    }

    private void include(CellKey cell) {
        xs.accept(cell.x());
        zs.accept(cell.z());
    }

    private int square(long index, IntSummaryStatistics all) {
        return (int) ((index - all.getMin()) / cellsPerSquare);
    }

    private static Color colour(double share) {
        double along = share * (RAMP.size() - 1);
        int step = Math.min((int) along, RAMP.size() - 2);
        float[] mixed = RAMP.get(step).getRGBColorComponents(null);
        float[] next = RAMP.get(step + 1).getRGBColorComponents(null);
        for (int i = 0; i < mixed.length; i++) {
            mixed[i] += (float) ((next[i] - mixed[i]) * (along - step));
        }
        return new Color(mixed[0], mixed[1], mixed[2]);
    }

    private static void forEachFilled(ContentFile file, Consumer<ManifestLine> visitor) {
        for (int layer = 0; layer < file.header().layers().size(); layer++) {
            // A wider cell is drawn as the world's cell at its middle.
            int level = file.header().layers().get(layer).rule().cut().level();
            file.forEachLine(layer, line -> {
                if (line.entities() > 0) {
                    CellKey middle =
                            CellKey.nearest(line.key().x() + 0.5, line.key().z() + 0.5, 1.0 / (1 << level));
                    visitor.accept(
                            ManifestLine.blank(middle).withContent(line.groups(), line.entities(), line.bytes(), null));
                }
            });
        }
    }
}
