package dev.vicinity.internal.stream.patch;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.codec.WorldKeys;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.KeyIndex;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.file.Originals;
import dev.vicinity.internal.file.SaveHistory;
import dev.vicinity.internal.file.SaveNotes;
import dev.vicinity.internal.file.Section;
import dev.vicinity.internal.merge.ForestMerge;
import dev.vicinity.internal.merge.KeyMerge;
import dev.vicinity.internal.merge.Sides;
import dev.vicinity.internal.merge.Tree;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.patch.Conflict;
import dev.vicinity.patch.PatchReport;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merges one save of an earlier release with the open world. It costs by the size of the save, and changes nothing. */
public final class SavePatcher {
    /** A group with nothing baked in it, which the patch cannot have changed. */
    private record Unbaked(LogEntry entry, String layer, boolean inVfs) {}

    private final ContentSource save;
    private final ContentSource world;
    private final Archive archive;
    private final OnGround ground;
    private final Migrator migrator;
    private final SaveNotes notes;
    private final PatchedLayers layers;
    private final PatchedCells cells;
    private final GeneratedCells generated;
    private final RecordReader reader = new RecordReader();
    private final RecordWriter writer = new RecordWriter();

    private final Sides sides = new Sides();
    /** The saved groups as they were baked, before any migration. */
    private final List<Tree> bakedGroups = new ArrayList<>();

    private final List<Unbaked> unbaked = new ArrayList<>();

    /** The baked roots of the saved groups and of the tombstones, and the cells that they were in. */
    private final LongSet bakedRoots = new LongLinkedOpenHashSet();

    private final Set<CellName> likelyCells = new LinkedHashSet<>();

    /** The entities of the groups that were in the "vfs" store, and of those that stand at once. */
    private final LongSet inVfs = new LongOpenHashSet();

    private final LongSet standing = new LongOpenHashSet();
    private final List<EntityRef> standingRoots = new ArrayList<>();
    private final List<EntityRecord> dropped = new ArrayList<>();
    private final KeyMerge keys;

    public SavePatcher(
            ContentSource save,
            SaveNotes notes,
            ContentSource world,
            Archive archive,
            Ledger ledger,
            Relief relief,
            Versions versions) {
        this.migrator = new Migrator(versions);
        this.save = versions.anyRaised() ? new MigratedSave(save, migrator::migrated) : save;
        this.world = world;
        this.archive = archive;
        this.ground = new OnGround(relief);
        this.notes = notes;
        this.layers = new PatchedLayers(save.header(), SaveHistory.of(save), world.header());
        this.cells = new PatchedCells(layers, ledger);
        this.generated = new GeneratedCells(save, notes, layers);
        this.keys = new KeyMerge(sides, notes.parents().keySet());
        save.header().standing().forEach(root -> standing.add(root.id()));
    }

    public PatchedSave patch() {
        for (int i = 0; i < save.header().layers().size(); i++) {
            int number = i;
            save.forEachLine(number, line -> readCell(number, line));
        }
        List<LogEntry> included = readTrees(Section.INCLUDED);
        readTrees(Section.LOOSE);
        readPatchedGroups();
        keepUnchangedStanding();
        ForestMerge merge = new ForestMerge(sides, indispensable(), ground);
        dropped.addAll(merge.dropped);
        LongSet includedRoots = LongOpenHashSet.toSet(included.stream().mapToLong(LogEntry::rootId));
        Map<Boolean, List<LogEntry>> trees = Map.of(true, new ArrayList<>(), false, new ArrayList<>());
        List<Tree> merged = merge.trees.stream().map(keys::scoped).toList();
        merged.forEach(keys::note);
        unbaked.stream()
                .filter(group -> !WorldKeys.in(group.entry, reader).isEmpty())
                .forEach(group -> keys.note(Tree.of(group.entry, group.layer, reader)));
        fromWorld(() -> keys.decide(new KeyIndex(world)::idOf));
        for (Tree tree : merged) {
            if (tree.layer().equals(Tree.NO_LAYER)) {
                Tree renumbered = renumbered(keys.settled(tree));
                requireNonNull(trees.get(includedRoots.contains(tree.ids()[0])))
                        .add(writer.group(renumbered.ids(), renumbered.root()));
            } else {
                file(tree, Arrays.stream(tree.ids()).anyMatch(inVfs::contains));
            }
        }
        fileUnbaked();
        return assemble(merge, trees);
    }

