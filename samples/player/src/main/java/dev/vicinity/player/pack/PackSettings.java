package dev.vicinity.player.pack;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What stays the same from one release of a game to the next. It is kept in {@code level.pack.json}, beside {@code level.lua}.
 *
 * @param saves the name of the game's folder among its player's data
 */
public record PackSettings(String name, String saves, List<String> include, List<String> exclude) {
    private static final List<String> KEYS = List.of("name", "saves", "include", "exclude");
    private static final int LONGEST_NAME = 80;
    private static final String UNFIT = "[\\p{Cc}/\\\\:*?\"<>|;]";

    /** Windows keeps these names for its devices, with any ending. */
    private static final String DEVICE = "(?i:^(con|prn|aux|nul|com[0-9]|lpt[0-9])(\\.|$))";

    public static Path beside(Path script) {
        return script.resolveSibling(
                String.valueOf(script.getFileName()).replaceFirst("(?i)\\.lua$", "") + ".pack.json");
    }

    /** For a game's first pack. With no name, it takes its folder's, less a version such as that of {@code harbour-1.0}. */
    public static PackSettings first(@Nullable String name, Path project) {
        String ofFolder = Objects.toString(project.getFileName(), "")
                .replaceFirst("[-_ ]v?\\d+(\\.\\d+)+$", "")
                .replaceAll(UNFIT, "-")
                .replaceAll("^[-. ]+|[. ]+$", "");
        String chosen = name != null ? name : isAName(ofFolder) ? ofFolder : "game";
        return new PackSettings(chosen, chosen, List.of(), List.of());
    }

    public static PackSettings read(Path file) throws IOException {
        try {
            if (!(JsonParser.parseString(Files.readString(file)) instanceof JsonObject object)) {
                throw new InputException("it must hold an object");
            }
            for (String key : object.keySet()) {
                if (!KEYS.contains(key)) {
                    throw InputException.unknown("key", key, KEYS);
                }
            }
            return new PackSettings(
                    nameIn(object, "name"),
                    nameIn(object, "saves"),
                    listIn(object, "include"),
                    listIn(object, "exclude"));
        } catch (JsonParseException e) {
            // Gson's second line is a link for programmers.
            throw new InputException(file + " is not JSON: "
                    + String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage())
                            .lines()
                            .findFirst()
                            .orElse(""));
        } catch (CharacterCodingException e) {
            throw new InputException(file + ": its text is not UTF-8: save it as UTF-8");
        } catch (InputException e) {
            throw new InputException(file + ": " + e.getMessage());
        }
    }

    /** Whether every system takes it as a folder's. */
    public static boolean isAName(String name) {
        return !name.isEmpty()
                && name.length() <= LONGEST_NAME
                && !Pattern.compile(UNFIT + "|^[-. ]|[. ]$|" + DEVICE)
                        .matcher(name)
                        .find();
    }

    public static String nameRule() {
        return "a name of up to " + LONGEST_NAME + " characters that can be a folder's on any system";
    }

    /** With what a command line adds. The saves stay where they are. */
    public PackSettings with(@Nullable String newName, List<String> alsoInclude, List<String> alsoExclude) {
        return new PackSettings(
                newName == null ? name : newName,
                saves,
                Stream.concat(include.stream(), alsoInclude.stream()).toList(),
                Stream.concat(exclude.stream(), alsoExclude.stream()).toList());
    }

    public String text() {
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(this) + "\n";
    }

    private static String nameIn(JsonObject object, String key) {
        JsonElement value = object.get(key);
        if (!isText(value) || !isAName(value.getAsString())) {
            throw new InputException(key + " must be " + nameRule());
        }
        return value.getAsString();
    }

    private static List<String> listIn(JsonObject object, String key) {
        JsonElement value = object.get(key);
        if (value == null) {
            return List.of();
        }
        if (!value.isJsonArray() || !value.getAsJsonArray().asList().stream().allMatch(PackSettings::isText)) {
            throw new InputException(key + " must be an array of strings");
        }
        return value.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    private static boolean isText(@Nullable JsonElement value) {
        return value != null
                && value.isJsonPrimitive()
                && value.getAsJsonPrimitive().isString();
    }
}
