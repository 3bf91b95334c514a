package dev.vicinity.editor.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.ExportFolder;
import dev.vicinity.authoring.text.CellText;
import dev.vicinity.authoring.text.Cells;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.authoring.text.GroupText;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a saved folder into cells of another size, in a heap that does not follow the map's. The new files are made aside. The
 * old ones are kept until {@code world.json} has the new size, and if it never gets that, {@link #recover} puts them back.
 */
public final class Regrid {
    private static final Pattern CELL_SIZE = Pattern.compile("(\"cellSize\"\\s*:\\s*)([-+.0-9eE]+)");
    private static final String NEW = "new";
    private static final String OLD = "old";
    private static final String MOVING_OUT = "moving-out";
    private static final String MOVING_IN = "moving-in";

    /** The files of the cells as they were before a change of size, which are kept for its undo. */
    public static final class Earlier {
        private final Path files;
        private final long content;
        private final String size;
        private Originals originals = new Originals();

        private Earlier(Path files, long content, String size) {
            this.files = files;
            this.content = content;
            this.size = size;
        }

        /** Tells the document that these files have gone, and which have come back. */
        public void replacedIn(Document document, @Nullable Earlier back) {
            originals = document.originals;
            document.originals = back == null ? new Originals() : back.originals;
        }
    }

    private final Path folder;
    private final Path kept;
    private final Path work;

    /** {@code own} is the folder of the editor's own files. */
    public Regrid(Path folder, Path own) {
        this.folder = folder;
        kept = own.resolve("earlier");
        work = own.resolve("regrid");
    }

    /**
     * For any thread. If it fails, the folder is as it was.
     *
     * @param back what an earlier run has left. Its very files come back if they have the groups that the folder has
     * @param progress is told how many files have been read
     */
    public Earlier run(double size, @Nullable Earlier back, ExportCodec skimmer, LongConsumer progress)
            throws IOException {
        Layers layers = Layers.read(folder);
        if (layers.world().cellSize() == size) {
            refuse("they have that size already");
        }
        layers.faults().values().forEach(Regrid::refuse);
        Cells world = layers.world().cells().withSize(size);
        for (Layer layer : layers.byFolder().values()) {
            Cells cells = layer.settings().cellsIn(world);
            cells.withSize(cells.size());
        }
        Matcher settings = CELL_SIZE.matcher(Files.readString(folder.resolve(ExportFolder.WORLD)));
        if (!settings.find()) {
            refuse(folder.resolve(ExportFolder.WORLD) + " does not spell cellSize plainly");
        }
        Folders.delete(work);
        Files.createDirectories(work.resolve(OLD));
        long stamps = stampOfAll(layers);
        long content = prepare(layers, world, back, skimmer, progress);
        Files.createDirectories(kept);
        Earlier left = new Earlier(Files.createTempDirectory(kept, "").resolve(OLD), content, settings.group(2));
        ExportFolder.replace(
                work.resolve(ExportFolder.WORLD),
                settings.replaceFirst("$1" + (back == null ? Values.describe(size) : back.size))
                        .getBytes(UTF_8));
        if (stamps != stampOfAll(Layers.read(folder))) {
            refuse("something else has changed " + folder + " meanwhile");
        }
        ExportFolder.replace(work.resolve(MOVING_OUT), new byte[0]);
        try {
            moveFiles();
        } finally {
            settle();
        }
        Files.move(work.resolve(OLD), left.files);
        Folders.delete(work);
        return left;
    }

    /** Whether the folder has only some of its files, until {@link #recover} is called. */
    public boolean isHalfDone() {
        return Files.exists(work.resolve(MOVING_OUT)) || Files.exists(work.resolve(MOVING_IN));
    }

    /** Leaves the folder with all the old cells or all the new, after a run that was cut short. */
    public void recover() throws IOException {
        settle();
        Folders.delete(work);
    }

    /** Deletes the files that only an undo needs. */
    public void forgetEarlier() throws IOException {
        Folders.delete(kept);
    }

    /** Makes the new files aside, and returns a hash of the groups. */
    private long prepare(Layers layers, Cells world, @Nullable Earlier back, ExportCodec skimmer, LongConsumer progress)
            throws IOException {
        try (Connection sorter = ExportFolder.openDatabase(work.resolve("groups.db"))) {
            long content = gather(layers, world, sorter, skimmer, progress);
            if (back != null && back.content == content && Files.exists(back.files)) {
                Files.move(back.files, work.resolve(NEW));
            } else {
                writeCells(sorter);
            }
            return content;
        } catch (SQLException e) {
            throw new IOException("cannot sort the groups in " + work + ": " + e.getMessage(), e);
        }
    }

    private long stampOfAll(Layers layers) {
        return Stream.concat(Stream.of(ExportFolder.WORLD), Folders.cellFiles(folder, layers).stream())
                .mapToLong(name -> FileStamp.of(folder.resolve(name)))
                .sum();
    }

    private long gather(Layers layers, Cells world, Connection sorter, ExportCodec skimmer, LongConsumer progress)
            throws SQLException {
        try (Statement sql = sorter.createStatement()) {
            sql.execute("PRAGMA journal_mode = OFF");
            sql.execute("PRAGMA synchronous = OFF");
            sql.execute("CREATE TABLE lines (file TEXT, id INTEGER, text TEXT)");
        }
        sorter.setAutoCommit(false);
        long read = 0;
        long content = 0;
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
                    content += FileStamp.ofName(layer.folder() + group.text());
                }
                progress.accept(++read);
            }
        }
        sorter.commit();
        return content;
    }

    private void writeCells(Connection sorter) throws SQLException, IOException {
        try (Statement sql = sorter.createStatement();
                ResultSet row = sql.executeQuery("SELECT file, id, text FROM lines ORDER BY file, id")) {
            EntityRecord unread = EntityRecord.named("");
            for (boolean more = row.next(); more; ) {
                String name = row.getString(1);
                List<GroupText> groups = new ArrayList<>();
                for (; more && row.getString(1).equals(name); more = row.next()) {
                    groups.add(new GroupText(unread, List.of(row.getLong(2)), Set.of(), row.getString(3), null));
                }
                ExportFolder.replace(
                        work.resolve(NEW).resolve(name),
                        CellText.EMPTY.with(groups).getBytes(UTF_8));
            }
        }
    }

    /** The new files stay aside too, so that they can be told from those that someone else puts into the folder. */
    private void moveFiles() throws IOException {
        Layers layers = Layers.read(folder);
        ExportFolder.replace(folder.resolve(ExportFolder.SAVING), new byte[0]);
        for (String name : Folders.cellFiles(folder, layers)) {
            Files.createDirectories(work.resolve(OLD).resolve(Layers.folderOf(name)));
            Files.move(folder.resolve(name), work.resolve(OLD).resolve(name));
        }
        Files.move(work.resolve(MOVING_OUT), work.resolve(MOVING_IN));
        for (String name : Folders.cellFiles(work.resolve(NEW), layers)) {
            Path file = work.resolve(NEW).resolve(name);
            if (!Folders.link(folder.resolve(name), file)) {
                ExportFolder.replace(folder.resolve(name), Files.readAllBytes(file));
            }
        }
        ExportFolder.replace(folder.resolve(ExportFolder.WORLD), Files.readAllBytes(work.resolve(ExportFolder.WORLD)));
    }

    /** Takes the moves back, unless all were made. A file that has come from elsewhere meanwhile stays. It may be run again. */
    private void settle() throws IOException {
        if (!isHalfDone()) {
            return;
        }
        if (!areSame(folder.resolve(ExportFolder.WORLD), work.resolve(ExportFolder.WORLD))) {
            Layers layers = Layers.read(folder);
            if (Files.exists(work.resolve(MOVING_IN))) {
                for (String name : Folders.cellFiles(folder, layers)) {
                    if (areSame(folder.resolve(name), work.resolve(NEW).resolve(name))) {
                        Files.delete(folder.resolve(name));
                    }
                }
                Files.move(work.resolve(MOVING_IN), work.resolve(MOVING_OUT));
            }
            for (String name : Folders.cellFiles(work.resolve(OLD), layers)) {
                if (!Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                    Files.move(work.resolve(OLD).resolve(name), folder.resolve(name));
                }
            }
        }
        Files.deleteIfExists(folder.resolve(ExportFolder.SAVING));
        Files.deleteIfExists(work.resolve(MOVING_IN));
        Files.deleteIfExists(work.resolve(MOVING_OUT));
    }

    private static boolean areSame(Path one, Path other) throws IOException {
        return Files.exists(one) && Files.exists(other) && Files.mismatch(one, other) < 0;
    }

    private void refuseUnlessMovable(Page page) {
        if (page.fault() != null) {
            refuse(page.fault());
        }
        String file = folder.resolve(page.name()).toString();
        if (page.cell().proxy() != null || page.cell().generated()) {
            refuse(file + " has an authored proxy or is marked as generated, which fits only its own cell");
        }
        if (page.cell().hasSameIds()) {
            refuse(file + " has the sameIds of a merge: bake the folder and export it again first");
        }
    }

    private static void refuse(String fault) {
        throw new InputException(fault);
    }
}
