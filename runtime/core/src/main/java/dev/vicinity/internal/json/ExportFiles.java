package dev.vicinity.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.file.SharedBytes;
import dev.vicinity.internal.file.SharedPage;
import dev.vicinity.internal.generate.HandleCells;
import dev.vicinity.internal.prefab.note.PrefabNotes;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Span;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The files of a sound world's export. A cell is read only when its text is written. */
record ExportFiles(ContentFile world) {
    interface Text {
        void write(Writer out) throws IOException;

        /** Closes the stream. */
        default void writeTo(OutputStream bytes) throws IOException {
            try (Writer out = new OutputStreamWriter(bytes, UTF_8)) {
                write(out);
            }
        }
    }

    interface Visitor {
        void visit(String name, Text text) throws IOException;
    }

    /** {@code world.json} comes last. */
    void forEach(Visitor visitor) throws IOException {
        Header header = world.header();
        PrefabTexts prefabs = new PrefabTexts(PrefabNotes.of(world));
        HandleCells handleCells = HandleCells.decode(world.section(Section.HANDLE_CELLS));
        prefabs.visitOutlines(visitor);
        Set<String> named = new HashSet<>();
        for (int i = 0; i < header.layers().size(); i++) {
            int number = i;
            LayerHeader layer = header.layers().get(number);
            String folder = Layout.folderOf(layer.name()) + "/";
            if (named.add(folder)) {
                visitor.visit(folder + Layout.LAYER, LayerPage.text(layer));
            }
            for (CellKey page : world.pages(number, Span.ALL)) {
                for (ManifestLine line : world.page(number, page)) {
                    visitor.visit(
                            folder + Layout.fileOf(header.keyText(number, line.key())),
                            out -> writeCell(number, line, prefabs, handleCells, out));
                }
            }
        }
        Map<String, Blob> shared = SharedBytes.of(world);
        if (!shared.isEmpty()) {
            visitor.visit(Layout.SHARED, out -> SharedPage.write(shared, out));
        }
        StampFiles.visit(world.stamps(), visitor);
        visitor.visit(Layout.WORLD, WorldPage.text(world, false));
    }

    private void writeCell(int layer, ManifestLine line, PrefabTexts prefabs, HandleCells handleCells, Writer out)
            throws IOException {
        RecordReader reader = new RecordReader();
        out.write(line.notes().generated() ? "{\"generated\": true, \"groups\": [" : "{\"groups\": [");
        String separator = "\n";
        if (line.groups() > 0) {
            for (LogEntry group : world.entries(layer, line.key())) {
                out.append(separator).append(JsonText.of(reader.group(group), prefabs, handleCells::of, group.ids()));
                // Git merges changes to two lines only if another lies between them.
                separator = ",\n\n";
            }
        }
        if (line.authoredRecords() > 0) {
            out.write("\n], \"proxy\": [");
            separator = "\n";
            for (EntityRecord record : reader.records(world.proxy(layer, line.key()))) {
                out.append(separator).append(JsonText.of(record, prefabs, handleCells::of));
                separator = ",\n";
            }
        }
        out.write(line.suppressed() ? "\n], \"proxy\": []}\n" : "\n]}\n");
    }
}
