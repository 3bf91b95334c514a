package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldInAJarTest {
    private static final String NAME = "worlds/a+b town.world";

    @TempDir
    Path folder;

    private final Vicinity world = new Vicinity(new DesktopAssetManager(true));
    private final Streaming streaming = world.streaming();
    private final String usualTemporary = System.getProperty("java.io.tmpdir");
    private Path temporary;
    private Path jar;
    private String hash;

    @BeforeEach
    void makeAJar() throws IOException {
        Path baked = folder.resolve(NAME);
        streaming.add(List.of(EntityRecord.named("well").at(5, 0, 0)));
        hash = streaming.bake(baked).contentHash();
        streaming.clear();
        streaming.open(baked);
        streaming.save(folder.resolve("demo.save"), new SaveOptions().data(Table.of("day", 3)));
        streaming.close();
        jar = folder.resolve("my game.jar");
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Files.createDirectory(zip.getPath("worlds"));
            Files.copy(baked, zip.getPath(NAME));
            Files.copy(folder.resolve("demo.save"), zip.getPath("demo.save"));
            Files.write(zip.getPath("cut.world"), Arrays.copyOf(Files.readAllBytes(baked), 3000));
            Files.writeString(zip.getPath("text.world"), "no world");
        }
        streaming.addSource(new Vector3d(), Radii.NONE);
        temporary = Files.createDirectory(folder.resolve("temporary"));
        System.setProperty("java.io.tmpdir", temporary.toString());
    }

    @AfterEach
    void noCopyIsLeft() {
        System.setProperty("java.io.tmpdir", usualTemporary);
        world.close();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aPathInAZipStreamsOnAfterTheZipIsClosed() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            streaming.open(zip.getPath(NAME));
            assertThat(streaming.inspect(zip.getPath("demo.save")).fits()).isTrue();
            assertThat(streaming.restore(zip.getPath("demo.save")).get("day")).isEqualTo(3.0);
        }
        assertStreams();
        assertThat(temporary).isNotEmptyDirectory();
        streaming.close();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void aWorldInAZipCanBeThePreviousOfABake() throws IOException {
        streaming.add(List.of(EntityRecord.named("well").at(9, 0, 0)));
        try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            streaming.bake(folder.resolve("next.world"), new BakeOptions().previous(zip.getPath(NAME)));
        }
        streaming.clear();
        streaming.open(folder.resolve("next.world"));
        assertThat(streaming.inspect(folder.resolve("demo.save")).patched()).isTrue();
    }

    @Test
    void aResourceOpensFromAJar() throws IOException {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            streaming.open(loader.getResource(NAME));
        }
        assertStreams();
    }

    @Test
    void aResourceInAFolderIsNotCopied() throws IOException {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            streaming.open(loader.getResource(NAME));
        }
        assertStreams();
        assertThat(temporary).isEmptyDirectory();
    }

    @Test
    void whatIsWrongIsRefusedByItsOwnName() throws IOException {
        Path afterClosing;
        try (FileSystem zip = FileSystems.newFileSystem(jar);
                URLClassLoader loader =
                        new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Map.of("cut.world", "is cut off", "text.world", "is not a Vicinity world", "demo.save", "is a save")
                    .forEach((name, why) -> {
                        assertThatThrownBy(() -> streaming.open(zip.getPath(name)))
                                .hasMessageContainingAll(name, why);
                        assertThatThrownBy(() -> streaming.open(loader.getResource(name)))
                                .hasMessageContainingAll(name, why);
                    });
            assertThatThrownBy(() -> streaming.open(zip.getPath("no.world")))
                    .hasMessageContainingAll("no.world", "does not exist");
            assertThatThrownBy(() -> streaming.open(loader.getResource("no.world")))
                    .hasMessageContaining("no such resource");
            assertThatThrownBy(() -> streaming.bake(zip.getPath("new.world")))
                    .hasMessageContainingAll("new.world", "inside a jar");
            afterClosing = zip.getPath(NAME);
        }
        assertThatThrownBy(() -> streaming.open(afterClosing)).hasMessageContainingAll("town.world", "closed");
    }

    private void assertStreams() {
        streaming.flush();
        assertThat(streaming.contentHash()).isEqualTo(hash);
        assertThat(world.entities().find("well")).isNotNull();
    }
}
