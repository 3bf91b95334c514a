package dev.vicinity.player.measure;

import dev.vicinity.ArtInfo;
import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.StepInfo;
import dev.vicinity.player.measure.Figures.Art;
import dev.vicinity.player.measure.Figures.Memory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The most that content and art took together, and the heaviest files and cells that stood at any time. */
final class ArtPeaks {
    private static final int HEAVIEST = 10;

    /** Finding the heaviest cells passes over what stands, so it is done again only after this much growth, or a change in the heaviest. */
    private static final double GROWTH = 1.02;

    private final ArtInfo art;

    private List<ArtFile> files = List.of();
    private List<CellArt> cells = List.of();
    private long artBytes;
    private long mostArtBytes;
    private long bytesWhenSurveyed;
    private Memory memory = new Memory(0, 0, 0, 0, null);

    ArtPeaks(ArtInfo art) {
        this.art = art;
    }

    /** Returns the bytes of art that are in use now. */
    long look(long contentBytes, List<StepInfo.Landing> landings, double seconds) {
        long before = artBytes;
        artBytes = art.bytesInUse();
        mostArtBytes = Math.max(mostArtBytes, artBytes);
        if (artBytes != before || !landings.isEmpty()) {
            noteFiles();
            noteCells(landedIn(landings));
        }
        long bytes = contentBytes + artBytes;
        if (bytes > memory.bytes()) {
            CellArt heaviest = memory.heaviestCell();
            boolean hasChanged = heaviest != null && !heaviest.equals(art.cell(heaviest.key(), heaviest.layer()));
            if (hasChanged || bytes > GROWTH * (double) bytesWhenSurveyed) {
                bytesWhenSurveyed = bytes;
                heaviest = survey();
            }
            memory = new Memory(bytes, contentBytes, artBytes, Units.rounded(seconds), heaviest);
        }
        return artBytes;
    }

    Memory memory() {
        return memory;
    }

    Art figures() {
        // Cells that are only loaded have art, though they have not landed.
        survey();
        noteFiles();
        return new Art(mostArtBytes, files, cells);
    }

    private @Nullable CellArt survey() {
        List<CellArt> standing = art.heaviestCells(HEAVIEST);
        noteCells(standing);
        return standing.isEmpty() ? null : standing.get(0);
    }

    private List<CellArt> landedIn(List<StepInfo.Landing> landings) {
        Set<List<String>> seen = new HashSet<>();
        List<CellArt> weighed = new ArrayList<>();
        for (StepInfo.Landing landing : landings) {
            if (seen.add(List.of(landing.key(), landing.layer()))) {
                weighed.add(art.cell(landing.key(), landing.layer()));
            }
        }
        weighed.removeIf(cell -> cell.bytes() == 0);
        return weighed;
    }

    private void noteFiles() {
        files = heaviest(files, art.heaviestFiles(HEAVIEST), ArtFile.HEAVIEST_FIRST, ArtFile::name);
    }

    private void noteCells(List<CellArt> more) {
        cells = heaviest(cells, more, CellArt.HEAVIEST_FIRST, cell -> List.of(cell.key(), cell.layer()));
    }

    /** Each at the most that it has weighed. */
    private static <T> List<T> heaviest(
            List<T> known, List<T> more, Comparator<T> order, Function<T, Object> identity) {
        Set<Object> seen = new HashSet<>();
        return Stream.concat(known.stream(), more.stream())
                .sorted(order)
                .filter(each -> seen.add(identity.apply(each)))
                .limit(HEAVIEST)
                .toList();
    }
}
