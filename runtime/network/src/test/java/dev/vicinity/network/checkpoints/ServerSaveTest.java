package dev.vicinity.network.checkpoints;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.vicinity.BakeOptions;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.OtherProcess;
import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerSaveTest {
    @TempDir
    Path folder;

    private Session session;

    @BeforeEach
    void begin() {
        session = new Session(folder);
    }

    @AfterEach
    void stop() {
        session.close();
    }

    /** Bytes that do not compress, far from all else. */
    static EntityRecord ballast(int number, int bytes) {
        byte[] noise = new byte[bytes];
        new Random(number).nextBytes(noise);
        return EntityRecord.named("ballast")
                .at(5000 + 100 * number, 0, 0)
                .withAttribute("noise", new String(noise, StandardCharsets.ISO_8859_1));
    }

    @Test
    void aCleanStopKeepsWhatHappenedAfterTheLastFrame() {
        Consumer<Run> level = run -> {
            run.world
                    .entities()
                    .define(new ComponentType("Chest", Table.of("gold", 0, "knocks", 0))
                            .onStore(chest ->
                                    chest.set("gold", chest.local() == null ? chest.get("gold") : chest.local()))
                            .on("told", (chest, words) -> chest.set("knocks", chest.number("knocks") + 1)));
            run.streaming.add(List.of(EntityRecord.named("chest").withComponent("Chest", Table.EMPTY)));
            run.net.onLeave((peer, reason) -> peer.avatar().setAttribute("left", reason));
        };
        Run server = session.serve(level);
        session.join("ada", level);
        session.run(0.3);
        server.find("chest").component("Chest").setLocal(7);
        server.net.tell(server.find("chest"), "knock", Table.EMPTY);
        server.close();

        Run next = session.serve(level);
        assertThat(session.join("ada", level).net.avatar().attribute("left")).isEqualTo("the server has stopped");
        session.run(0.3);
        assertThat(next.find("chest").componentSnapshot().get("Chest")).isEqualTo(Table.of("gold", 7, "knocks", 1));
    }

    @Test
    void noFrameWaitsForACheckpointOrGoesThroughItsChanges() throws IOException {
        Run server = session.serve(options -> options.checkpoint(1), run -> {});
        session.run(0.1);
        byte[] first = Files.readAllBytes(session.save);
        server.streaming.add(IntStream.range(0, 20_000)
                .mapToObj(i -> EntityRecord.named("post").at(8.0 * i, 0, 0))
                .toList());
        session.run(0.2);
        session.limitJobs(() -> 0);
        int waits = server.stepped.waits();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        while (!server.net.stats().checkpointing()) {
            allocated = threads.getCurrentThreadAllocatedBytes();
            session.tick();
            allocated = threads.getCurrentThreadAllocatedBytes() - allocated;
        }
        assertThat(allocated).as("bytes allocated in the frame that takes it").isLessThan(10L * 20_000);
        server.streaming.add(List.of(EntityRecord.named("late")));
        session.run(3);
        assertThat(server.stepped.waits()).isEqualTo(waits);
        assertThat(session.save).hasBinaryContent(first);

        session.limitJobs(() -> Integer.MAX_VALUE);
        session.run(0.2);
        assertThat(crash(server, run -> {}).streaming.stats().entitiesTotal()).isEqualTo(20_001);
    }

    @Test
    void anIdleServerWritesNothing() throws IOException {
        session.serve(
                options -> options.checkpoint(0.2), run -> run.streaming.add(List.of(EntityRecord.named("post"))));
        session.run(1);
        Files.delete(session.save);
        session.run(1);
        assertThat(session.save).doesNotExist();
    }

    @Test
    void aLargeWorldIsKeptFromItsFirstTick() throws IOException {
        List<EntityRecord> all =
                IntStream.range(0, 5).mapToObj(i -> ballast(i, 3_000_000)).toList();
        Run server = session.serve(run -> run.streaming.add(all));
        session.tick();
        Run next = crash(server, run -> {});
        load(next);
        assertThat(next.world.entities().findAll("ballast").stream()
                        .map(each -> each.attributes().hashCode()))
                .containsExactlyInAnyOrderElementsOf(
                        all.stream().map(each -> each.attributes().hashCode()).toList());
    }

    @Test
    @Tag("slow")
    void aFullDiskLosesNothing() throws IOException {
        assumeTrue(
                Files.isExecutable(Path.of("/bin/sh")), "there is no /bin/sh, whose ulimit stands in for a full disk");
        List<String> limited = List.of("/bin/sh", "-c", "ulimit -f 4096 && exec \"$@\"", "sh");
        try (OtherProcess other = new OtherProcess(folder, limited, FullDisk.class, "", 128, 120)) {
            assertThat(other.nextLine())
                    .as("the save is as it was, and the failures")
                    .isEqualTo("true 3");
            assertThat(other.nextLine()).startsWith("cannot write \"server.save\", which stays as it was");
            assertThat(other.nextLine()).endsWith("has been written again, with nothing lost");
        }
        assertThat(load(session.serve(run -> {}))).containsExactly("before", "meanwhile");
    }

    @ParameterizedTest
    @ValueSource(strings = {"deleted", "older", "damaged", "a folder"})
    void aSaveThatIsMeddledWithIsWrittenAnew(String fate) throws IOException {
        Run server = session.serve(options -> options.checkpoint(0.2), run -> {});
        session.run(0.3);
        Path older = Files.copy(session.save, folder.resolve("older"));
        server.streaming.add(List.of(EntityRecord.named("before")));
        session.run(0.3);
        FileTime written = Files.getLastModifiedTime(session.save);
        switch (fate) {
            case "older" -> Files.copy(older, session.save, REPLACE_EXISTING);
            case "damaged" -> Files.setLastModifiedTime(Files.write(session.save, damaged("before")), written);
            default -> Files.delete(session.save);
        }
        server.streaming.add(List.of(EntityRecord.named("meanwhile").at(100, 0, 0)));
        if (fate.equals("a folder")) {
            Files.createDirectory(session.save);
            session.run(0.5);
            assertThat(session.errors).isNotEmpty();
            session.errors.clear();
            Files.delete(session.save);
        }
        session.run(0.4);
        assertThat(load(crash(server, run -> {}))).containsExactly("before", "meanwhile");
    }

    @Test
    void aSecondServerIsRefusedTheSaveByAnyName() throws IOException {
        Run first = session.serve(run -> {});
        Path link = Files.createSymbolicLink(folder.resolve("link"), session.save);
        Path linkedFolder = Files.createSymbolicLink(folder.resolve("same"), folder);
        for (Path name : List.of(session.save, link, linkedFolder.resolve("server.save"))) {
            assertThatThrownBy(() -> session.serve(options -> options.port(0).save(name), run -> {}))
                    .hasMessage(name + " is the save of a server that is running: stop that, or name another file");
        }
        first.close();
        session.serve(run -> {}).close();
    }

    @Test
    void aFileThatCannotBeRestoredIsLeftAsItIs() throws IOException {
        session.bake(List.of(EntityRecord.named("oak")));
        session.serve(run -> run.streaming.add(List.of(EntityRecord.named("before"))))
                .close();
        Run game = session.alone();
        game.streaming.save(folder.resolve("slot"));
        byte[] whole = Files.readAllBytes(session.save);
        assertLeft(damaged("before"), run -> {}, "damaged");
        assertLeft(Arrays.copyOf(whole, whole.length / 2), run -> {}, "cut off");
        assertLeft(whole, run -> run.streaming.open(session.worldFile), "was saved with no world open");
        assertLeft("my notes".getBytes(StandardCharsets.UTF_8), run -> {}, "is not a");
        assertLeft(Files.readAllBytes(session.worldFile), run -> {}, "world file");
        assertLeft(Files.readAllBytes(folder.resolve("slot")), run -> {}, "is not a server's save");
        assertThatThrownBy(() -> session.serve(options -> options.port(0).save(folder), run -> {}))
                .hasMessageContaining("is a folder");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSaveOpensAfterAPatchWithItsAvatars(boolean isCrash) throws IOException {
        session.bake(List.of(keyed("chest", 10), keyed("oak", 20), keyed("shed", 30)));
        Consumer<Run> level = run -> run.streaming.open(session.worldFile);
        Run server = session.serve(options -> options.checkpoint(0.2), level);
        Run ada = session.join("ada", level);
        Run bob = session.join("bob", level);
        ada.net.avatar().setPosition(5, 0, 5);
        bob.net.avatar().setPosition(700, 0, 7);
        session.run(0.5);
        server.find("ada").setAttribute("owns", server.find("chest"));
        server.find("bob").setAttribute("owns", server.find("ada"));
        server.find("chest").setAttribute("open", true);
        server.find("shed").setAttribute("hay", 3);
        server.find("oak").destroy();
        bob.close();
        session.run(0.5);

        Path patch = folder.resolve("patch.world");
        Run baker = session.alone();
        baker.streaming.configure(new Settings().cellSize(32));
        baker.streaming.add(List.of(keyed("chest", 50), keyed("oak", 25), keyed("well", 40)));
        baker.streaming.bake(patch, new BakeOptions().previous(session.worldFile));
        Consumer<Run> patched = run -> run.streaming.open(patch);
        if (!isCrash) {
            server.net.stop();
        }
        Run next = crash(server, patched);
        for (int life = 0; life < 2; life++) {
            assertThat(session.join("ada", patched).net.avatar().position()).isEqualTo(new Vector3d(5, 0, 5));
            assertThat(session.join("bob", patched).net.avatar().position()).isEqualTo(new Vector3d(700, 0, 7));
            assertThat(load(next)).containsExactly("ada", "bob", "chest", "well");
            assertThat(next.find("chest").position().x).isEqualTo(50);
            assertThat(next.find("chest").attribute("open")).isEqualTo(true);
            assertThat(next.find("ada").attributes()).isEqualTo(Table.of("owns", next.find("chest")));
            assertThat(next.find("bob").attributes()).isEqualTo(Table.of("owns", next.find("ada")));
            session.run(5.1);
            next = crash(next, patched);
        }
        assertThat(session.log)
                .containsOnlyOnce("the patch has taken away 1 things that had changed in play: \"shed\"");
    }

    /** The file is a checkpoint, taken while Zoë was playing and bob had left. */
    @Test
    void aSaveOfTheFirstVersionOpens() throws IOException {
        Consumer<Run> level = run -> run.world.entities().spawn(EntityRecord.named("kite"), null, true);
        try (InputStream kept = ServerSaveTest.class.getResourceAsStream("server-1.save")) {
            Files.copy(kept, session.save);
        }
        Run server = session.serve(level);
        assertThat(server.find("kite").parent())
                .isEqualTo(server.world.entities().byKey("tower"));
        assertThat(session.join("Zoë", level).net.avatar().position()).isEqualTo(new Vector3d(5, 0, 5));
        assertThat(session.join("bob", level).net.avatar().position()).isEqualTo(new Vector3d(700, 0, 7));
        assertThat(server.find("bob").attributes()).isEqualTo(Table.of("owns", server.find("kite")));
    }

    private void assertLeft(byte[] content, Consumer<Run> level, String words) throws IOException {
        Files.write(session.save, content);
        List<Run> started = new ArrayList<>();
        assertThatThrownBy(() -> session.serve(level.andThen(started::add)))
                .hasMessageContaining("server.save")
                .hasMessageContaining(words);
        session.run(0.2);
        started.forEach(Run::close);
        assertThat(session.save).hasBinaryContent(content);
    }

    /** The save with one letter of a name changed. */
    private byte[] damaged(String name) throws IOException {
        String bytes = Files.readString(session.save, StandardCharsets.ISO_8859_1);
        assertThat(bytes).contains(name);
        return bytes.replace(name, "#" + name.substring(1)).getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The next server, on the save as it is now. */
    private Run crash(Run server, Consumer<Run> level) throws IOException {
        byte[] save = Files.readAllBytes(session.save);
        server.close();
        Files.write(session.save, save);
        return session.serve(level);
    }

    private static List<String> load(Run server) {
        server.streaming.addSource(new Vector3d(), new Radii(9000.0, 9000.0));
        server.streaming.flush();
        return server.world.entities().findAll("*").stream()
                .map(Entity::name)
                .sorted()
                .toList();
    }

    private static EntityRecord keyed(String name, double x) {
        return EntityRecord.named(name).withKey(name).at(x, 0, 0);
    }
}
