package dev.vicinity.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.internal.codec.RecordWriter;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.note.Definition;
import dev.vicinity.internal.prefab.part.Outline;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The files in which an export lists the parts that its prefabs had. Each is named by a hash of what tells those parts apart, and
 * none is ever deleted, so a copy still finds its own after a merge in git.
 */
final class Outlines {
    /** No layer's folder starts like this. */
    static final String FOLDER = "_parts";

    private static final Pattern NAME = Pattern.compile("[0-9a-z]{8}");
    private static final long NAMES = 2_821_109_907_456L;

    /**
     * An outline, held against the prefab as it is now.
     *
     * @param numbers for each part of the outline, its number in the prefab
     * @param paths of the prefab's parts
     */
    record Followed(EntityRecord record, IntList numbers, List<String> paths) {}

    private final Path export;
    private final Function<String, @Nullable String> unsaved;
    private final RecordInput.Context plain;
    private final Map<List<@Nullable String>, Followed> followed = new HashMap<>();

    /** {@code unsaved} gives the text of one that has no file yet. */
    Outlines(Path export, InputChecks checks, Prefabs prefabs, Function<String, @Nullable String> unsaved) {
        this.unsaved = unsaved;
        this.export = export;
        this.plain = new RecordInput.Context(checks, prefabs, null, null, null);
    }

    static String nameOf(Definition prefab) {
        EntityRecord named = EntityRecord.named(prefab.file())
                .withChildren(Outline.briefOf(prefab.record()).children());
        long hash = UUID.nameUUIDFromBytes(new RecordWriter().records(List.of(named), false))
                .getLeastSignificantBits();
        return Long.toString(NAMES + Math.floorMod(hash, NAMES), Character.MAX_RADIX)
                .substring(1);
    }

    static String fileOf(String name) {
        return FOLDER + "/" + name + ".json";
    }

    static ExportFiles.Text text(Definition prefab) {
        return out -> {
            String separator = "[\n";
            for (EntityRecord child : Outline.of(prefab.record()).children()) {
                out.append(separator).append(JsonText.of(child, PrefabTexts.NONE, JsonText.BY_ID));
                separator = ",\n";
            }
            out.write("\n]\n");
        };
    }

    Followed follow(String name, EntityRecord prefab) {
        return followed.computeIfAbsent(Arrays.asList(name, Prefabs.fileOf(prefab)), unused -> {
            EntityRecord outline = read(name);
            return new Followed(outline, IntList.of(Outline.follow(outline, prefab)), Parts.paths(prefab));
        });
    }

    private EntityRecord read(String name) {
        try {
            if (!NAME.matcher(name).matches()) {
                throw InputException.expected("the name that the export gave", name);
            }
            List<EntityRecord> children = new ArrayList<>();
            JsonInput.Step<JsonInput> content = in ->
                    in.array("an array of records", index -> children.add(new RecordInput(in, plain, false).read()));
            String text = unsaved.apply(fileOf(name));
            if (text == null) {
                JsonInput.document(export.resolve(fileOf(name)), content);
            } else {
                JsonInput.document(fileOf(name), text.getBytes(UTF_8), content);
            }
            return EntityRecord.named("").withChildren(children);
        } catch (InputException e) {
            throw e.in("parts");
        }
    }
}
