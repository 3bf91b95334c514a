package dev.vicinity.editor.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.CellText;
import dev.vicinity.authoring.Cells;
import dev.vicinity.authoring.ExportCodec;
import dev.vicinity.authoring.GroupText;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;

/**
 * Cuts a saved folder into cells of another size, in a heap that does not follow the map's. The new files are made aside, and a
 * process that is killed while they are moved in leaves a plan that {@link #finish} completes.
 */
public final class Regrid {
    private static final Pattern CELL_SIZE = Pattern.compile("(\"cellSize\"\\s*:\\s*)[-+.0-9eE]+");
    private static final String NEW = "new";
    private static final String OLD = "old";
    private static final String MOVING_OUT = "moving-out";
    private static final String MOVING_IN = "moving-in";

    private final Path folder;
    private final Path own;
    private final Path work;

    /** {@code own} is the folder of the editor's own files. */
    public Regrid(Path folder, Path own) {
        this.folder = folder;
        this.own = own;
        work = own.resolve("regrid");
    }

    /** For any thread. {@code progress} is told how many files have been read. */
    public void run(double size, ExportCodec skimmer, LongConsumer progress) throws IOException {
        Layers layers = Layers.read(folder);
        layers.faults().values().forEach(Regrid::refuse);
        Cells world = layers.world().cells().withSize(size);
        Folders.delete(work);
        Files.createDirectories(work.resolve(NEW));
        try (Connection sorter = ExportFolder.openDatabase(work.resolve("groups.db"))) {
            gather(layers, world, sorter, skimmer, progress);
            writeCells(layers, sorter, earlier(size), skimmer);
        } catch (SQLException e) {
            throw new IOException("cannot sort the groups in " + work + ": " + e.getMessage(), e);
        }
        String settings = Files.readString(folder.resolve(ExportFolder.WORLD));
        ExportFolder.replace(
                work.resolve(ExportFolder.WORLD),
                CELL_SIZE
                        .matcher(settings)
                        .replaceFirst("$1" + Values.describe(size))
                        .getBytes(UTF_8));
        ExportFolder.replace(work.resolve(MOVING_OUT), new byte[0]);
        moveFiles();
        if (Files.exists(work.resolve(OLD))) {
            Folders.delete(earlier(layers.world().cellSize()));
            Files.createDirectories(own.resolve("earlier"));
            Files.move(work.resolve(OLD), earlier(layers.world().cellSize()));
        }
        Folders.delete(work);
    }

    /** Completes what a killed editor began, and deletes the files that only its undo needed. */
    public void finish() throws IOException {
        moveFiles();
        Folders.delete(work);
        Folders.delete(own.resolve("earlier"));
    }

    /** The files as they were when the cells last had a size. */
    private Path earlier(double size) {
        return own.resolve("earlier").resolve(Values.describe(size));
    }

    private void gather(Layers layers, Cells world, Connection sorter, ExportCodec skimmer, LongConsumer progress)
            throws SQLException {
        try (Statement sql = sorter.createStatement()) {
            sql.execute("PRAGMA journal_mode = OFF");
            sql.execute("PRAGMA synchronous = OFF");
            sql.execute("CREATE TABLE lines (file TEXT, id INTEGER, text TEXT)");
        }
        sorter.setAutoCommit(false);
        long read = 0;
        try (PreparedStatement insert = sorter.prepareStatement("INSERT INTO lines VALUES (?, ?, ?)")) {
            for (String name : Folders.cellFiles(folder, layers)) {
                Page page = Page.read(folder, name, layers, skimmer);
                refuseUnlessMovable(page);
                Layer before = requireNonNull(layers.ofCell(name));
                Layer layer = new Layer(
                        before.settings(), before.folder(), before.settings().cellsIn(world));
                for (GroupText group : page.cell().groups()) {
                    insert.setString(1, layer.fileOf(group.record().transform()));
                    insert.setLong(2, group.id());
                    insert.setString(3, group.text());
                    insert.executeUpdate();
                }
                progress.accept(++read);
            }
        }
        sorter.commit();
    }

    private void writeCells(Layers layers, Connection sorter, Path earlier, ExportCodec skimmer)
            throws SQLException, IOException {
        try (Statement sql = sorter.createStatement();
                ResultSet row = sql.executeQuery("SELECT file, id, text FROM lines ORDER BY file, id")) {
            EntityRecord unread = EntityRecord.named("");
            for (boolean more = row.next(); more; ) {
                String name = row.getString(1);
                List<GroupText> groups = new ArrayList<>();
                for (; more && row.getString(1).equals(name); more = row.next()) {
                    groups.add(new GroupText(unread, List.of(row.getLong(2)), row.getString(3), null));
                }
                write(name, CellText.EMPTY.with(groups).getBytes(UTF_8));
            }
        }
        // Going back to a size gives each file the layout that it had, and brings back the empty ones.
        for (String name : Folders.cellFiles(earlier, layers)) {
            Page then = Page.read(earlier, name, layers, skimmer);
            Path now = work.resolve(NEW).resolve(name);
            String text = Files.exists(now) ? Files.readString(now) : CellText.EMPTY.with(List.of());
            if (then.fault() == null
                    && CellText.EMPTY.with(then.cell().groups()).equals(text)) {
                write(name, Files.readAllBytes(earlier.resolve(name)));
            }
        }
    }

    private void write(String name, byte[] content) throws IOException {
        ExportFolder.replace(work.resolve(NEW).resolve(name), content);
    }

    /** Each half may be run again. */
    private void moveFiles() throws IOException {
        Path marker = folder.resolve(ExportFolder.SAVING);
        if (Files.exists(work.resolve(MOVING_OUT))) {
            ExportFolder.replace(marker, new byte[0]);
            move(folder, work.resolve(OLD));
            Files.move(work.resolve(MOVING_OUT), work.resolve(MOVING_IN));
        }
        if (Files.exists(work.resolve(MOVING_IN))) {
            move(work.resolve(NEW), folder);
            ExportFolder.replace(
                    folder.resolve(ExportFolder.WORLD), Files.readAllBytes(work.resolve(ExportFolder.WORLD)));
            Files.deleteIfExists(marker);
            Files.delete(work.resolve(MOVING_IN));
        }
    }

    private void move(Path from, Path to) throws IOException {
        for (String name : Folders.cellFiles(from, Layers.read(folder))) {
            Files.createDirectories(requireNonNull(to.resolve(name).getParent()));
            Files.move(from.resolve(name), to.resolve(name), StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private void refuseUnlessMovable(Page page) {
        if (page.fault() != null) {
            refuse(page.fault());
        }
        String file = folder.resolve(page.name()).toString();
        if (page.cell().proxy() != null || page.cell().generated()) {
            refuse(file + " has an authored proxy or is marked as generated, which fits only its own cell");
        }
        if (page.cell().tail().contains("\"sameIds\"") || page.cell().head().contains("\"sameIds\"")) {
            refuse(file + " has the sameIds of a merge: bake the folder and export it again first");
        }
    }

    private static void refuse(String fault) {
        throw new InputException(fault);
    }
}
