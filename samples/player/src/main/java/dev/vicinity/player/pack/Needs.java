package dev.vicinity.player.pack;

import static java.util.Objects.requireNonNull;

import dev.vicinity.WorldFile;
import dev.vicinity.info.WorldArt;
import dev.vicinity.info.WorldArt.Problem;
import dev.vicinity.info.WorldInfo;
import dev.vicinity.internal.asset.ArtTrial;
import dev.vicinity.internal.asset.ArtTrial.Trouble;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.store.PackedFolder;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.lua.compiler.SourceStrings;
import dev.vicinity.lua.compiler.SyntaxError;
import dev.vicinity.player.level.ProjectLocator;
import dev.vicinity.player.pack.Mentions.Role;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;

/** Gathers the files that a game needs, by following each to those that it names, and what is wrong with them. */
final class Needs implements AutoCloseable {
    private final Project project;
    private final Mentions mentions;
    private final NotingAssets assets = new NotingAssets();
    private final ArtTrial trial = new ArtTrial(assets, this::troubleWithArt);
    private final SortedSet<String> files = new TreeSet<>();
    private final Deque<String> toFollow = new ArrayDeque<>();

    /** The models whose buffers and textures have been looked for. */
    private final Set<String> tried = new HashSet<>();

    /** What the game writes before it reads it, so that the project's copy is of no use. */
    private final Set<String> remade = new HashSet<>();

    /** Gives a map's world file, or null if there is to be none. */
    private Function<String, @Nullable Path> mapBaker = map -> null;

    /** By the name of the file. */
    private final Map<String, String> problems = new TreeMap<>();

    Needs(Project project) {
        this.project = project;
        mentions = new Mentions(project);
        assets.registerLocator(project.root().toUri().toString(), ProjectLocator.class);
    }

    void bakeMapsWith(Function<String, @Nullable Path> baker) {
        mapBaker = baker;
    }

    /** Passes over a name that is no file's or map's, or that of one which is not to be packed. */
    void add(String name) {
        String file = project.find(name);
        if (file == null) {
            return;
        }
        String packed = project.isMap(file) ? BakedMaps.packedName(file) : file;
        if (!files.contains(packed) && !remade.contains(file) && !project.excludes(file) && !project.neverPacks(file)) {
            files.add(packed);
            toFollow.add(file);
        }
    }

    /** A world that the game bakes for itself. Only its art is needed. */
    void addMade(String name, Path world, boolean replacesTheProjects) throws IOException {
        mentions.allowMissing(name);
        if (replacesTheProjects) {
            remade.add(name);
        }
        followWorld(name, world);
    }

    /** Follows all that has been added to its end. */
    void followAll() throws IOException {
        do {
            while (!toFollow.isEmpty()) {
                String name = toFollow.remove();
                if (project.isMap(name)) {
                    followMap(name);
                } else {
                    follow(name);
                }
            }
            mentions.files().forEach(this::add);
        } while (!toFollow.isEmpty());
    }

    /** The same, and notes what is missing then. */
    void complete() throws IOException {
        followAll();
        mentions.forEachMissing(this::missing);
        for (String file : files) {
            // With its world.json, the packed folder would be taken for an export.
            String page = file.replace(PackedFolder.WORLD, PackedFolder.PAGE);
            if (file.endsWith(PackedFolder.WORLD) && files.contains(page)) {
                problem(page, "unusable: " + page + " is part of a map, which is packed baked and with no JSON");
            }
        }
    }

    void missing(String name, String who) {
        problem(name, "missing: " + name + ", needed by " + who);
    }

    SortedSet<String> files() {
        return files;
    }

    List<String> problems() {
        return List.copyOf(problems.values());
    }

    @Override
    public void close() {
        trial.close();
    }

    private void followMap(String name) throws IOException {
        try {
            Path world = mapBaker.apply(name);
            if (world != null) {
                followWorld(name, world);
            }
        } catch (InputException | StoreException e) {
            problem(name, "unusable: " + name + " cannot be baked: " + e.getMessage());
        }
    }

