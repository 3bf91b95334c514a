package dev.vicinity.internal.json;

import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.proxy.Merger;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code layer.json} in a layer's folder: its name and its settings. */
public final class LayerPage {
    String name = "";
    final LayerSettings settings = new LayerSettings();

    @Nullable
    ProxyOptions derivation;

    private LayerPage() {}

    static ExportFiles.Text text(LayerHeader layer) {
        return out -> out.write(JsonText.page(table(layer)));
    }

    public static Table table(LayerHeader layer) {
        ProxyOptions derive = layer.derivation();
        return layer.rule()
                .further()
                .with("name", layer.name())
                .with("enabled", layer.enabled())
                .with("loadRadius", layer.radii().load())
                .with("unloadRadius", layer.radii().unload())
                .with(
                        "deriveProxies",
                        derive == null
                                ? null
                                : Table.of(
                                                "granularity",
                                                word(derive.granularity()),
                                                "bounds",
                                                word(derive.bounds()),
                                                "padding",
                                                derive.padding())
                                        .with("material", derive.material())
                                        .with("levels", derive.levels() == 1 ? null : derive.levels()));
    }

    static LayerPage read(Path folder) {
        LayerPage page = new LayerPage();
        JsonInput.document(folder.resolve(Layout.LAYER), in -> {
            Map<String, Object> further = new LinkedHashMap<>();
            in.fields(
                    "an object",
                    Stream.concat(Stream.of("name", "deriveProxies"), LayerSettings.FIELDS.stream())
                            .toList(),
                    field -> {
                        switch (field) {
                            case "name" -> page.name = RecordInput.layerName(in);
                            case "enabled" -> page.settings.enabled(in.flag());
                            case "loadRadius" -> page.settings.loadRadius(metres(in));
                            case "unloadRadius" -> page.settings.unloadRadius(metres(in));
                            case "deriveProxies" -> page.derivation = derivation(in);
                            default -> further.put(field, setting(in));
                        }
                    });
            if (page.name.isEmpty()) {
                throw InputException.expected("a layer's name", null).in("name");
            }
            further.forEach(page.settings::set);
            LayerRule.DEFAULT.changedBy(page.settings);
        });
        return page;
    }

    private static Object setting(JsonInput in) throws IOException {
        return switch (in.peek()) {
            case STRING -> in.text();
            case BOOLEAN -> in.flag();
            case BEGIN_OBJECT -> {
                Table.Builder numbers = new Table.Builder();
                in.object("an object", name -> numbers.put(name, in.number()));
                yield numbers.build();
            }
            default -> in.number();
        };
    }

    private static ProxyOptions derivation(JsonInput in) throws IOException {
        ProxyOptions options = new ProxyOptions();
        in.fields("an object", List.of("granularity", "bounds", "padding", "material", "levels"), field -> {
            switch (field) {
                case "granularity" -> options.granularity(choice(field, in.text(), ProxyOptions.Granularity.values()));
                case "bounds" -> options.bounds(choice(field, in.text(), ProxyOptions.Bounds.values()));
                case "padding" -> options.padding(metres(in));
                case "levels" -> options.levels(in.number());
                default -> options.material(in.text());
            }
        });
        return Merger.checked(options);
    }

    private static double metres(JsonInput in) throws IOException {
        double metres = in.number();
        if (metres < 0) {
            throw InputException.expected("a number of 0 or more", metres);
        }
        return metres;
    }

    private static <T extends Enum<T>> T choice(String kind, String given, T[] all) {
        List<String> words = Arrays.stream(all).map(LayerPage::word).toList();
        if (!words.contains(given)) {
            throw InputException.unknown(kind, given, words);
        }
        return all[words.indexOf(given)];
    }

    private static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
