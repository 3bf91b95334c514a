package dev.vicinity.internal.json;

import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.file.SectionList;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An export's {@code world.json}. It says nothing of the content, so edits to that never meet in it. */
final class WorldPage {
    private static final String FORMAT = "vicinity-export";
    private static final int VERSION = 3;
    private static final int FIRST_THAT_SPREADS_IDS = 3;

    double cellSize;
    double originX;
    double originZ;
    double wrapX;
    double wrapZ;

    /** Whether the export was stopped partway. */
    boolean unfinished;

    private boolean isExport;
    private double version;

    /** The sections that a reader must know, and this release does not. */
    private final List<String> required = new ArrayList<>();

    private WorldPage() {}

    static ExportFiles.Text text(ContentFile world, boolean unfinished) {
        Header header = world.header();
        // Each section makes a release that does not know it ask for a newer one.
        Table required = Table.of("required", true);
        Table sections = Table.EMPTY
                .with(Section.GRID.name(), header.grid().isShifted() ? required : null)
                .with(Section.STAMPS.name(), world.section(Section.STAMPS).length > 0 ? required : null);
        Table page = Table.of("format", FORMAT, "version", VERSION, "cellSize", header.cellSize())
                .with("gridOrigin", header.grid().originTable())
                .with("sections", sections.isEmpty() ? null : sections)
                .with(
                        "wrap",
                        header.torus().wraps()
                                ? Table.of(
                                        "x",
                                        header.torus().x(),
                                        "z",
                                        header.torus().z())
                                : null)
                .with("unfinished", unfinished ? true : null);
        return out -> out.write(JsonText.page(page));
    }

    static WorldPage read(Path folder) {
        Path file = folder.resolve(Layout.WORLD);
        WorldPage page = new WorldPage();
        // The version comes first, since a newer one may give any other field another meaning.
        JsonInput.document(
                file,
                in -> in.object("an object", field -> {
                    switch (field) {
                        case "format" -> page.isExport = in.text().equals(FORMAT);
                        case "version" -> page.version = in.number();
                        case "sections" -> page.readSections(in);
                        default -> in.skip();
                    }
                }));
        if (!page.isExport || page.version < 1) {
            throw new InputException(file + " is not that of a Vicinity export: it lacks the format or the version");
        }
        if (page.version > VERSION) {
            throw new InputException(file + " has format version " + Values.describe(page.version)
                    + ", which needs a newer Vicinity: this one reads up to version " + VERSION);
        }
        if (!page.required.isEmpty()) {
            throw new InputException(file + " " + SectionList.needsNewer(page.required));
        }
        JsonInput.document(file, in -> {
            in.fields(
                    "an object",
                    List.of("format", "version", "cellSize", "gridOrigin", "wrap", "unfinished", "sections"),
                    field -> {
                        switch (field) {
                            case "cellSize" -> page.cellSize = in.number();
                            case "gridOrigin" ->
                                in.fields("an object", List.of("x", "z"), axis -> {
                                    if (axis.equals("x")) {
                                        page.originX = in.number();
                                    } else {
                                        page.originZ = in.number();
                                    }
                                });
                            case "wrap" ->
                                in.fields("an object", List.of("x", "z"), axis -> {
                                    if (axis.equals("x")) {
                                        page.wrapX = in.number();
                                    } else {
                                        page.wrapZ = in.number();
                                    }
                                });
                            case "unfinished" -> page.unfinished = in.flag();
                            default -> in.skip();
                        }
                    });
            Limits.positive(page.cellSize, "cellSize");
            Limits.coordinates(page.originX, 0, page.originZ, "gridOrigin");
        });
        return page;
    }

    /** The squares that its cells were made for. */
    Lattice squares() {
        return Lattice.of(cellSize).withOrigin(originX, originZ);
    }

    boolean spreadsIds() {
        return version >= FIRST_THAT_SPREADS_IDS;
    }

    private void readSections(JsonInput in) throws IOException {
        in.object(
                "an object of sections by name",
                name -> in.object("an object", field -> {
                    if (!field.equals("required")) {
                        in.skip();
                    } else if (in.flag() && !name.equals(Section.GRID.name()) && !name.equals(Section.STAMPS.name())) {
                        required.add(name);
                    }
                }));
    }
}