    private void follow(String name) throws IOException {
        Path file = project.path(name);
        switch (FileKind.of(file) == FileKind.WORLD ? Kind.WORLD : Kind.of(name)) {
            case SCRIPT -> followScript(name);
            case WORLD -> followWorld(name, file);
            case MODEL -> {
                if (tried.add(name)) {
                    trial.look(name, null);
                }
                Strings.inExtras(
                        file, text -> addData(text, name, Kind.of(text) == Kind.PREFAB ? Role.NAME : Role.HINT));
            }
            case MATERIAL -> trial.look(null, name);
            case PREFAB ->
                Strings.inJson(
                        file,
                        text -> mentions.addData(text, Kind.of(text).mustExist ? Role.FILE : Role.NAME, () -> name));
            case JSON -> Strings.inJson(file, text -> addData(text, name, Role.NAME));
            case TEXT -> Strings.inText(file, text -> addData(text, name, Role.HINT));
            case PLAIN, UNKNOWN -> {}
        }
        assets.take().forEach(this::add);
    }

    /** For the first script too, whatever its ending. */
    void followScript(String name) throws IOException {
        // Lua passes over a byte order mark, and a first line that begins with #.
        String source = Files.readString(project.path(name), StandardCharsets.ISO_8859_1)
                .replaceFirst("^(\357\273\277)?(#[^\n]*)?", "");
        try {
            mentions.addScript(
                    name, new SourceStrings(LuaString.valueUsing(source.getBytes(StandardCharsets.ISO_8859_1)), name));
        } catch (SyntaxError e) {
            problem(name, "unusable: " + e.getMessage());
        }
    }

    private void followWorld(String name, Path file) throws IOException {
        WorldInfo info;
        try (WorldFile world = new WorldFile(file)) {
            info = world.verify(assets);
        } catch (InputException e) {
            problem(name, "unusable: " + e.getMessage());
            return;
        }
        List<String> used = assets.take();
        tried.addAll(used);
        used.forEach(this::add);
        if (!info.faults().isEmpty()) {
            problem(name, "unusable: " + name + " is damaged: " + info.faults().get(0));
            return;
        }
        WorldArt art = requireNonNull(info.art());
        // A script has no resolver, so nothing gives a meaning to a name that is no file's.
        Stream.concat(art.missing().stream(), art.leftToTheGame().stream())
                .forEach(each -> missing(each.name(), user(each, name)));
        art.unusable().forEach(each -> unusable(each.name(), user(each, name), each.reason()));
        Strings.inWorld(
                file,
                (text, entity) -> mentions.addData(text, Role.NAME, () -> Values.describe(entity) + " in " + name));
    }

    /** Data may name a file from its own folder, if the script that reads it takes it so. */
    private void addData(String text, String source, Role role) {
        String beside = source.substring(0, source.lastIndexOf('/') + 1) + text;
        boolean isBeside = project.lists(beside);
        if (isBeside) {
            add(beside);
        }
        mentions.addData(text, isBeside ? Role.HINT : role, () -> source);
    }

    private void troubleWithArt(Trouble trouble, String name, String reason, @Nullable String neededBy) {
        String who = neededBy == null ? "the game" : neededBy;
        if (trouble == Trouble.UNUSABLE) {
            unusable(name, who, reason);
        } else {
            missing(name, who);
        }
    }

    private void unusable(String name, String who, String reason) {
        problem(name, "unusable: " + name + ", needed by " + who + ": " + reason);
    }

    private void problem(String name, String line) {
        if (!project.excludes(name)) {
            problems.putIfAbsent(name, line.replaceAll("\\p{Cc}", "?"));
        }
    }

    private static String user(Problem problem, String world) {
        return (problem.neededBy() == null ? "" : problem.neededBy() + " in ") + world
                + (problem.key() == null ? "" : ", cell " + problem.key()) + " of layer "
                + Values.describe(problem.layer());
    }
}
