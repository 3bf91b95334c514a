package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vicinity.option.Radii;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes on real files: killed, out of disk, and side by side. */
@Tag("slow")
class ProcessTest {
    private static final int MOST_KILLS = 8;

    @TempDir
    private Path folder;

    @AutoClose
    private final Vicinity world = new Vicinity(Rig.ASSETS);

    private final Streaming streaming = world.streaming();

    @ParameterizedTest
    @ValueSource(strings = {"bake", "save", "patch"})
    void aKillLeavesTheOldFileOrTheNewAndItsDraftIsSweptUp(String call) throws Exception {
        Path file = folder.resolve(call);
        streaming.add(Plain.rocks(3, 1));
        Errands.write(streaming, call.equals("patch") ? "bake" : call, file);

        // A kill may just miss the draft.
        for (int kill = 0; kill < MOST_KILLS && Plain.workingFiles(folder).isEmpty(); kill++) {
            try (OtherProcess other = new OtherProcess(folder, List.of(), call)) {
                while (Plain.workingFiles(folder).stream()
                        .allMatch(draft -> draft.toFile().length() == 0)) {
                    assertThat(other.isAlive()).as(other.errors()).isTrue();
                    Thread.sleep(1);
                }
            }
            assertThat(entitiesIn(call, file)).isIn(3, Errands.HEAVY_ROCKS);
        }
        assertThat(Plain.workingFiles(folder)).hasSize(1);

        Errands.write(streaming, call, file);
        assertThat(Plain.workingFiles(folder)).isEmpty();
    }

    @Test
    void aKillDuringARestoreOverAPatchLeavesBothFilesAsTheyWere() throws Exception {
        Path next = folder.resolve("next.world");
        Path slot = folder.resolve("slot.save");
        streaming.add(Errands.heavyRocks());
        streaming.bake(folder.resolve("first.world"));
        streaming.clear();
        streaming.open(folder.resolve("first.world"));
        streaming.addSource(new Vector3d(), new Radii(1e4, 1e4));
        streaming.flush();
        world.entities().findAll("heavy").forEach(rock -> rock.setAttribute("seen", true));
        streaming.save(slot);
        streaming.add(Plain.rocks(3, 1));
        streaming.bake(next);
        List<byte[]> before = List.of(Files.readAllBytes(next), Files.readAllBytes(slot));

        for (int millis : new int[] {5, 60}) {
            try (OtherProcess other = new OtherProcess(folder, List.of(), "restore")) {
                assertThat(other.nextLine()).as(other.errors()).isEqualTo("restored");
                Thread.sleep(millis);
            }
        }
        assertThat(next).hasBinaryContent(before.get(0));
        assertThat(slot).hasBinaryContent(before.get(1));
    }

    @Test
    void aFullDiskKeepsTheOldFilesAndAllThatWasToBeStored() throws IOException {
        assumeTrue(
                Files.isExecutable(Path.of("/bin/sh")), "there is no /bin/sh, whose ulimit stands in for a full disk");
        streaming.bake(folder.resolve("bake"));
        streaming.save(folder.resolve("save"));
        byte[] baked = Files.readAllBytes(folder.resolve("bake"));
        byte[] saved = Files.readAllBytes(folder.resolve("save"));
        streaming.add(Errands.heavyRocks());

        // 2 MB leaves room for SQLite's native library to be unpacked.
        List<String> limited = List.of("/bin/sh", "-c", "ulimit -f 4096 && exec \"$@\"", "sh");
        try (OtherProcess other = new OtherProcess(folder, limited, "fill")) {
            assertThat(other.nextLine()).startsWith("cannot write \"bake\", which stays as it was");
            assertThat(other.nextLine()).startsWith("cannot write \"save\", which stays as it was");
            assertThat(other.nextLine())
                    .isEqualTo(String.valueOf(Plain.everything(world).hashCode()));
            assertThat(other.errors()).containsOnlyOnce("a write failed; its data stays in memory");
            assertThat(Plain.workingFiles(folder)).as("only the store's own").hasSizeLessThan(2);
        }
        assertThat(folder.resolve("bake")).hasBinaryContent(baked);
        assertThat(folder.resolve("save")).hasBinaryContent(saved);
    }

    @Test
    void twoProcessesShareADirectoryAndAWorldFile() throws IOException {
        streaming.add(Plain.rocks(2, 1));
        streaming.bake(folder.resolve("plain.world"));
        streaming.clear();
        try (OtherProcess other = new OtherProcess(folder, List.of(), "share")) {
            assertThat(other.nextLine()).isEqualTo("marked");
            Errands.markAndRelease(world, folder, "ours");
            streaming.save(folder.resolve("ours.save"));
            assertThat(Plain.workingFiles(folder)).hasSize(2);

            other.proceed();
            assertThat(other.nextLine()).contains("theirs", "rock 1").doesNotContain("ours");
        }
        assertThat(Plain.everything(world).toString()).contains("ours").doesNotContain("theirs");
        streaming.restore(folder.resolve("theirs.save"));
        assertThat(Plain.everything(world).toString()).contains("theirs").doesNotContain("ours");
    }

    private static int entitiesIn(String call, Path file) {
        try (Vicinity reader = new Vicinity(Rig.ASSETS)) {
            if (!call.equals("save")) {
                reader.streaming().open(file);
            } else {
                reader.streaming().restore(file);
            }
            return Plain.everything(reader).size();
        }
    }

    @Test
    void artStaysWithinDirectMemoryWithNoCollectionAndRecoversFromRunningOut() throws IOException {
        List<String> limits = List.of("env", "JAVA_TOOL_OPTIONS=-XX:MaxDirectMemorySize=32m -XX:+DisableExplicitGC");
        try (OtherProcess other = new OtherProcess(folder, limits, "art")) {
            assertThat(other.nextLine()).as("failures on the flight").isEqualTo("0");
            assertThat(other.nextLine()).contains("not enough memory: art holds", ".glb\" 4.2 MB", "33.6 MB of direct");
            assertThat(other.nextLine()).isEqualTo("0 failed, 3 stand");
        }
    }

    @Test
    void mergedProxiesThatDoNotFitBesideTheArtWaitForRoom() throws IOException {
        List<String> limits = List.of("env", "JAVA_TOOL_OPTIONS=-XX:MaxDirectMemorySize=32m -XX:+DisableExplicitGC");
        try (OtherProcess other = new OtherProcess(folder, limits, "far")) {
            assertThat(other.nextLine()).as("all are drawn beside the art").isEqualTo("false");
            assertThat(other.nextLine()).as("all are drawn once it is unused").isEqualTo("true");
        }
    }
}
