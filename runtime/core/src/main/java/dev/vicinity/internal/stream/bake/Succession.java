package dev.vicinity.internal.stream.bake;

import dev.vicinity.info.Baked;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.Ancestors;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.match.Census;
import dev.vicinity.internal.match.Fingerprint;
import dev.vicinity.internal.match.Matching;
import dev.vicinity.internal.match.WorldScan;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Damage;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.persist.CellSnapshot;
import dev.vicinity.internal.stream.persist.LayerSnapshot;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The numbering of a bake that follows a previous release. Worker only. */
final class Succession implements Numbering, AutoCloseable {
    private static final int MOST_DOUBTS_LISTED = 1000;

    /**
     * The ids that the content brings with it.
     *
     * @param ofExport whether they are of an export, which does not say of what lineage it is
     * @param trustedBelow those from here on are of another lineage, and say nothing
     * @param firstFree the first that neither the previous release nor the trusted ones use
     */
    record Brought(boolean ofExport, long trustedBelow, long firstFree, Ancestors ancestors) {}

    private final Brought brought;
    private final long previousNextId;
    private final Census older;
    private final Census newer;
    private final IdSet referredBefore = new IdSet();
    private final List<Baked.Doubt> doubts = new ArrayList<>();
    private final RenumberedIds renumbered = new RenumberedIds();
    private RenumberedIds renumberedBefore = new RenumberedIds();
    private IdSet idsBefore = new IdSet();
    private long trustedBelow;
    private long kept;
    private long doubtful;
    private long ofNewContent;

    Succession(Header previous, Torus wrap, Brought brought) {
        this.brought = brought;
        this.trustedBelow = brought.trustedBelow;
        this.previousNextId = previous.nextId();
        this.older = new Census(previous.torus(), wrap);
        this.newer = new Census(previous.torus(), wrap);
    }

    void read(ContentSource previous, Progress progress) {
        progress.begin(
                "reading " + previous.name(),
                previous.header().layers().stream()
                        .mapToLong(layer -> layer.totals().cells())
                        .sum());
        renumberedBefore = Damage.refusing(previous.name(), () -> RenumberedIds.of(previous));
        idsBefore = WorldScan.read(previous, new WorldScan.Visitor() {
            @Override
            public void cell(int layer, ManifestLine line) {
                progress.cellDone();
                if (line.groups() > 0) {
                    LayerHeader header = previous.header().layers().get(layer);
                    older.beginCell(header.name(), header.storey(), line.key());
                }
                WorldScan.authoredProxy(previous, layer, line).forEach(Succession.this::noteHandles);
            }

            @Override
            public void group(EntityRecord root, long[] ids) {
                older.add(root, ids);
                noteHandles(root);
            }
        });
    }

    void match(Collection<LayerSnapshot> layers, Shelves shelves, Progress progress) {
        progress.begin(
                "matching", layers.stream().mapToLong(LayerSnapshot::size).sum());
        RecordReader reader = new RecordReader();
        for (LayerSnapshot cells : layers) {
            for (CellSnapshot cell : cells) {
                if (cell.line().groups() > 0) {
                    newer.beginCell(cells.name(), cells.storey(), cell.line().key());
                }
                for (LogEntry entry : cell.groups(shelves)) {
                    newer.add(reader.group(entry), entry.ids());
                }
                progress.cellDone();
            }
        }
        Matching matching = new Matching(older, newer);
        if (!brought.ofExport) {
            matching.byId(trustedBelow);
        } else if (!matching.byIdIfPlausible(trustedBelow, renumberedBefore.byGivenId())) {
            trustedBelow = 0;
        }
        matching.byKeyAndContent();
        count();
        if (doubtful > 0) {
            listDoubts(layers, shelves);
        }
    }

    boolean foundIdsForeign() {
        return trustedBelow != brought.trustedBelow;
    }

    @Override
    public long idOf(long row, long given) {
        int partner = newer.partner((int) row);
        if (partner != Census.NONE) {
            return older.id(partner);
        }
        // A lower id may have been an entity's that an earlier release removed.
        return isTrusted(given) && given >= previousNextId ? given : 0;
    }

    @Override
    public boolean isSettled(long given) {
        return isTrusted(given) && idsBefore.contains(given);
    }

    @Override
    public boolean staysIfLost(long given) {
        return isTrusted(given);
    }

    /** Those that the previous release's handles had, so that the same content bakes to the same hash. */
    @Override
    public LongStream idsOfNothing() {
        return referredBefore.ascending().filter(id -> id < previousNextId && !idsBefore.contains(id));
    }

    @Override
    public long firstNewId() {
        return Numbering.afterGap(brought.firstFree, ofNewContent);
    }

    @Override
    public Ancestors ancestors() {
        return brought.ancestors;
    }

    @Override
    public void numbered(long given, long id) {
        if (brought.ofExport && given != id && isTrusted(given)) {
            renumbered.put(given, id);
        }
    }

    @Override
    public byte[] renumbered() {
        return renumbered.encode();
    }

    @Override
    public Baked result(String contentHash, long cells, long entities, long bytes) {
        return new Baked(
                contentHash,
                cells,
                entities,
                bytes,
                kept,
                entities - kept,
                older.size() - kept,
                doubtful,
                List.copyOf(doubts));
    }

    @Override
    public void close() {
        older.close();
        newer.close();
    }

    private boolean isTrusted(long id) {
        return Ids.isBaked(id) && id < trustedBelow;
    }

    private void noteHandles(EntityRecord record) {
        if (References.anyIn(record)) {
            References.forEach(record, id -> {
                if (Ids.isBaked(id)) {
                    referredBefore.add(id);
                }
            });
        }
    }

    private void count() {
        for (int row = 0; row < newer.size(); row++) {
            kept += newer.isPaired(row) ? 1 : 0;
            doubtful += newer.isDoubtful(row) ? 1 : 0;
            if (idOf(row, newer.id(row)) == 0) {
                int parent = newer.parent(row);
                ofNewContent += Fingerprint.mix(
                        Fingerprint.mix(newer.content(row), newer.layer(row)),
                        parent == Census.NONE ? 0 : idOf(parent, newer.id(parent)));
            }
        }
    }

    private void listDoubts(Collection<LayerSnapshot> layers, Shelves shelves) {
        int row = 0;
        RecordReader reader = new RecordReader();
        for (LayerSnapshot cells : layers) {
            for (CellSnapshot cell : cells) {
                int end = row + (int) cell.line().entities();
                if (doubts.size() < MOST_DOUBTS_LISTED
                        && IntStream.range(row, end).anyMatch(newer::isDoubtful)) {
                    for (LogEntry entry : cell.groups(shelves)) {
                        EntityRecord root = reader.group(entry);
                        listDoubts(root, row, root.name(), root.transform(), cells.name());
                        row += root.size();
                    }
                }
                row = end;
            }
        }
    }

    private void listDoubts(EntityRecord record, int row, String path, Transform place, String layer) {
        int parent = newer.parent(row);
        if (newer.isDoubtful(row)
                && (parent == Census.NONE || !newer.isDoubtful(parent))
                && doubts.size() < MOST_DOUBTS_LISTED) {
            doubts.add(new Baked.Doubt(record.name(), record.key(), path, layer, place.position()));
        }
        int next = row + 1;
        for (EntityRecord child : record.children()) {
            listDoubts(child, next, path + "/" + child.name(), child.transform().under(place), layer);
            next += child.size();
        }
    }
}
