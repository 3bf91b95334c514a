package dev.vicinity.internal.stream.overlay;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.ContentBounds;
import dev.vicinity.internal.stream.cell.Footprints;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.Collection;

/** Works out a cell's line from the world file's and some entries. Any thread may use it. */
public final class CellMeasure {
    private final Footprints footprints;
    private final ContentBounds bounds;

    public CellMeasure(Footprints footprints, ContentBounds bounds) {
        this.footprints = footprints;
        this.bounds = bounds;
    }

    /** The line with some groups more and some fewer. Its boxes only grow. */
    public ManifestLine amend(
            ManifestLine line,
            Lattice lattice,
            Collection<LogEntry> added,
            Collection<LogEntry> replaced,
            boolean generated) {
        long groups = line.groups() - replaced.size();
        long entities = line.entities();
        long bytes = line.bytes();
        for (LogEntry entry : replaced) {
            entities -= entry.ids().length;
            bytes -= entry.size();
        }
        Box content = line.notes().bounds();
        Box footprint = line.notes().footprint();
        RecordReader reader = new RecordReader();
        for (LogEntry entry : added) {
            if (!entry.isTombstone()) {
                groups++;
                entities += entry.ids().length;
                bytes += entry.size();
                EntityRecord root = reader.group(entry);
                footprint = Box.union(footprint, footprints.of(root, lattice, line.key()));
                if (lattice.measured()) {
                    content = Box.union(content, bounds.of(root.placed(lattice.beside(line.key(), root.transform()))));
                }
            }
        }
        return new ManifestLine(
                line.key(),
                groups,
                entities,
                bytes,
                line.authoredRecords(),
                line.authoredBytes(),
                line.suppressed(),
                line.proxyStored(),
                line.inVfs(),
                new ManifestLine.Notes(generated || line.notes().generated(), content, footprint));
    }

    /** On the frame thread: has a layer's heights take in a group. */
    static void noteHeight(Layer layer, LogEntry group) {
        Transform root = group.rootTransform();
        double half = Math.max(1, Math.abs(root.sy()));
        layer.widen(new LayerHeader.Spread(root.y() - half, root.y() + half, 0, -1));
    }
}
