package dev.vicinity;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sections {@code clock} and {@code agenda}, and the hidden times, in a world file, a save and an export. */
class ClockFormatTest {
    private static final Path RESOURCES = Path.of("src", "test", "resources");
    private static final Path FIXTURES = RESOURCES.resolve("formats");
    private static final Path EXPORT = RESOURCES.resolve("export-v3-clock");
    private static final String HASH = "db8929813b128c1af2eb755c459e401bd7e2162d51e68f138dfa2d31d0f7bd6c";

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;
    private final List<String> told = new ArrayList<>();
    private double began;

    @TempDir
    private Path folder;

    @BeforeEach
    void define() {
        Courier.install(rig.world);
        rig.entities.define(new ComponentType("Bell", Table.EMPTY)
                .onWake(self -> tell(self, "wakes"))
                .onCatchUp((self, seconds) -> tell(self, "was " + seconds + " s away"))
                .on("arrived", (self, none) -> tell(self, "arrives")));
    }

    @Test
    void theKeptFilesOpenAndTheirExportBakesToTheSameHash() throws IOException {
        check(FIXTURES.resolve("v3-clock.world"), FIXTURES.resolve("v3-clock.save"));
        try (Rig fresh = new Rig()) {
            Courier.install(fresh.world);
            fresh.world.step(3);
            assertThat(new Bakery(fresh.world, folder.resolve("again.world"))
                            .addJson(EXPORT)
                            .bake()
                            .contentHash())
                    .isEqualTo(HASH);
        }
    }

    /** {@code -Dfixtures=DIR} keeps the files. */
    @Test
    void theSameInputStillBakesToTheSameHash() throws IOException {
        Path into = Path.of(System.getProperty("fixtures", folder.toString()));
        streaming.add(List.of(
                bell("tower", 900),
                bell("crop", 0),
                bell("merchant", 2000).withComponent(Courier.TYPE, Courier.to(2400, 0, 10))));
        streaming.edit(named("tower"), tower -> tower.component("Bell").wakeIn(25));
        play(5);
        streaming.bake(into.resolve("v3-clock.world"));
        streaming.clear();
        streaming.open(into.resolve("v3-clock.world"));
        StreamingPoint source = rig.source(0, 0);
        rig.visit(source, 0, 0);
        play(4);
        named("crop").component("Bell").wakeIn(8);
        source.remove();
        streaming.flush();
        play(6);
        streaming.edit(
                named("merchant"), merchant -> merchant.component(Courier.TYPE).set("speed", 50));
        streaming.save(into.resolve("v3-clock.save"));
        streaming.close();
        try (WorldFile file = new WorldFile(into.resolve("v3-clock.world"))) {
            file.export(into.resolve("export-v3-clock"));
        }
        check(into.resolve("v3-clock.world"), into.resolve("v3-clock.save"));
    }

    private void check(Path world, Path save) throws IOException {
        try (WorldFile file = new WorldFile(world)) {
            assertThat(file.verify().faults()).isEmpty();
        }
        streaming.open(world);
        assertThat(streaming.contentHash()).isEqualTo(HASH);
        began = rig.world.time();
        play(40);
        assertThat(told).containsExactly("20.0: tower wakes", "35.0: merchant arrives");

        told.clear();
        streaming.restore(save);
        began = rig.world.time();
        play(40);
        rig.visit(rig.source(0, 0), 0, 0);
        assertThat(told)
                .containsExactly(
                        "2.0: crop wakes", "5.0: merchant arrives", "10.0: tower wakes", "40.0: crop was 46.0 s away");
    }

    private static EntityRecord bell(String key, double x) {
        return Rig.rock(key, x, 0).withKey(key).withComponent("Bell", Table.EMPTY);
    }

    private Entity named(String key) {
        return requireNonNull(rig.entities.byKey(key));
    }

    private void tell(Component self, String what) {
        told.add((rig.world.time() - began) + ": " + self.entity().name() + " " + what);
    }

    private void play(int seconds) {
        for (int frame = 0; frame < seconds; frame++) {
            rig.world.step(1);
        }
    }
}
