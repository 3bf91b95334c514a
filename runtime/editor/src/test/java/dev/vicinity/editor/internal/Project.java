package dev.vicinity.editor.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.Bakery;
import dev.vicinity.Vicinity;
import dev.vicinity.WorldFile;
import dev.vicinity.editor.internal.document.Folders;
import dev.vicinity.editor.internal.document.Layers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A game's folder, with its map. */
record Project(Path root) {
    static final String HUT = "prefabs/hut.prefab.json";
    static final String HUT_TEXT = """
            { "name": "hut", "components": { "Model": { "model": "@builtin::meshes.house" } },
              "children": [
                { "name": "gate", "position": [0, 0, 4], "children": [{ "name": "latch" }] },
                { "name": "bell", "attributes": { "opens": { "ref": "gate" } } }
              ] }""";

    Path map() {
        return root.resolve("map");
    }

    AssetManager assets() throws IOException {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(Files.createDirectories(root).toString(), FileLocator.class);
        return assets;
    }

    /** Makes the map by baking and exporting some records, in a world that has been set up. */
    Project withMap(String records, Consumer<Vicinity> setUp) throws IOException {
        write(HUT, HUT_TEXT);
        write("records.json", records);
        Path baked = root.resolve("first.world");
        try (Vicinity world = new Vicinity(assets())) {
            setUp.accept(world);
            new Bakery(world, baked).addJson(root.resolve("records.json")).bake();
        }
        try (WorldFile file = new WorldFile(baked)) {
            file.export(map());
        }
        return this;
    }

    Project withMap(String records) throws IOException {
        return withMap(records, world -> {});
    }

    Project copyTo(Path other) throws IOException {
        Folders.copy(root, other, false);
        return new Project(other);
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(root.resolve(name));
    }

    void replace(String name, String part, String other) throws IOException {
        assertThat(read(name)).contains(part);
        write(name, read(name).replace(part, other));
    }

    /** The texts of the map's files, by their paths in it. */
    Map<String, String> files() throws IOException {
        return filesIn(map());
    }

    static Map<String, String> filesIn(Path folder) throws IOException {
        Map<String, String> files = new TreeMap<>();
        for (String name : Layers.namesIn(folder)) {
            Path entry = folder.resolve(name);
            if (Files.isRegularFile(entry)) {
                files.put(name, Files.readString(entry));
            } else if (!name.startsWith(".")) {
                filesIn(entry).forEach((below, text) -> files.put(name + "/" + below, text));
            }
        }
        return files;
    }

    /** Gives the map other files, and touches only those that differ. */
    void checkOut(Map<String, String> files) throws IOException {
        Map<String, String> before = files();
        for (String name : before.keySet()) {
            if (!files.containsKey(name)) {
                Files.delete(map().resolve(name));
            }
        }
        for (Map.Entry<String, String> file : files.entrySet()) {
            if (!file.getValue().equals(before.get(file.getKey()))) {
                write("map/" + file.getKey(), file.getValue());
            }
        }
    }
}
