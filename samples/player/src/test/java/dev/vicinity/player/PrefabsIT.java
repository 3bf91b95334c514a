package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where {@code vicinity bake} finds prefabs. */
class PrefabsIT {
    @TempDir
    Path folder;

    private String town = "";
    private String world = "";

    @BeforeEach
    void writeATown() throws IOException {
        Files.createDirectories(folder.resolve("my game"));
        Files.createDirectories(folder.resolve("out"));
        Files.writeString(folder.resolve("my game/hut.prefab.json"), "{\"children\": [{\"name\": \"door\"}]}");
        town = Files.writeString(folder.resolve("my game/town.json"), "[{\"prefab\": \"hut.prefab.json\"}]")
                .toString();
        world = folder.resolve("out/town.world").toString();
    }

    @Test
    void aPrefabBesideAnInputIsFoundUnlessAProjectIsNamed() {
        assertThat(Command.run(folder, "bake", town, "-o", world).out()).contains("2 entities");
        Result elsewhere = Command.run(folder, "bake", town, "-o", world, "--project", folder.toString());
        assertThat(elsewhere.err()).contains("town.json:1: [0].prefab: cannot read hut.prefab.json");
    }

    @Test
    void aPrefabAmongTheInputsIsPassedOverAndAloneIsRefused() {
        String hut = folder.resolve("my game/hut.prefab.json").toString();
        assertThat(Command.run(folder, "bake", hut, "-o", world).err()).contains("is a prefab");
        assertThat(Path.of(world)).doesNotExist();
        assertThat(Command.run(folder, "bake", hut, town, "-o", world).out()).contains("2 entities");
    }
}
