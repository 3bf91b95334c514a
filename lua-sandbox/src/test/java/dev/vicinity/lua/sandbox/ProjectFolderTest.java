package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFolderTest {
    @TempDir
    Path temporary;

    private Path root;
    private ProjectFolder folder;

    @BeforeEach
    void create() throws IOException {
        root = Files.createDirectory(temporary.resolve("game"));
        folder = new ProjectFolder(root);
    }

    @Test
    void pathsInsideResolveWhetherOrNotTheyExist() {
        assertThat(folder.resolve("saves/../new/a b.world")).isEqualTo(root.resolve("new/a b.world"));
        assertThat(folder.resolve(root.resolve("a.lua").toString())).isEqualTo(root.resolve("a.lua"));
        assertThat(folder.resolve("")).isEqualTo(root);
    }

    @Test
    void pathsOutsideAreRefused() {
        for (String path :
                List.of("..", "../game2/a", "a/../../b", temporary.resolve("a").toString())) {
            assertThatThrownBy(() -> folder.resolve(path))
                    .isInstanceOf(ScriptError.class)
                    .hasMessage("'" + path + "' is outside the project folder");
        }
    }

    @Test
    void linksThatLeadOutsideAreRefused() throws IOException {
        Files.createSymbolicLink(root.resolve("out"), temporary);
        Files.createSymbolicLink(root.resolve("dangling"), temporary.resolve("not yet"));

        for (String path : List.of("out", "out/new/file", "dangling", "dangling/file")) {
            assertThatThrownBy(() -> folder.resolve(path)).isInstanceOf(ScriptError.class);
        }
    }

    @Test
    void linksThatStayInsideAreFollowed() throws IOException {
        Files.createSymbolicLink(root.resolve("alias"), Files.createDirectory(root.resolve("real")));
        Path linkedRoot = Files.createSymbolicLink(temporary.resolve("shortcut"), root);

        assertThat(new ProjectFolder(linkedRoot).resolve("alias/a")).isEqualTo(linkedRoot.resolve("alias/a"));
    }

    @Test
    void anImpossibleNameIsAScriptError() {
        assertThatThrownBy(() -> folder.resolve("a\0b"))
                .isInstanceOf(ScriptError.class)
                .hasMessageContaining("is not a valid path");
    }
}
