package dev.vicinity.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.vicinity.authoring.text.CellText;
import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.authoring.text.GroupText;
import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.codec.References;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.json.value.ValueInput;
import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.note.Definition;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.internal.reference.IdClaims;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@link ExportCodec} of one folder. It reads each prefab once. */
public final class CellCodec implements ExportCodec {
    /** The ids of records that have none lie so far above the first, and within as much again. */
    private static final long HASHED_IDS = 1L << 42;

    /** An array of numbers, which reads better on one line. No string has a line's end in it. */
    private static final Pattern NUMBERS = Pattern.compile("\\[\\n[-+.,0-9E\\s]*\\]");

    private static final Pattern SAME_IDS = Pattern.compile("(?s)(\"sameIds\"\\s*:\\s*)\\[.*?]\\s*]");

    private final Path folder;
    private final InputChecks checks;
    private final LongFunction<@Nullable Object> targets;
    private final Prefabs prefabs;
    private final Outlines outlines;
    private final RecordWriter encoder = new RecordWriter();
    private final Map<String, PrefabTexts.Prefab> byFile = new HashMap<>();
    private final Map<String, String> outlineTexts = new HashMap<>();
    private final PrefabTexts copies = new PrefabTexts((record, id) -> textsOf(record));

    /** {@code unsaved} gives the text of an outline that is not in the folder yet. */
    public CellCodec(
            Path folder,
            InputChecks checks,
            LongFunction<@Nullable Object> targets,
            Prefabs prefabs,
            Function<String, @Nullable String> unsaved) {
        this.folder = folder;
        this.checks = checks;
        this.targets = targets;
        this.prefabs = prefabs;
        this.outlines = new Outlines(folder, checks, prefabs, unsaved);
    }

    @Override
    public CellText readCell(String name, byte[] bytes) {
        RecordInput.Context context = context();
        List<RecordInput> inputs = new ArrayList<>();
        List<EntityRecord> records = new ArrayList<>();
        List<EntityRecord> proxy = new ArrayList<>();
        Set<String> given = new HashSet<>();
        Map<Long, Long> sameIds = new HashMap<>(0);
        JsonInput.document(
                folder.resolve(name).toString(),
                bytes,
                in -> in.fields("an object with groups", JsonSources.OF_A_CELL, field -> {
                    switch (field) {
                        case "groups" ->
                            in.array("an array of records", index -> {
                                inputs.add(new RecordInput(in, context, false));
                                records.add(inputs.get(index).read());
                            });
                        case "proxy" -> {
                            in.array("an array of records", i -> proxy.add(new RecordInput(in, context, true).read()));
                            given.add(field);
                        }
                        case "generated" -> given.add(in.flag() ? field : "");
                        default ->
                            in.array("an array of pairs of ids", index -> {
                                List<Long> pair = JsonSources.pairOfIds(in);
                                sameIds.put(pair.get(0), pair.get(1));
                            });
                    }
                }));
        GroupSpans spans = new GroupSpans(new String(bytes, UTF_8));
        Map<String, Integer> twins = new HashMap<>(0);
        // A twin that has been edited since has its hash written as its id.
        LongSet written = LongOpenHashSet.toSet(inputs.stream().mapToLong(input -> input.ids()[0]));
        List<GroupText> groups = new ArrayList<>(records.size());
        for (int i = 0; i < records.size(); i++) {
            String text = spans.groups.get(i);
            GroupText group;
            do {
                group = group(
                        records.get(i),
                        inputs.get(i),
                        text,
                        () -> hashed(name + twins.merge(text, 1, Integer::sum) + text));
            } while (inputs.get(i).ids()[0] == 0 && written.contains(group.id()));
            groups.add(group);
        }
        return new CellText(
                groups,
                withPairsOfDescendants(spans.head, sameIds, groups),
                withPairsOfDescendants(spans.tail, sameIds, groups),
                given.contains("proxy") ? OwnRefs.withoutIds(proxy) : null,
                given.contains("generated"),
                !sameIds.isEmpty());
    }

    @Override
    public GroupText readGroup(String name, String text, long root) {
        List<GroupText> read = new ArrayList<>(1);
        JsonInput.document(folder.resolve(name).toString(), text, in -> {
            RecordInput input = new RecordInput(in, context(), false);
            read.add(group(input.read(), input, text, () -> root));
        });
        return read.get(0);
    }

    @Override
    public String write(EntityRecord record, List<Long> ids) {
        long[] all = ids.stream().mapToLong(id -> id).toArray();
        return text(() -> JsonText.of(OwnRefs.resolve(record, part -> all[part]), copies, targets, all));
    }

    @Override
    public int bytesOf(GroupText group) {
        return encoder.group(group.ids().stream().mapToLong(id -> id).toArray(), group.record())
                .size();
    }

    @Override
    public Map<String, String> outlinesOf(EntityRecord record) {
        Map<String, String> files = new HashMap<>(0);
        for (EntityRecord part : record.anyHas(Builtin.PREFAB) ? Parts.of(record) : List.<EntityRecord>of()) {
            PrefabTexts.Prefab prefab = textsOf(part);
            if (prefab != null && prefab.outline() != null) {
                String file = Outlines.fileOf(prefab.outline());
                files.put(
                        file,
                        outlineTexts.computeIfAbsent(
                                file,
                                unused -> text(() -> {
                                    StringWriter out = new StringWriter();
                                    Outlines.text(prefab.definition()).write(out);
                                    return out.toString();
                                })));
            }
        }
        return files;
    }

