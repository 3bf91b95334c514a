package dev.vicinity.editor.index;

import dev.vicinity.authoring.ExportCodec;
import dev.vicinity.authoring.Records;
import dev.vicinity.editor.document.Document;
import dev.vicinity.editor.document.Group;
import dev.vicinity.editor.document.Layer;
import dev.vicinity.editor.document.Layers;
import dev.vicinity.editor.document.Page;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;

/** One search of the whole map for a part of a name, of a key or of a component's type. It runs on another thread. */
public final class Search implements Runnable {
    public static final int MOST_HITS = 200;

    /** So many files are put in order of distance before the first is read. */
    private static final int FILES_AT_A_TIME = 5000;

    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 10_000;
    private static final String FILES = "SELECT name, term FROM terms CROSS JOIN files ON files.id = file WHERE ";

    /** @param why the key or the type that matched, unless the name did */
    public record Hit(long id, long root, String file, String name, String why, Vector3dc position) {}

    private record Candidate(String file, boolean isExact, double distance) {}

    public final String query;

    private final String wanted;
    private final Vector3dc viewer;
    private final IndexFile index;
    private final Path folder;
    private final Layers layers;
    private final ExportCodec skimmer;
    private final Set<Long> unsaved;
    private final Set<String> read = new HashSet<>();
    private final List<Hit> hits = new CopyOnWriteArrayList<>();
    private volatile boolean isCancelled;
    private volatile boolean isDone;
    private volatile @Nullable String fault;

    /** The unsaved groups are searched at once. */
    public Search(String query, Vector3dc viewer, Document document, MapIndex index, ExportCodec skimmer) {
        this.query = query;
        this.viewer = new Vector3d(viewer);
        this.index = index.file;
        this.skimmer = skimmer;
        wanted = Words.plain(query.strip());
        folder = document.folder;
        layers = document.layers();
        unsaved = document.unsavedRoots();
        add(document.unsavedGroups());
    }

    /** Those so far. Whole words come before parts of words, and near ones before far ones. */
    public List<Hit> hits() {
        return List.copyOf(hits);
    }

    public boolean isDone() {
        return isDone;
    }

    public @Nullable String fault() {
        return fault;
    }

    public void cancel() {
        isCancelled = true;
    }

    @Override
    public void run() {
        try (Connection database = index.open()) {
            ProgressHandler.setHandler(database, INSTRUCTIONS_BETWEEN_CHECKS, new ProgressHandler() {
                @Override
                protected int progress() {
                    return isCancelled ? 1 : 0;
                }
            });
            search(database, FILES + "term >= ?1 AND term < ?1 || char(0x10ffff)");
            // This one reads the whole index.
            search(database, FILES + "instr(term, ?1) > 1");
        } catch (SQLException e) {
            fault = isCancelled ? null : index.failure(e).getMessage();
        } finally {
            isDone = true;
        }
    }

    private boolean goesOn() {
        return !isCancelled && hits.size() < MOST_HITS;
    }

    private void search(Connection database, String statement) throws SQLException {
        if (!goesOn()) {
            return;
        }
        try (PreparedStatement sql = database.prepareStatement(statement)) {
            sql.setString(1, Words.term(wanted));
            try (ResultSet row = sql.executeQuery()) {
                List<Candidate> candidates = new ArrayList<>();
                while (goesOn() && row.next()) {
                    String file = row.getString(1);
                    candidates.add(new Candidate(file, row.getString(2).equals(wanted), distanceTo(file)));
                    if (candidates.size() == FILES_AT_A_TIME) {
                        readAll(candidates);
                    }
                }
                readAll(candidates);
            }
        }
    }

    private double distanceTo(String file) {
        Layer layer = layers.ofCell(file);
        return layer == null ? 0 : layer.distanceTo(file, viewer.x(), viewer.z());
    }

    private void readAll(List<Candidate> candidates) {
        candidates.sort(
                Comparator.comparing((Candidate each) -> !each.isExact()).thenComparingDouble(Candidate::distance));
        for (Candidate each : candidates) {
            if (goesOn() && read.add(each.file())) {
                add(Page.read(folder, each.file(), layers, skimmer).items().stream()
                        .map(Group.class::cast)
                        .filter(group -> !unsaved.contains(group.id()))
                        .toList());
            }
        }
        candidates.clear();
    }

    private void add(List<Group> groups) {
        List<Hit> found = new ArrayList<>();
        for (Group group : groups) {
            List<EntityRecord> entities = Records.flat(group.record());
            for (int place = 0; place < entities.size(); place++) {
                String why = why(entities.get(place));
                if (why != null) {
                    Vector3d at = group.record().transform().position();
                    found.add(new Hit(
                            group.ids().get(place),
                            group.id(),
                            group.file(),
                            entities.get(place).name(),
                            why,
                            at));
                }
            }
        }
        found.sort(Comparator.comparing((Hit hit) -> !isWhole(hit))
                .thenComparingDouble(hit -> hit.position().distanceSquared(viewer)));
        hits.addAll(found.subList(0, Math.min(found.size(), MOST_HITS - hits.size())));
    }

    private boolean isWhole(Hit hit) {
        return Words.plain(hit.why().isEmpty() ? hit.name() : hit.why()).equals(wanted);
    }

    private @Nullable String why(EntityRecord entity) {
        if (Words.plain(entity.name()).contains(wanted)) {
            return "";
        }
        return Stream.concat(Stream.ofNullable(entity.key()), Records.types(entity).stream())
                .filter(text -> Words.plain(text).contains(wanted))
                .findFirst()
                .orElse(null);
    }
}
