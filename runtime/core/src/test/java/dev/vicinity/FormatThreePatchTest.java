package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.patch.PatchReport;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of format version 3 with keys, ancestors, a component's version, and the originals of what a save has changed. */
class FormatThreePatchTest {
    private static final Path FIXTURES = Path.of("src", "test", "resources", "formats");

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @BeforeEach
    void defineTheType() {
        rig.entities.define(
                new ComponentType("Lock", Table.of("turns", 0)).version(2).onMigrate((fields, from) -> Table.EMPTY));
    }

    @Test
    void theKeptSaveRestoresOverTheKeptPatch() {
        check(FIXTURES);
    }

    /** {@code -Dfixtures=DIR} keeps the files. */
    @Test
    void theSameInputStillBakesToTheSameHash(@TempDir Path temporary) {
        Path folder = Path.of(System.getProperty("fixtures", temporary.toString()));
        Path world = folder.resolve("v3-patch.world");
        streaming.add(List.of(chest(10), Rig.rock("shed", 20, 0).withKey("shed")));
        streaming.bake(world);
        streaming.clear();
        streaming.open(world);
        rig.visit(rig.source(0, 0), 0, 0);
        rig.entities.byKey("chest").component("Lock").set("turns", 3);
        rig.entities.byKey("shed").setAttribute("hay", 7);
        streaming.save(folder.resolve("v3-patch.save"));
        streaming.close();
        streaming.add(List.of(chest(70)));
        String hash = streaming.bake(world, new BakeOptions().previous(world)).contentHash();
        streaming.clear();

        try (WorldFile kept = new WorldFile(FIXTURES.resolve("v3-patch.world"))) {
            assertThat(hash).isEqualTo(kept.contentHash());
        }
        check(folder);
    }

    private void check(Path folder) {
        streaming.open(folder.resolve("v3-patch.world"));
        PatchReport report =
                streaming.restoreWithReport(folder.resolve("v3-patch.save")).report();
        rig.visit(rig.source(0, 0), 0, 0);

        Entity chest = rig.entities.byKey("chest");
        assertThat(chest.position().x).isEqualTo(70);
        assertThat(chest.component("Lock").get("turns")).isEqualTo(3.0);
        assertThat(chest.children()).extracting(Entity::key).containsExactly("lid");
        assertThat(report.dropped()).extracting(EntityRecord::attributes).containsExactly(Table.of("hay", 7));
        assertThat(rig.log).isEmpty();
    }

    private static EntityRecord chest(double x) {
        return Rig.rock("chest", x, 0)
                .withKey("chest")
                .withComponent("Lock", Table.EMPTY)
                .withChildren(List.of(EntityRecord.named("").withKey("lid")));
    }
}
