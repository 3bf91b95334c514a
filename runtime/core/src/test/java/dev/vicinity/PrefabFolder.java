package dev.vicinity;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import dev.vicinity.info.Baked;
import dev.vicinity.option.Radii;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** A project with prefabs. In its JSON, a single quote stands for a double one. */
record PrefabFolder(Path root) {
    Path write(String name, String json) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), json.replace('\'', '"'));
    }

    Path path(String name) {
        return root.resolve(name);
    }

    Rig rig() {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(root.toString(), FileLocator.class);
        return new Rig(assets);
    }

    /** With all of the world standing. */
    Rig open(String world) {
        Rig rig = rig();
        rig.streaming.open(path(world));
        rig.streaming.addSource(new Vector3d(), Radii.of(1000));
        rig.streaming.flush();
        return rig;
    }

    Baked bake(String input, String world) throws IOException {
        try (Rig rig = rig()) {
            return new Bakery(rig.world, path(world)).addJson(path(input)).bake();
        }
    }

    /** Returns the text of the export's cells. */
    String export(String world, String folder) throws IOException {
        try (WorldFile file = new WorldFile(path(world))) {
            file.export(path(folder));
        }
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(path(folder))) {
            for (Path file : files.sorted().toList()) {
                if (file.getFileName().toString().matches("-?[0-9]+_-?[0-9]+\\.json")) {
                    text.append(Files.readString(file).replace('"', '\''));
                }
            }
        }
        return text.toString();
    }

    static Entity child(Entity parent, String name) {
        return parent.children().stream()
                .filter(child -> child.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