    @Override
    public EntityRecord prefab(String file) {
        return prefabs.get(file, checks);
    }

    @Override
    public String writePrefab(EntityRecord record, List<Long> ids) {
        List<String> paths = Parts.paths(record);
        Map<Long, String> own = new HashMap<>();
        for (int part = 0; part < ids.size(); part++) {
            own.put(ids.get(part), part == 0 ? record.name() : paths.get(part));
        }
        EntityRecord closed = Parts.map(record, (number, part) -> {
            Table components = part.components();
            for (String type : components.names()) {
                Table fields = (Table) requireNonNull(components.get(type));
                components = components.with(type, referringOnlyTo(own.keySet(), fields));
            }
            Table attributes = referringOnlyTo(own.keySet(), part.attributes());
            return new EntityRecord(part.name(), part.transform(), components, attributes, part.children());
        });
        PrefabTexts nested = new PrefabTexts((part, id) -> {
            PrefabTexts.Prefab prefab = textsOf(part);
            return prefab == null ? null : new PrefabTexts.Prefab(prefab.definition(), null, prefab.paths());
        });
        return NUMBERS.matcher(text(() -> JsonText.page(closed, nested, own::get)))
                .replaceAll(numbers -> numbers.group().replaceAll("\\s", "").replace(",", ", "));
    }

    @Override
    public @Nullable String nameOf(EntityRef reference) {
        return targets.apply(reference.id()) instanceof String name ? name : null;
    }

    @Override
    public String writeValue(Object value) {
        return text(() -> JsonText.of(value, targets));
    }

    @Override
    public Object readValue(String json) {
        List<Object> read = new ArrayList<>(1);
        JsonInput.document("the text", json.getBytes(UTF_8), in -> read.add(new ValueInput(in, checks).value(1)));
        return read.get(0);
    }

    private RecordInput.Context context() {
        return new RecordInput.Context(checks, prefabs, IdClaims.apart(), null, outlines);
    }

    /** {@code root} gives the id of a root that has none. The others that have none count on from that, or from a hash. */
    private static GroupText group(EntityRecord record, RecordInput input, String text, LongSupplier root) {
        long[] ids = input.ids();
        List<Long> lacking = new ArrayList<>(0);
        long first = 0;
        for (int i = 0; i < ids.length; i++) {
            if (ids[i] == 0) {
                if (first == 0) {
                    first = i == 0 ? root.getAsLong() : hashed(text);
                }
                ids[i] = first + i;
                lacking.add(ids[i]);
            }
        }
        return new GroupText(
                OwnRefs.resolve(record, part -> ids[part]), LongList.of(ids), Set.copyOf(lacking), text, input.layer());
    }

    private static long hashed(String text) {
        return Ids.FIRST_BAKED
                + HASHED_IDS
                + Math.floorMod(Fingerprints.ofName(text), HASHED_IDS - Limits.GROUP_ENTITIES);
    }

    /** A bake takes a pair of roots to stand for their descendants only while those are in the same file, so they are spelt out. */
    private static String withPairsOfDescendants(String text, Map<Long, Long> sameIds, List<GroupText> groups) {
        if (sameIds.isEmpty()) {
            return text;
        }
        Map<Long, Long> all = new TreeMap<>(sameIds);
        sameIds.forEach((gone, kept) -> {
            long root = kept;
            for (int step = 0; step < sameIds.size(); step++) {
                root = sameIds.getOrDefault(root, root);
            }
            for (GroupText group : groups) {
                for (int i = 1;
                        i < group.ids().size()
                                && group.id() == root
                                && group.ids().get(i) == root + i;
                        i++) {
                    all.put(gone + i, kept + i);
                }
            }
        });
        String pairs = all.entrySet().stream()
                .map(pair -> "[" + pair.getKey() + "," + pair.getValue() + "]")
                .collect(Collectors.joining(", ", "[", "]"));
        return all.equals(sameIds) ? text : SAME_IDS.matcher(text).replaceFirst("$1" + pairs);
    }

    private PrefabTexts.@Nullable Prefab textsOf(EntityRecord record) {
        String file = Prefabs.fileOf(record);
        return file == null
                ? null
                : byFile.computeIfAbsent(
                        file,
                        unused -> PrefabTexts.Prefab.of(
                                new Definition(file, Parts.withComponent(prefab(file), Builtin.PREFAB, null))));
    }

    private static Table referringOnlyTo(Set<Long> ids, Table values) {
        Table kept = values;
        for (int i = 0; values.refersToEntities() && i < values.size(); i++) {
            boolean[] leaves = {false};
            References.map(Table.of(1, values.valueAt(i)), id -> {
                leaves[0] |= !ids.contains(id);
                return id;
            });
            kept = leaves[0] ? kept.with(values.keyAt(i), null) : kept;
        }
        return kept;
    }

    private interface Writing {
        String run() throws IOException;
    }

    private static String text(Writing writing) {
        try {
            return writing.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
