package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Span;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContentSourceTest {
    /** A world that was never a file: one layer, with one group in the cell at the origin. */
    private record OneCell(Header header, LogEntry group) implements ContentSource {
        private static final CellKey ORIGIN = new CellKey(0, 0);

        @Override
        public String name() {
            return "\"one cell\"";
        }

        @Override
        public List<CellKey> pages(int layer, Span span) {
            return span.contains(ORIGIN) ? List.of(ORIGIN) : List.of();
        }

        @Override
        public List<ManifestLine> page(int layer, CellKey page) {
            return page.equals(ORIGIN) ? List.of(line(group)) : List.of();
        }

        @Override
        public List<LogEntry> entries(int layer, CellKey key) {
            return key.equals(ORIGIN) ? List.of(group) : List.of();
        }

        @Override
        public byte[] proxy(int layer, CellKey key) {
            return new byte[0];
        }

        @Override
        public byte[] section(Section section) {
            return new byte[0];
        }

        @Override
        public byte[] section(Section section, int layer, CellKey key) {
            return new byte[0];
        }

        @Override
        public CellKey cellOf(int layer, long id) {
            return id == group.rootId() ? ORIGIN : null;
        }

        @Override
        public List<String> structuralFaults() {
            return List.of();
        }

        @Override
        public void close() {}

        static ManifestLine line(LogEntry group) {
            return ManifestLine.blank(ORIGIN).withContent(1, 1, group.size(), null);
        }
    }

    @Test
    void aWorldThatIsNoFileStreamsAndIsSaved(@TempDir Path folder) {
        LogEntry group = new RecordWriter().group(new long[] {Ids.FIRST_BAKED}, Rig.rock("rock", 1, 1));
        LayerHeader layer = new LayerHeader(
                "default",
                0,
                LayerRule.DEFAULT,
                null,
                LayerHeader.Totals.NONE.plus(OneCell.line(group), 0),
                LayerHeader.Changes.NONE,
                new LayerHeader.Spread(0, 1, 0, -1));
        Header header = new Header(
                "made up", Lattice.of(64), Ids.FIRST_BAKED + 1, List.of(layer), "", List.of(), null, List.of());
        try (Rig rig = new Rig()) {
            rig.world.kernel.files.opener.open(() -> new OneCell(header, group));
            assertThat(rig.streaming.locate(Ids.FIRST_BAKED).key()).isEqualTo("0:0");
            rig.streaming.save(folder.resolve("slot"), new SaveOptions());
            rig.source(0, 0);
            rig.streaming.flush();
            rig.entities.find("rock").destroy();

            rig.streaming.restore(folder.resolve("slot"));
            rig.streaming.flush();
            assertThat(rig.count("rock")).isEqualTo(1);
        }
    }
}
