package dev.vicinity.player.pack;

import static dev.vicinity.lua.compiler.SourceStrings.UNKNOWN;

import dev.vicinity.lua.compiler.SourceStrings;
import dev.vicinity.lua.compiler.SourceStrings.Phrase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The strings of a game that may be the names of files, and the files that they come to. What one means can depend on the others,
 * as a file's name does on a folder's.
 */
final class Mentions {
    private static final int LONGEST_NAME = 1024;
    private static final Pattern FORMAT = Pattern.compile("%[-+#0]*\\d*(\\.\\d+)?[dsixXfg]");
    private static final Pattern BETWEEN_PARTS = Pattern.compile(UNKNOWN + "+");
    private static final Pattern ENDING = Pattern.compile("\\.\\w+$");
    private static final Pattern SPACE = Pattern.compile("\\s");

    /** These take nothing but a file that is there. */
    private static final Set<String> READERS = Set.of("vfs.read", "dofile", "entity.import", "streaming.open");

    enum Role {
        /** It is packed if it is a file. */
        HINT,
        /** It must be a file if it has the ending of one. */
        NAME,
        FILE,
        MODULE
    }

    private record Mention(String text, Role role, boolean guarded) {}

    private final Project project;

    /** With who has each first. */
    private final Map<Mention, String> mentions = new LinkedHashMap<>();

    private final Set<String> folders = new TreeSet<>();
    private final Set<String> modulePath = new LinkedHashSet<>(List.of("?.lua", "?/init.lua"));

    /** What a script asks after or makes, and so does not count on. */
    private final Set<String> optional = new HashSet<>();

    private final Map<String, List<String>> matches = new HashMap<>();
    private boolean computesModules;
    private boolean providesModules;

    Mentions(Project project) {
        this.project = project;
    }

    void addScript(String script, SourceStrings source) {
        List<Phrase> phrases = source.phrases();
        computesModules |= source.uses("require")
                > phrases.stream()
                        .filter(phrase -> phrase.receiver().equals("require"))
                        .count();
        providesModules |= source.uses("preload")
                        + source.uses("searchers")
                        + (source.uses("package") > 0 ? source.uses("loaded") : 0)
                > 0;
        for (Phrase phrase : phrases) {
            String text = phrase.text();
            // A bake's earlier release is needed only if the run has read it.
            if (text.length() > LONGEST_NAME
                    || text.startsWith("@builtin::")
                    || phrase.receiver().equals("previous")) {
                continue;
            }
            if (text.contains("?") && text.contains(".lua")) {
                Pattern.compile("[;" + UNKNOWN + "]")
                        .splitAsStream(text)
                        .filter(place -> place.contains("?"))
                        .forEach(modulePath::add);
            }
            if (!text.isEmpty() && project.hasFolder(text)) {
                folders.add(text.endsWith("/") ? text : text + "/");
            }
            if (phrase.receiver().equals("vfs.exists") || phrase.receiver().endsWith(".bake")) {
                optional.add(text);
            }
            String name =
                    project.find(text) != null ? text : FORMAT.matcher(text).replaceAll(UNKNOWN);
            mentions.putIfAbsent(new Mention(name, roleOf(phrase), phrase.guarded()), script + ":" + phrase.line());
        }
    }

    /** A string of data. It is kept only if it may matter, since a world has millions. */
    void addData(String text, Role role, Supplier<String> who) {
        if (text.length() <= LONGEST_NAME
                && (text.indexOf('.') >= 0 || project.isMap(text))
                && !text.contains(UNKNOWN)
                && (project.lists(text) || Kind.of(fileIn(text)) != Kind.UNKNOWN)) {
            mentions.computeIfAbsent(new Mention(text, role, false), unused -> who.get());
        }
    }

    void allowMissing(String name) {
        optional.add(name);
    }

    /** The files that are meant, as far as is known by now. */
    Set<String> files() {
        Set<String> files = new TreeSet<>();
        mentions.keySet().forEach(mention -> files.addAll(filesOf(mention)));
        return files;
    }

    /** Tells of each name that should be a file's and is not, with who has it. */
    void forEachMissing(BiConsumer<String, String> listener) {
        mentions.forEach((mention, who) -> {
            if (mustExist(mention) && filesOf(mention).isEmpty() && !endsAMatch(mention)) {
                String name = mention.role == Role.MODULE ? asPath(mention.text) + ".lua" : fileIn(mention.text);
                if (!optional.contains(name)) {
                    listener.accept(BETWEEN_PARTS.matcher(name).replaceAll("*"), who);
                }
            }
        });
    }

