package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.file.FileKind;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files of format version 1 still open. See docs/file-format.md for how a version's files are added. */
class FormatTest {
    private static final Path FIXTURES = Path.of("src", "test", "resources", "formats");

    private static final String HASH = "6d4ad09862f08ff444bb7da7cf25ef80818bcf4a80bed0b227b90bc5a05c5d08";

    private static final Table VALUES = Table.of(
            "whole", -3, "float", 0.5, "double", 0.1, "latin", "é", "wide", "日本", "list", List.of(true, false));
    private static final Quaterniond TURN = new Quaterniond(0.5, 0.5, 0.5, 0.5);

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @Test
    void theWorldFileOpensWhole() {
        streaming.open(FIXTURES.resolve("v1.world"));
        assertThat(streaming.contentHash()).isEqualTo(HASH);
        assertThat(streaming.config().cellSize()).isEqualTo(32);
        assertThat(streaming.stats().proxies()).isEqualTo(2);
        assertThat(seenFromTheOrigin()).contains("tower");
        Plain.everything(rig.world);
        assertThat(rig.entities.findAll("*"))
                .extracting(Entity::name)
                .containsExactlyInAnyOrder("gate", "chest", "coin", "tree");
        Entity chest = rig.entities.find("chest");
        assertThat(chest.attribute("values")).isEqualTo(VALUES);
        assertThat(rig.entities.byId(reference(chest.attribute("opens"))).name())
                .isEqualTo("gate");
        assertThat(chest.position()).isEqualTo(new Vector3d(0.1, 2, 3.5));
        assertThat(chest.rotation()).isEqualTo(TURN);
        assertThat(chest.scale()).isEqualTo(new Vector3d(2, 2, 3));
        assertThat(rig.log).isEmpty();
    }

    @Test
    void theSaveRestoresWhole() {
        streaming.open(FIXTURES.resolve("v1.world"));
        Table data = streaming.restore(FIXTURES.resolve("v1.save"));
        assertThat(seenFromTheOrigin()).contains("tower", "ruin");
        Plain.everything(rig.world);
        assertThat(rig.entities.findAll("*"))
                .extracting(Entity::name)
                .containsExactlyInAnyOrder("chest", "Player", "coin", "camp");
        assertThat(rig.entities.find("coin").parent().id()).isEqualTo(reference(data.get("hero")));
        assertThat(streaming.layers().get(1).enabled()).isFalse();
        assertThat(rig.log).isEmpty();
    }

    @Test
    void theSameInputStillBakesToTheSameHashInTheNewestVersion(@TempDir Path folder) throws IOException {
        Path world = folder.resolve("v1.world");
        streaming.configure(new Settings().cellSize(32));
        long gate = streaming.add(List.of(Rig.rock("gate", -900, 700))).ids().get(0);
        streaming.add(List.of(EntityRecord.named("chest")
                .at(0.1, 2, 3.5)
                .rotated(TURN)
                .scaled(2, 2, 3)
                .withAttribute("values", VALUES)
                .withAttribute("opens", rig.entities.byId(gate))
                .withChildren(List.of(EntityRecord.named("coin")))));
        streaming.add(List.of(Rig.rock("tree", 40, 0)), new Filing().layer("plants"));
        streaming.deriveProxies(new ProxyOptions().layer("plants"));
        streaming.setProxy("9:9", List.of(Rig.rock("tower", 300, 300)));
        String hash = streaming.bake(world).contentHash();

        streaming.clear();
        streaming.open(world);
        Plain.everything(rig.world);
        Entity player = rig.entities.spawn("Player");
        rig.entities.find("coin").setParent(player);
        rig.entities.find("gate").destroy();
        streaming.add(List.of(Rig.rock("camp", 5, 5)), Rig.vfs());
        streaming.setProxy("9:10", List.of(Rig.rock("ruin", 300, 330)));
        streaming.setLayer("plants", new LayerSettings().enabled(false));
        streaming.save(
                folder.resolve("v1.save"),
                new SaveOptions().include(List.of(player)).data(Table.of("hero", player)));
        assertThat(hash).isEqualTo(HASH);
        assertThat(List.of(versionOf(world), versionOf(folder.resolve("v1.save"))))
                .containsOnly(FileKind.VERSION);
    }

    static int versionOf(Path file) throws IOException {
        return ByteBuffer.wrap(Files.readAllBytes(file)).getInt(60);
    }

    private List<String> seenFromTheOrigin() {
        rig.source(0, 0);
        streaming.flush();
        return rig.entities.findAll("*").stream().map(Entity::name).toList();
    }

    private static long reference(Object value) {
        return ((EntityRef) value).id();
    }
}
