package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.asset.AssetKey;
import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.TextureKey;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Box;
import com.jme3.texture.Image;
import com.jme3.texture.Texture2D;
import dev.vicinity.record.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file from another player makes only objects that the game allows, and reaches only the game's assets. */
class UntrustedFileTest {
    private static final AtomicInteger MADE = new AtomicInteger();

    public static class Counted extends SpatialCaptureTest.Drive {
        public Counted() {
            MADE.incrementAndGet();
        }
    }

    @TempDir
    private Path folder;

    private static Entity captureCart(Rig rig) {
        Node cart = new Node("cart");
        cart.addControl(new Counted());
        rig.streaming.capture(cart);
        return rig.entities.find("cart");
    }

    @Test
    void aCellWithAnotherClassFailsUntilThatIsAllowed() {
        Path world = folder.resolve("carts.world");
        try (Rig rig = new Rig()) {
            captureCart(rig);
            rig.streaming.bake(world);
        }
        MADE.set(0);
        try (Rig rig = new Rig()) {
            rig.streaming.open(world);
            assertThat(Plain.everything(rig.world)).isEmpty();
            assertThat(rig.messages()).singleElement().asString().contains("Counted", "Vicinity.allow");
            assertThat(MADE).hasValue(0);

            rig.world.allow(Counted.class);
            rig.source(0, 0);
            rig.world.step(1);
            assertThat(rig.entities.find("cart").spatial().getControl(Counted.class))
                    .isNotNull();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"included", "in a group with a source"})
    void aSaveThatWouldStandAnotherClassAtOnceIsRefusedWhole(String how) {
        Path save = folder.resolve("slot.save");
        try (Rig rig = new Rig()) {
            Entity cart = captureCart(rig);
            if (how.equals("included")) {
                rig.streaming.detach(List.of(cart));
            } else {
                cart.addComponent("StreamingSource", Table.EMPTY);
            }
            rig.streaming.save(save, new SaveOptions().include(List.of(cart)));
        }
        MADE.set(0);
        try (Rig rig = new Rig()) {
            Entity cart = rig.entities.spawn("cart");
            rig.streaming.add(Plain.rocks(3, 1));
            assertThatThrownBy(() -> rig.streaming.restore(save))
                    .hasMessageContainingAll("slot.save", "Counted", "Vicinity.allow");
            assertThat(MADE).hasValue(0);
            assertThat(rig.streaming.stats().groups()).isEqualTo(3);

            rig.world.allow(Counted.class);
            rig.streaming.restore(save);
            assertThat(cart.spatial().getControl(Counted.class)).isNotNull();
        }
    }

    @Test
    void aStoredSpatialsTextureIsNotLookedForOutsideTheProject() {
        Path world = folder.resolve("signs.world");
        List<String> requested = new ArrayList<>();
        AssetManager assets = new DesktopAssetManager(true) {
            @Override
            public <T> T loadAsset(AssetKey<T> key) {
                requested.add(key.getName());
                return super.loadAsset(key);
            }
        };
        try (Rig rig = new Rig(assets)) {
            Geometry sign = new Geometry("sign", new Box(1, 1, 1));
            sign.setMaterial(new Material(assets, Materials.UNSHADED));
            rig.streaming.capture(sign);
            Texture2D picture = new Texture2D(1, 1, Image.Format.RGB8);
            picture.setKey(new TextureKey("../private.png"));
            sign.getMaterial().setTexture("ColorMap", picture);
            rig.streaming.bake(world);
        }
        requested.clear();
        try (Rig rig = new Rig(assets)) {
            rig.streaming.open(world);
            Plain.everything(rig.world);
            assertThat(requested).contains(Materials.UNSHADED).noneMatch(name -> name.contains("private"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ALTER TABLE cells RENAME data TO stored; ALTER TABLE cells ADD data AS(stored)",
                "ALTER TABLE extras RENAME data TO stored; ALTER TABLE extras ADD data\nAS\n(stored)",
                "ALTER TABLE cells RENAME TO stored; CREATE VIEW cells AS SELECT * FROM stored",
                "CREATE TRIGGER t AFTER INSERT ON cells BEGIN SELECT 1; END",
                "CREATE VIRTUAL TABLE words USING fts5(word)",
                "CREATE INDEX sums ON cells (x + z)",
                "DROP INDEX pages_again; CREATE INDEX pages_again ON pages (layer, x, z) WHERE x > 0",
                "DROP TABLE proxies"
            })
    void aFileWithAnyOtherSchemaIsRefused(String change) throws Exception {
        for (String name : List.of("v1.world", "v2.world", "v1.save", "v2.save")) {
            Path file = Files.copy(Path.of("src/test/resources/formats", name), folder.resolve(name));
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                    Statement sql = connection.createStatement()) {
                sql.executeUpdate(change);
            }
            try (Rig rig = new Rig()) {
                Consumer<Path> read = name.endsWith("save") ? rig.streaming::restore : rig.streaming::open;
                assertThatThrownBy(() -> read.accept(file))
                        .hasMessageContainingAll(name, "is damaged", "its tables are not those of a");
            }
        }
    }
}