    private static Role roleOf(Phrase phrase) {
        String receiver = phrase.receiver();
        if (receiver.equals("require")) {
            return Role.MODULE;
        }
        if (receiver.matches("print|error|log\\.\\w+|.*\\.(match|gmatch|find|gsub)")) {
            return Role.HINT;
        }
        Kind kind = Kind.of(fileIn(phrase.text()));
        boolean isArt = kind.mustExist && receiver.matches("(.*\\.)?(model|material|prefab|open)");
        boolean isPicture = kind == Kind.PLAIN && receiver.matches("file|(.*\\.)?mask");
        return READERS.contains(receiver)
                        || ((isArt || isPicture) && !phrase.text().matches("(?s).*[%" + UNKNOWN + "].*"))
                ? Role.FILE
                : Role.NAME;
    }

    private boolean mustExist(Mention mention) {
        String text = fileIn(mention.text);
        if (mention.guarded || optional.contains(text)) {
            return false;
        }
        return switch (mention.role) {
            case HINT -> false;
            case MODULE -> !providesModules && !text.contains(UNKNOWN);
            case FILE -> !text.contains(UNKNOWN);
            // A sentence may end in a file's name, and an ending may stand alone.
            case NAME ->
                Kind.of(text).mustExist
                        && (!SPACE.matcher(text).find()
                                || (text.contains("/") && project.hasFolder(text.substring(0, text.indexOf('/')))))
                        && !text.matches("(?s)" + UNKNOWN + "*\\.[^/]*|.*[%$*?].*|\\w+://.*");
        };
    }

    /** As "oak.glb" does where a script has {@code "art/" .. kind .. "/" .. name}. */
    private boolean endsAMatch(Mention mention) {
        String end = "/" + fileIn(mention.text);
        return mention.role != Role.MODULE
                && matches.values().stream().flatMap(List::stream).anyMatch(file -> file.endsWith(end));
    }

    private List<String> filesOf(Mention mention) {
        List<String> files = new ArrayList<>();
        String text = mention.text;
        if (mention.role == Role.MODULE || (computesModules && !text.isEmpty() && !text.startsWith(UNKNOWN))) {
            modulePath.forEach(
                    place -> files.addAll(named(place.replaceFirst("^\\./", "").replace("?", asPath(text)))));
        }
        if (mention.role != Role.MODULE) {
            files.addAll(named(fileIn(text)));
            if (!text.contains(UNKNOWN)) {
                folders.stream()
                        .map(folder -> folder + fileIn(text))
                        .filter(project::lists)
                        .forEach(files::add);
            }
        }
        return files;
    }

    private List<String> named(String name) {
        if (name.contains(UNKNOWN)) {
            return matches.computeIfAbsent(name, this::matching);
        }
        // jME takes a leading slash as the project's folder.
        return Stream.of(name, name.replaceFirst("^/", ""))
                .map(project::find)
                .filter(Objects::nonNull)
                .limit(1)
                .toList();
    }

    /** A pattern counts if it spells out an ending or a folder. With no ending, it takes only the kinds that games use. */
    private List<String> matching(String name) {
        boolean hasEnding = ENDING.matcher(name).find();
        String start = name.substring(0, name.indexOf(UNKNOWN)).replaceFirst("^\\.?/", "");
        if (!hasEnding && !start.contains("/")) {
            return List.of();
        }
        String pattern = Arrays.stream(BETWEEN_PARTS.split(start + name.substring(name.indexOf(UNKNOWN)), -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*"));
        return project.matching(Pattern.compile(pattern, Pattern.DOTALL)).stream()
                .filter(file -> hasEnding || Kind.of(file) != Kind.UNKNOWN || project.isMap(file))
                .toList();
    }

    private static String asPath(String module) {
        return module.contains("/") ? module : module.replace('.', '/');
    }

    /** Without the number of a mesh or a node, spelled out or not. */
    private static String fileIn(String name) {
        return name.indexOf('#') < 0 ? name : name.replaceFirst("#(node)?[0-9" + UNKNOWN + "]*$", "");
    }
}