    private void readCell(int number, ManifestLine line) {
        LayerHeader header = save.header().layers().get(number);
        String layer = header.name();
        Originals originals = Originals.decode(save.section(Section.ORIGINALS, number, line.key()));
        for (LogEntry entry : originals.groups()) {
            Tree tree = Tree.of(entry, layer, reader);
            bakedGroups.add(tree);
            likelyCells.add(layers.cellAt(layer, tree.root().transform()));
        }
        originals.settled().forEach(entry -> sides.settled().add(Tree.of(entry, layer, reader)));
        for (LogEntry entry : save.entries(number, line.key())) {
            readGroup(entry, layer, line.inVfs());
        }
        if (line.notes().generated()) {
            generated.add(layer, line.key());
        }
        boolean isProxySet = line.proxyStored()
                || line.suppressed() != originals.suppressed()
                || (originals.hadProxy() && line.authoredRecords() == 0);
        if (isProxySet && layers.keepsItsCells(layer)) {
            byte[] proxy = line.proxyStored() ? save.proxy(number, line.key()) : new byte[0];
            cells.setProxy(new CellName(layer, header.storey(), line.key()), line, proxy);
        } else if (line.proxyStored()) {
            Log.warn("the proxy that " + save.name() + " has for cell "
                    + save.header().keyText(number, line.key()) + " of the layer " + Values.describe(layer)
                    + " is left out, since that layer now has other cells");
        }
    }

    private void readGroup(LogEntry entry, String layer, boolean isInVfs) {
        if (Ids.isBaked(entry.rootId())) {
            bakedRoots.add(entry.rootId());
        }
        if (entry.isTombstone()) {
            return;
        }
        if (standing.contains(entry.rootId())) {
            Arrays.stream(entry.ids()).forEach(standing::add);
        }
        if (Arrays.stream(entry.ids()).noneMatch(Ids::isBaked)) {
            unbaked.add(new Unbaked(entry, layer, isInVfs));
            return;
        }
        sides.saved().add(Tree.of(entry, layer, reader));
        if (isInVfs) {
            Arrays.stream(entry.ids()).forEach(inVfs::add);
        }
    }

    private List<LogEntry> readTrees(Section section) {
        List<LogEntry> trees = LogEntry.split(save.section(section));
        trees.forEach(entry -> sides.saved().add(Tree.of(entry, Tree.NO_LAYER, reader)));
        return trees;
    }

    private void readPatchedGroups() {
        LongSet ids = new LongOpenHashSet(bakedRoots);
        bakedGroups.forEach(tree -> Arrays.stream(tree.ids()).forEach(ids::add));
        List<Tree> patched = new ArrayList<>();
        sides.saved().ids().longStream().filter(Ids::isBaked).forEach(ids::add);
        for (PatchedGroups.Found group : fromWorld(() -> PatchedGroups.holding(ids, likelyCells, world, layers))) {
            patched.add(Tree.of(group.entry(), group.cell().layer(), reader));
            cells.remove(group.cell(), group.entry());
        }
        layers.undoSeamMoves(bakedGroups, patched);
        // Fields can only be compared with those of the same version.
        migrator.spareUnpatched(bakedGroups, patched);
        bakedGroups.forEach(tree -> sides.original().add(migrator.migrated(tree)));
        patched.forEach(tree -> sides.patched().add(migrator.migrated(tree)));
        // A group whose original the save lacks is taken whole: all in which it differs from the patch counts as the
        // player's doing.
        bakedRoots.forEach((long root) -> sides.original().addMissing(root, sides.patched()));
    }

    /** A group that stood for the sake of its rider is not in the save unless it was changed. */
    private void keepUnchangedStanding() {
        LongSet baked = LongOpenHashSet.toSet(standing.longStream()
                .filter(id -> Ids.isBaked(id)
                        && !sides.saved().has(id)
                        && !sides.patched().has(id)));
        fromWorld(() -> PatchedGroups.holding(baked, List.of(), world, layers))
                .forEach(group -> standingRoots.add(new EntityRef(group.entry().rootId())));
        if (!generated.renumbers()) {
            save.header().standing().stream()
                    .filter(root -> Ids.isGenerated(root.id()))
                    .forEach(standingRoots::add);
        }
    }

