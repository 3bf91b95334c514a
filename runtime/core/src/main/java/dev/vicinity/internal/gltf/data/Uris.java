package dev.vicinity.internal.gltf.data;

import dev.vicinity.internal.model.ArtFiles;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what the {@code uri} of a buffer or an image means. */
public record Uris(ArtFiles files, String model, List<Embedded> embedded) {
    private static final Pattern SLIMMED = Pattern.compile("(?i)data:.*;base64,#([0-9]{1,9})");
    private static final Pattern ESCAPES = Pattern.compile("(?:%[0-9a-fA-F]{2})++");
    private static final Pattern NOT_RELATIVE = Pattern.compile("[/\\\\]|[A-Za-z][A-Za-z0-9+.-]*:[/\\\\]");
    private static final int LONGEST_NAME = 4096;

    /** Null if it names a file. */
    public @Nullable Embedded data(Json uri) {
        if (!uri.text().regionMatches(true, 0, "data:", 0, 5)) {
            return null;
        }
        Matcher slimmed = SLIMMED.matcher(uri.text());
        if (!slimmed.matches() || Integer.parseInt(slimmed.group(1)) >= embedded.size()) {
            throw uri.expected("a data URI in base64");
        }
        return embedded.get(Integer.parseInt(slimmed.group(1)));
    }

    /**
     * The name in the project of the file that a URI means. One that leads out of the project still does, so that it
     * is refused when it is opened.
     */
    public String file(Json uri) {
        if (uri.text().isEmpty() || uri.text().length() > LONGEST_NAME) {
            throw uri.expected("a file's name");
        }
        String path = ESCAPES.matcher(uri.text()).replaceAll(found -> Matcher.quoteReplacement(decoded(found.group())));
        if (path.chars().anyMatch(Character::isISOControl)) {
            throw uri.expected("a file's name");
        }
        if (NOT_RELATIVE.matcher(path).lookingAt()) {
            return path;
        }
        Deque<String> steps = new ArrayDeque<>();
        for (String step : (model + "/../" + path).split("[/\\\\]", -1)) {
            if (step.equals("..") && !steps.isEmpty() && !steps.getLast().equals("..")) {
                steps.removeLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.addLast(step);
            }
        }
        return String.join("/", steps);
    }

    /** Escapes that are not UTF-8 are none: an exporter wrote such a name as "100%added.png" as it is. */
    private static String decoded(String escapes) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().withPrefix("%").parseHex(escapes));
            return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            return escapes;
        }
    }
}
