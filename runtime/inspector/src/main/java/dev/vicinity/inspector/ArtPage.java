package dev.vicinity.inspector;

import com.jme3.scene.Node;
import dev.vicinity.ArtInfo;
import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.Stats;
import java.util.ArrayList;
import java.util.List;

/** What the art weighs, and the heaviest files and cells among what stands. */
final class ArtPage {
    private static final double LINE = 18;
    private static final double GAP = 16;
    private static final double FIGURE = 64;

    /** Rows of a weight and a name, under a heading. */
    private static final class Ranking {
        private final List<Words> weights = new ArrayList<>();
        private final List<Words> names = new ArrayList<>();

        Ranking(Kit kit, Node parent, Box box, String heading) {
            new Words(kit, parent, box.part(0, 0, box.width(), LINE), kit.small).show(heading, Palette.MUTED);
            for (double y = LINE; y + LINE <= box.height(); y += LINE) {
                weights.add(new Words(kit, parent, box.part(0, y, FIGURE, LINE), kit.body));
                names.add(new Words(kit, parent, box.part(FIGURE, y, box.width() - FIGURE, LINE), kit.body));
            }
        }

        int rows() {
            return names.size();
        }

        void show(int row, String weight, String name) {
            weights.get(row).show(weight, Palette.ACCENT);
            names.get(row).show(name, Palette.TEXT);
        }
    }

    private final Bench bench;
    private final Words summary;
    private final Ranking files;
    private final Ranking cells;

    ArtPage(Kit kit, Node parent, Bench bench, Box box) {
        this.bench = bench;
        summary = new Words(kit, parent, box.part(0, 0, box.width(), LINE), kit.body);
        Box half = box.part(0, LINE + 4, (box.width() - GAP) / 2, box.height() - LINE - 4);
        files = new Ranking(kit, parent, half, "Heaviest files");
        cells = new Ranking(
                kit, parent, half.part(half.width() + GAP, 0, half.width(), half.height()), "Cells with the most art");
    }

    /** The art of a cell, as a line of its card. Empty if none stands there. */
    static String inWords(CellArt cell) {
        List<String> files = cell.heaviestFiles().stream()
                .map(file -> file.name() + " (" + bytes(file.bytes()) + ")")
                .toList();
        return files.isEmpty() ? "" : "Its art takes " + bytes(cell.bytes()) + ": " + String.join(", ", files) + ".";
    }

    /** It passes over all that stands. */
    void weigh() {
        ArtInfo art = bench.art;
        Stats stats = bench.streaming.stats();
        long inUse = art.bytesInUse();
        summary.show(
                "Art: " + bytes(inUse) + " in use, " + bytes(Math.max(0, stats.bytesArt() - inUse))
                        + " cached or on its way, " + stats.models() + (stats.models() == 1 ? " model" : " models")
                        + ". Content: " + bytes(stats.bytesResident()) + ".",
                Palette.TEXT);
        List<ArtFile> heaviestFiles = art.heaviestFiles(files.rows());
        for (int row = 0; row < files.rows(); row++) {
            ArtFile file = row < heaviestFiles.size() ? heaviestFiles.get(row) : null;
            files.show(row, file == null ? "" : bytes(file.bytes()), file == null ? "" : file.name());
        }
        List<CellArt> heaviestCells = art.heaviestCells(cells.rows());
        for (int row = 0; row < cells.rows(); row++) {
            CellArt cell = row < heaviestCells.size() ? heaviestCells.get(row) : null;
            cells.show(row, cell == null ? "" : bytes(cell.bytes()), cell == null ? "" : label(cell));
        }
    }

    private static String label(CellArt cell) {
        return cell.key() + " of " + cell.layer() + " · "
                + cell.heaviestFiles().get(0).name();
    }

    private static String bytes(long bytes) {
        return Unit.BYTES.show((double) bytes);
    }
}
