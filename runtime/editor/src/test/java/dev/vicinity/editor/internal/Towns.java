package dev.vicinity.editor.internal;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonParser;
import dev.vicinity.ComponentType;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded maps, each with some of the things that a folder can have. */
final class Towns {
    enum Trait {
        BY_HAND,
        PROXIES,
        WRAPS,
        SHIFTED,
        MERGE_DRIVER,
        MIGRATED,
        HILLS,
        FAR_FIELD
    }

    static final List<String> LAYERS = List.of("default", "default", "coarse", "caves", "quests");

    /** With no locale, Java can name only files of ASCII. */
    static final String ACCENTED =
            "UTF-8".equals(System.getProperty("sun.jnu.encoding")) ? "l’été à Orléans" : "a summer";

    private Towns() {}

    /** Any two seeds in a row have all traits between them. */
    static Set<Trait> traitsOf(long seed) {
        SplittableRandom random = new SplittableRandom(seed / 2);
        return Stream.of(Trait.values())
                .filter(trait -> random.nextBoolean() == (seed % 2 == 0))
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(Trait.class)));
    }

    static Project make(Path folder, Set<Trait> traits, SplittableRandom random) throws IOException {
        Project project = new Project(folder.resolve(ACCENTED));
        if (traits.contains(Trait.MERGE_DRIVER)) {
            project.write(".gitattributes", "*[0-9]_*[0-9].json merge=vicinity\n");
        }
        String records =
                IntStream.range(0, 24).mapToObj(i -> record(i, random)).collect(Collectors.joining(",", "[", "]"));
        project.withMap(records, world -> {
            Streaming streaming = world.streaming();
            world.entities().define(new ComponentType("Crop", Table.of("height", 1)));
            if (traits.contains(Trait.SHIFTED)) {
                streaming.configure(new Settings().gridOrigin(-32, 20.5));
            }
            if (traits.contains(Trait.WRAPS)) {
                streaming.configure(new Settings().wrap(1024, 0));
            }
            streaming.setLayer("coarse", new LayerSettings().level(1));
            streaming.setLayer("caves", new LayerSettings().cellHeight(16));
            streaming.setLayer("quests", new LayerSettings().persistent(true));
            if (traits.contains(Trait.FAR_FIELD)) {
                streaming.deriveProxies(new ProxyOptions().layer("default"));
            }
            if (traits.contains(Trait.PROXIES)) {
                streaming.setProxy("0:0", List.of(EntityRecord.named("spire").withModel("@builtin::meshes.cube")));
            }
        });
        if (traits.contains(Trait.BY_HAND)) {
            editByHand(project, random);
        }
        return project;
    }

    static Consumer<Vicinity> level(Set<Trait> traits) {
        ComponentType crop = new ComponentType("Crop", Table.of("height", 1));
        if (traits.contains(Trait.MIGRATED)) {
            crop.version(2).onMigrate((fields, from) -> fields.with("height", 9));
        }
        return world -> {
            world.entities().define(crop);
            if (traits.contains(Trait.HILLS) && !traits.contains(Trait.WRAPS)) {
                Sitting.addHills(world);
            }
        };
    }

    private static String record(int number, SplittableRandom random) {
        String rest = switch (number % 4) {
            case 0 -> "\"prefab\": \"" + Project.HUT + "\"";
            case 1 ->
                "\"key\": \"k" + number
                        + "\", \"children\": [{\"name\": \"lid\", \"position\": [1, 1, 0]}, {\"name\": \"rope\"}]";
            case 2 -> "\"components\": {\"Crop\": {\"height\": 3}}, \"attributes\": {\"near\": {\"ref\": \"e0\"}}";
            default -> "\"components\": {\"Model\": {\"model\": \"@builtin::meshes.tree\"}}";
        };
        return String.format(
                Locale.ROOT,
                "{\"name\": \"e%d\", \"layer\": \"%s\", \"position\": [%d, 0, %d], %s}",
                number,
                LAYERS.get(number % LAYERS.size()),
                random.nextInt(-100, 400),
                random.nextInt(-60, 60),
                rest);
    }

    private static void editByHand(Project project, SplittableRandom random) throws IOException {
        for (Map.Entry<String, String> file : project.files().entrySet()) {
            String text = file.getValue();
            project.write(
                    "map/" + file.getKey(),
                    switch (random.nextInt(4)) {
                        case 0 -> "\uFEFF" + text.replace("\n", "\r\n");
                        case 1 -> new GsonBuilder().setPrettyPrinting().create().toJson(JsonParser.parseString(text));
                        case 2 -> text.replace("\n", " ").strip();
                        default -> text;
                    });
        }
        project.write("map/default/0_2.json", """
                { "groups": [
                  { "name": "Door", "position": [10, 0, 150], "children": [{ "name": "knob" }] },
                  { "name": "twin", "position": [20, 0, 150] },
                  { "name": "twin", "position": [20, 0, 150] },
                  { "name": "in another layer", "layer": "quests", "position": [5, 0, 5] },
                  { "prefab": "prefabs/hut.prefab.json", "position": [30, 0, 150] }
                ] }
                """);
        project.write("map/default/3_40.json", """
                {"groups":[{"name":"in the wrong file","position":[8,0,8],
                  "attributes":{"opens":{"ref":"Door"},"turns":[{"ref":"knob"},{"ref":"k1"}]}}]}""");
        project.write("map/default/1_2.json", "{}");
        project.write("map/_stamps/5_5.json", """
                { "stamps": [{ "kind": "flatten", "position": [0, 0, 0], "radius": 9, "height": 2 }] }""");
    }
}
