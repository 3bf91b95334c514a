package dev.vicinity.player.measure;

import java.util.List;

/** The heaviest files and cells of a run, side by side. */
final class ArtTables {
    private ArtTables() {}

    static Html of(Figures.Art art) {
        if (art.heaviestFiles().isEmpty()) {
            return Html.of("");
        }
        List<List<String>> files = art.heaviestFiles().stream()
                .map(file -> List.of(file.name(), Units.bytes((double) file.bytes())))
                .toList();
        List<List<String>> cells = art.heaviestCells().stream()
                .map(cell -> List.of(
                        cell.key(), cell.layer(), cell.heaviestFiles().get(0).name(), Units.bytes((double)
                                cell.bytes())))
                .toList();
        return Html.box(
                "columns weights",
                Html.section(
                        "The heaviest art files",
                        Html.table(List.of("File", "Decoded"), files),
                        Html.note("As a game that is drawn holds them, of those that stood in this run.")),
                Html.section(
                        "The cells with the most art",
                        Html.table(List.of("Cell", "Layer", "Heaviest file", "Decoded"), cells),
                        Html.note("Art that cells share counts in each of them here, and once in the totals.")));
    }
}
