package dev.vicinity.editor.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.ExportFolder;
import dev.vicinity.editor.internal.document.FileStamp;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The models, prefabs and other art in a project, by their paths in it. */
public record ProjectFiles(List<String> models, List<String> materials, Map<String, Long> prefabs) {
    public static final ProjectFiles NONE = new ProjectFiles(List.of(), List.of(), Map.of());

    private static final int DEEPEST = 12;

    /** It leaves out hidden folders and exports. */
    public static ProjectFiles in(Path project) {
        ProjectFiles found = new ProjectFiles(new ArrayList<>(), new ArrayList<>(), new TreeMap<>());
        found.add(project, "", 0);
        Collections.sort(found.models);
        Collections.sort(found.materials);
        return found;
    }

    /** Some prefabs, and those that may hold a copy of one at any depth. */
    Set<String> holding(Set<String> some, Path project) {
        Set<String> all = new HashSet<>(some);
        for (int before = 0; before < all.size(); ) {
            before = all.size();
            for (String prefab : prefabs.keySet()) {
                String text = textOf(project.resolve(prefab));
                if (all.stream().anyMatch(part -> text.contains(part.substring(part.lastIndexOf('/') + 1)))) {
                    all.add(prefab);
                }
            }
        }
        return all;
    }

    private void add(Path folder, String prefix, int depth) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "[!.]*")) {
            for (Path entry : entries) {
                String name = prefix + entry.getFileName();
                if (Files.isDirectory(entry)) {
                    if (depth < DEEPEST && !Files.exists(entry.resolve(ExportFolder.WORLD))) {
                        add(entry, name + "/", depth + 1);
                    }
                } else if (name.matches("(?is).*\\.prefab\\.json")) {
                    prefabs.put(name, FileStamp.of(entry));
                } else if (name.matches("(?is).*\\.(glb|gltf|j3o|obj)")) {
                    models.add(name);
                } else if (name.matches("(?is).*\\.j3m")) {
                    materials.add(name);
                }
            }
        } catch (IOException | DirectoryIteratorException unreadable) {
            // A folder that cannot be listed has nothing to offer.
        }
    }

    private static String textOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException gone) {
            return "";
        }
    }
}
