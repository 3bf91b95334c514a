package dev.vicinity.internal.json;

import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.reference.BakeChecks;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.edit.ContentAdder;
import dev.vicinity.internal.stream.edit.ProxyEditor;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams files of records, and exported folders, into the store.
 *
 * @param progress told of the entities in each group that is filed
 */
public record JsonSources(
        Configuration configuration,
        ContentAdder adder,
        ProxyEditor proxyEditor,
        Generators generators,
        BakeChecks checks,
        Prefabs prefabs,
        StampBook stamps,
        IntConsumer progress) {
    static final List<String> OF_A_CELL = List.of("groups", "proxy", "generated", "sameIds");

    public void readArray(Path file) {
        JsonInput.document(file, in -> in.array("an array of records", index -> group(in, null, null)));
    }

    public void readLines(Path file) {
        JsonInput.lines(file, in -> group(in, null, null));
    }

    /**
     * The export's own cell size and origin are taken, unless they are {@code fixed}. What was edited in it is added to {@code edits}.
     * Returns whether new ids are to follow a gap, which would change the hash of an older export. So that has one only
     * in a project with the merge driver, which no version that wrote it had.
     */
    public boolean readExport(Path folder, Settings fixed, HandEdits edits) throws IOException {
        if (!Files.exists(folder.resolve(Layout.WORLD))) {
            throw new InputException(folder + " is a folder but not an export: it has no " + Layout.WORLD);
        }
        WorldPage world = WorldPage.read(folder);
        if (world.unfinished) {
            throw new InputException(folder + " is an export that was stopped partway: export it again");
        }
        if (Files.exists(folder.resolve(Layout.SAVING))) {
            throw new InputException(folder
                    + " is in the middle of a save: if its editor was stopped, run vicinity edit, which finishes that");
        }
        edits.addThoseIn(folder);
        try {
            Settings settings = new Settings();
            if (fixed.cellSize() == null) {
                settings.cellSize(world.cellSize);
            }
            if (fixed.gridOriginX() == null) {
                settings.gridOrigin(world.originX, world.originZ);
            }
            configuration.configure(
                    world.wrapX == 0 && world.wrapZ == 0 ? settings : settings.wrap(world.wrapX, world.wrapZ));
        } catch (InputException e) {
            throw new InputException(folder.resolve(Layout.WORLD) + ": " + e.getMessage());
        }
        Outlines outlines = new Outlines(folder, checks, prefabs, name -> null);
        for (Path entry : Layout.entries(folder)) {
            if (Layout.isLayer(entry)) {
                readLayer(entry, world.squares(), outlines);
            } else if (Files.isDirectory(entry)
                    && !entry.endsWith(StampFiles.FOLDER)
                    && Layout.entries(entry).stream().anyMatch(file -> Layout.keyOf(file) != null)) {
                throw new InputException(
                        entry + " has the files of cells, but no " + Layout.LAYER + " to name their layer");
            }
        }
        StampFiles.readAll(folder).forEach(stamps::put);
        SkippedFiles.warnOfThoseIn(folder);
        return world.spreadsIds() || Layout.isMergedByGit(folder);
    }

    private void readLayer(Path folder, Lattice madeFor, Outlines outlines) throws IOException {
        LayerPage layer = LayerPage.read(folder);
        configuration.setLayer(layer.name, layer.settings);
        if (layer.derivation != null) {
            proxyEditor.derive(layer.derivation.layer(layer.name));
        }
        for (Path file : Layout.entries(folder)) {
            String key = Layout.keyOf(file);
            if (key != null) {
                JsonInput.document(file, in -> cell(in, key, layer.name, madeFor, outlines));
            }
        }
    }

    private void cell(JsonInput in, String key, String layer, Lattice madeFor, Outlines outlines) throws IOException {
        List<EntityRecord> proxy = new ArrayList<>();
        Set<String> given = new HashSet<>();
        List<List<Long>> sameIds = new ArrayList<>();
        Long2IntMap sizes = new Long2IntOpenHashMap();
        in.fields("an object with groups", OF_A_CELL, field -> {
            switch (field) {
                case "groups" ->
                    in.array("an array of records", index -> {
                        long[] ids = group(in, layer, outlines);
                        sizes.put(ids[0], (int) IntStream.range(0, ids.length)
                                .takeWhile(i -> ids[i] == ids[0] + i)
                                .count());
                    });
                case "sameIds" -> in.array("an array of pairs of ids", index -> sameIds.add(pairOfIds(in)));
                case "proxy" -> {
                    in.array(
                            "an array of records",
                            index -> proxy.add(new RecordInput(in, context(outlines), true).read()));
                    given.add(field);
                }
                default -> {
                    if (in.flag()) {
                        given.add(field);
                    }
                }
            }
        });
        checks.redirect(sameIds, sizes);
        if (given.contains("proxy")) {
            requireSquares(madeFor, "proxy");
            proxyEditor.setChecked(key, proxy, layer);
        }
        if (given.contains("generated")) {
            requireSquares(madeFor, "generated");
            generators.markMade(key, layer);
        }
    }

    static List<Long> pairOfIds(JsonInput in) throws IOException {
        List<Long> pair = new ArrayList<>();
        if (in.array("a pair of ids", index -> pair.add(BakeChecks.bakedId(in.number()))) != 2) {
            throw new InputException("expected a pair of ids, got " + pair.size());
        }
        return pair;
    }

    private void requireSquares(Lattice madeFor, String field) {
        Lattice now = configuration.shape().grid();
        if (!madeFor.hasSquaresOf(now)) {
            String origin = now.isShifted() && !madeFor.isShifted() ? " and no gridOrigin" : "";
            throw new InputException("it was made for " + madeFor.describe() + origin + ", and fits no other")
                    .in(field);
        }
    }

    private RecordInput.Context context(@Nullable Outlines outlines) {
        return new RecordInput.Context(checks, prefabs, checks, null, outlines);
    }

    /** Returns its ids. */
    private long[] group(JsonInput in, @Nullable String layer, @Nullable Outlines outlines) throws IOException {
        RecordInput input = new RecordInput(in, context(outlines), false);
        in.peek();
        String start = in.mark();
        EntityRecord record = input.read();
        long[] ids = input.ids();
        adder.addChecked(record, ids, input.layer() == null ? layer : input.layer(), () -> in.place(start));
        progress.accept(record.size());
        return ids;
    }
}