    /** The game's own entities, and those that it had the save include. */
    private LongSet indispensable() {
        LongSet ids = LongOpenHashSet.toSet(notes.own().stream().mapToLong(EntityRef::id));
        Table members = table(Section.MEMBERS);
        IntStream.range(0, members.size())
                .mapToObj(members::keyAt)
                .filter(EntityRef.class::isInstance)
                .forEach(member -> ids.add(((EntityRef) member).id()));
        return ids;
    }

    private void fileUnbaked() {
        Set<CellName> covered = generated.covered();
        covered.forEach(cells::markGenerated);
        for (Unbaked group : unbaked) {
            Tree tree = Tree.of(group.entry, group.layer, reader);
            boolean isMadeAnew = Ids.isGenerated(tree.ids()[0])
                    && notes.seeds().containsKey(group.layer)
                    && !layers.keepsItsCells(group.layer)
                    && !standing.contains(tree.ids()[0])
                    && !covered.contains(layers.cellAt(group.layer, tree.root().transform()));
            if (isMadeAnew) {
                dropped.add(tree.root());
            } else {
                file(tree, group.inVfs);
            }
        }
    }

    private void file(Tree group, boolean isInVfs) {
        Tree renumbered = renumbered(keys.settled(group));
        cells.add(renumbered, isInVfs);
        if (!standing.isEmpty() && Arrays.stream(group.ids()).anyMatch(standing::contains)) {
            standingRoots.add(new EntityRef(renumbered.ids()[0]));
        }
    }

    private Tree renumbered(Tree tree) {
        return !generated.renumbers()
                ? tree
                : new Tree(
                        Arrays.stream(tree.ids()).map(generated).toArray(),
                        References.map(tree.root(), generated),
                        tree.layer());
    }

    /** {@code trees} are those outside groups, by whether they were included. */
    private PatchedSave assemble(ForestMerge merge, Map<Boolean, List<LogEntry>> trees) {
        Header was = save.header();
        Header now = world.header();
        Map<Section, byte[]> sections = new HashMap<>();
        trees.forEach((isIncluded, entries) ->
                sections.put(isIncluded ? Section.INCLUDED : Section.LOOSE, LogEntry.join(entries)));
        for (Section section : List.of(Section.DATA, Section.MEMBERS)) {
            if (save.section(section).length > 0) {
                sections.put(section, RecordWriter.table(References.map(table(section), generated)));
            }
        }
        SaveNotes patchedNotes = notes.inWorld(now.contentHash(), generated);
        PatchReport report = new PatchReport(
                was.contentHash(),
                now.contentHash(),
                Stream.concat(
                                merge.conflicts.stream(),
                                keys.conflicts.stream()
                                        .map(each -> new Conflict(
                                                new EntityRef(generated.applyAsLong(
                                                        each.entity().id())),
                                                each.name(),
                                                each.property(),
                                                each.saved(),
                                                null)))
                        .toList(),
                dropped.stream()
                        .map(record -> Versions.unstamped(References.map(record, generated)))
                        .toList());
        // The ids that generated entities were given may have been used since, so they must count as another run's.
        Header header = new Header(
                now.contentHash(),
                now.grid(),
                generated.nextId(),
                layers.headers(),
                generated.renumbers() ? UUID.randomUUID().toString() : was.run(),
                standingRoots,
                was.derivationOfNewLayers(),
                List.of());
        PatchedSave patched = new PatchedSave(save, header, patchedNotes, report);
        sections.forEach(patched::replace);
        cells.writeTo(patched, fromWorld(() -> cells.readLines(world)));
        return patched;
    }

    private Table table(Section section) {
        byte[] bytes = save.section(section);
        return bytes.length == 0 ? Table.EMPTY : RecordReader.table(bytes);
    }

    /** A fault of the world file is no damage to the save. */
    private <T> T fromWorld(Supplier<T> read) {
        try {
            return archive.call(unused -> read.get());
        } catch (StoreException e) {
            throw new InputException(String.valueOf(e.getMessage()));
        }
    }
}
