package dev.vicinity.editor.internal.index;

import dev.vicinity.authoring.Records;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.editor.internal.document.Document;
import dev.vicinity.editor.internal.document.Group;
import dev.vicinity.editor.internal.document.Layers;
import dev.vicinity.editor.internal.document.Page;
import dev.vicinity.info.Config;
import dev.vicinity.record.EntityRecord;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;

/** One search of the whole map for a part of a name, of a key or of a component's type. It runs on another thread. */
public final class Search implements Runnable {
    public static final int MOST_HITS = 200;

    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 10_000;

    /** The files within so many cells are tried before the whole map's, which take a while to sort if most have the text. */
    private static final int CELLS_NEARBY = 4;

    private static final String NEARBY = "files WHERE x BETWEEN ?1 - ?5 AND ?1 + ?5 AND z BETWEEN ?2 - ?5 AND ?2 + ?5";
    private static final String MARKED = "marks(?5) CROSS JOIN files ON id = marks.rowid";

    /** The first parameters are the viewer's x and z, and the lengths after which those wrap. */
    private static final String NEAREST_FIRST =
            " ORDER BY pow(min(abs(x - ?1), ?3 - abs(x - ?1)), 2) + pow(min(abs(z - ?2), ?4 - abs(z - ?2)), 2)";

    /** One entity that was found. {@code why} is the key or the type that matched, unless the name did. */
    public record Hit(long id, long root, String file, String name, String why, Vector3dc position) {}

    private interface Visitor {
        void visit(long file) throws SQLException;
    }

    public final String query;

    private final String wanted;
    private final Vector3dc viewer;
    private final IndexFile index;
    private final Path folder;
    private final Layers layers;
    private final ExportCodec skimmer;
    private final Set<Long> unsaved;
    private final List<Group> unsavedGroups;
    private final List<Hit> hits = new CopyOnWriteArrayList<>();
    private volatile boolean isCancelled;
    private volatile boolean isDone;
    private volatile @Nullable String fault;

    public Search(String query, Vector3dc viewer, Document document, MapIndex index, ExportCodec skimmer) {
        this.query = query;
        this.viewer = new Vector3d(viewer);
        this.index = index.file;
        this.skimmer = skimmer;
        wanted = Words.plain(query.strip());
        folder = document.folder;
        layers = document.layers();
        unsaved = document.unsavedRoots();
        unsavedGroups = document.unsavedGroups();
    }

    /** Those so far. Whole texts come before parts of texts, and near ones before far ones. */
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
            search(database, new Words().add(wanted), true);
            search(database, Words.part(wanted), false);
        } catch (SQLException e) {
            fault = isCancelled ? null : index.failure(e).getMessage();
        } finally {
            isDone = true;
        }
    }

    private boolean goesOn() {
        return !isCancelled && hits.size() < MOST_HITS;
    }

    /** Adds the entities of which a whole text matches, or else the others. */
    private void search(Connection database, Words sought, boolean whole) throws SQLException {
        add(unsavedGroups, whole);
        LongSet tried = new LongOpenHashSet();
        try (PreparedStatement check = database.prepareStatement(
                "SELECT name FROM words CROSS JOIN files ON id = file WHERE file = ? AND instr(bytes, ?)")) {
            check.setBytes(2, sought.bytes());
            Visitor visitor = id -> {
                if (tried.add(id)) {
                    check.setLong(1, id);
                    try (ResultSet file = check.executeQuery()) {
                        add(file.next() ? savedGroups(file.getString(1)) : List.of(), whole);
                    }
                }
            };
            visit(database, NEARBY, CELLS_NEARBY * layers.world().cellSize(), visitor);
            String marks = sought.marks();
            visit(database, marks.isEmpty() ? "files WHERE ?5 = ''" : MARKED, marks, visitor);
        }
    }

    private void visit(Connection database, String files, Object parameter, Visitor visitor) throws SQLException {
        if (!goesOn()) {
            return;
        }
        try (PreparedStatement sql = database.prepareStatement("SELECT id FROM " + files + NEAREST_FIRST)) {
            Config.Wrap wrap = layers.world().wrap();
            sql.setDouble(1, viewer.x());
            sql.setDouble(2, viewer.z());
            sql.setDouble(3, wrap.x() > 0 ? wrap.x() : Double.MAX_VALUE);
            sql.setDouble(4, wrap.z() > 0 ? wrap.z() : Double.MAX_VALUE);
            sql.setObject(5, parameter);
            try (ResultSet row = sql.executeQuery()) {
                while (goesOn() && row.next()) {
                    visitor.visit(row.getLong(1));
                }
            }
        }
    }

    private List<Group> savedGroups(String file) {
        return Page.read(folder, file, layers, skimmer).items().stream()
                .map(Group.class::cast)
                .filter(group -> !unsaved.contains(group.id()))
                .toList();
    }

    private void add(List<Group> groups, boolean whole) {
        List<Hit> found = new ArrayList<>();
        for (Group group : groups) {
            List<EntityRecord> entities = Records.flat(group.record());
            for (int place = 0; place < entities.size(); place++) {
                EntityRecord entity = entities.get(place);
                String exact = why(entity, wanted::equals);
                String why = whole ? exact : exact == null ? why(entity, text -> text.contains(wanted)) : null;
                if (why != null) {
                    Vector3d at = group.record().transform().position();
                    found.add(new Hit(group.ids().get(place), group.id(), group.file(), entity.name(), why, at));
                }
            }
        }
        found.sort(Comparator.comparingDouble(hit -> hit.position().distanceSquared(viewer)));
        hits.addAll(found.subList(0, Math.min(found.size(), MOST_HITS - hits.size())));
    }

    private static @Nullable String why(EntityRecord entity, Predicate<String> matches) {
        if (matches.test(Words.plain(entity.name()))) {
            return "";
        }
        return Stream.concat(Stream.ofNullable(entity.key()), Records.types(entity).stream())
                .filter(text -> matches.test(Words.plain(text)))
                .findFirst()
                .orElse(null);
    }
}
