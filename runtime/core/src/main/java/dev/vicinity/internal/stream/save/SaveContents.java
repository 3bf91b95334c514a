package dev.vicinity.internal.stream.save;

import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.SaveHistory;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.reference.IdSet;
import dev.vicinity.internal.stamp.SavedStamps;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A save that has been read through once and found whole, so that restoring it cannot stop halfway. */
public final class SaveContents {
    final ContentSource file;
    final Header header;
    final @Nullable Table data;
    final double time;
    final SavedStamps stamps;
    final SaveNotes notes;
    final @Nullable SaveHistory history;

    /** Whether the save has notes, and so holds the loose entities too. */
    final boolean holdsLoose;

    /** The included and the loose trees. */
    final List<LogEntry> trees;

    /** The trees, and then the groups that stand at once, built with their saved ids only to be inspected. */
    final List<LiveEntity> previews = new ArrayList<>();

    /** The names of the included entities that take over a namesake, by id. */
    final Long2ObjectMap<String> includedNames = new Long2ObjectLinkedOpenHashMap<>();

    /** The saved entities that did not come from the store. */
    final LongSet own = new LongLinkedOpenHashSet();

    /** The standing entities that the save is known to replace. */
    final Set<LiveEntity> replaced = new HashSet<>();

    /** For the game's own entities that an earlier restore brought into this run: their ids here, by saved id. */
    final Long2LongMap broughtBefore = new Long2LongLinkedOpenHashMap();

    /** The saved entities that an earlier run had as the game's own, wherever they are by now. */
    final LongList withOrigins = new LongArrayList();

    final IdSet generatedIds = new IdSet();

    private final World world;
    private final ScenePort scene;
    private final SavedRuns runs;
    final SavedIds ids;
    private final LongSet standAtOnce = new LongOpenHashSet();
    private final LongSet inTrees = new LongOpenHashSet();

    SaveContents(ContentSource file, SaveNotes notes, World world, ScenePort scene, SavedIds ids, SavedRuns runs) {
        this.file = file;
        this.world = world;
        this.scene = scene;
        this.ids = ids;
        this.runs = runs;
        this.header = file.header();
        // Checksums do not cover a block that a damaged index hides.
        if (!file.structuralFaults().isEmpty()) {
            throw new DamagedDataException("its tables and their indexes do not agree");
        }
        if (header.nextId() > Ids.MOST_OF_A_SAVE) {
            throw new DamagedDataException("it claims more ids than a run can use");
        }
        byte[] encodedData = file.section(Section.DATA);
        data = encodedData.length == 0 ? null : RecordReader.table(encodedData);
        this.notes = notes;
        holdsLoose = notes.isWritten();
        history = SaveHistory.of(file);
        time = WorldClock.decode(file.section(Section.CLOCK));
        stamps = SavedStamps.decode(file.section(Section.STAMPS));
        ids.lastWorld = notes.lastWorld();
        notes.own().forEach(entity -> own.add(entity.id()));
        header.standing().forEach(root -> standAtOnce.add(root.id()));
        List<LogEntry> included = LogEntry.split(file.section(Section.INCLUDED));
        List<LogEntry> loose = LogEntry.split(file.section(Section.LOOSE));
        trees = Stream.concat(included.stream(), loose.stream()).toList();
        RecordReader reader = new RecordReader();
        included.forEach(entry ->
                includedNames.put(entry.rootId(), checkTree(entry, reader).name()));
        loose.forEach(entry -> checkTree(entry, reader));
        readIncludedMembers();
        for (int i = 0; i < header.layers().size(); i++) {
            int layer = i;
            file.forEachLine(layer, line -> {
                content(layer, line).stream()
                        .filter(entry -> !entry.isTombstone())
                        .forEach(entry -> check(entry, reader));
                proxy(layer, line);
            });
        }
    }

    /** What names one of the game's own entities in the saves of all runs. */
    String originOf(long savedId) {
        return notes.origins().getOrDefault(new EntityRef(savedId), header.run() + ":" + savedId);
    }

    /** Refuses a tree that cannot be drawn. */
    static void checkDrawable(LiveEntity top, ScenePort scene) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            scene.checkDrawable(each);
        }
    }

    List<LogEntry> content(int layer, ManifestLine line) {
        return file.entries(layer, line.key());
    }

    List<EntityRecord> proxy(int layer, ManifestLine line) {
        return line.proxyStored() ? new RecordReader().records(file.proxy(layer, line.key())) : List.of();
    }

    private void readIncludedMembers() {
        byte[] encoded = file.section(Section.MEMBERS);
        Table members = encoded.length == 0 ? Table.EMPTY : RecordReader.table(encoded);
        for (int i = 0; i < members.size(); i++) {
            if (!(members.keyAt(i) instanceof EntityRef member && members.valueAt(i) instanceof String name)) {
                throw new DamagedDataException("an included entity has no name");
            }
            includedNames.put(member.id(), name);
        }
    }

    private EntityRecord checkTree(LogEntry entry, RecordReader reader) {
        standAtOnce.add(entry.rootId());
        EntityRecord root = check(entry, reader);
        if (!Arrays.stream(entry.ids()).allMatch(inTrees::add)) {
            throw new DamagedDataException("two entities have one id");
        }
        return root;
    }

    private EntityRecord check(LogEntry entry, RecordReader reader) {
        // No component is older than its type by now, so this only refuses one that is newer.
        EntityRecord root = world.types.versions.migrated(reader.group(entry));
        Arrays.stream(entry.ids()).forEach(this::note);
        if (standAtOnce.contains(entry.rootId())) {
            LiveEntity preview = Group.build(entry, reader);
            checkDrawable(preview, scene);
            previews.add(preview);
        }
        return root;
    }

    private void note(long id) {
        if (id >= header.nextId() && !Ids.isLasting(id)) {
            throw new DamagedDataException("the id " + id + " is not one of its run's");
        }
        if (inTrees.contains(id)) {
            throw new DamagedDataException("two entities have one id");
        }
        if (Ids.isGenerated(id)) {
            generatedIds.add(id);
        }
        if (!notes.origins().isEmpty() && notes.origins().containsKey(new EntityRef(id))) {
            withOrigins.add(id);
        }
        long brought = !ids.isOfThisRun && runs.hasOrigins() ? runs.idOf(originOf(id)) : SavedRun.NONE;
        if (brought != SavedRun.NONE) {
            broughtBefore.put(id, brought);
        }
        LiveEntity standing = world.get(ids.known(id));
        if (standing != null) {
            replaced.add(standing);
        }
    }
}
