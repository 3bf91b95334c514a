package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Quad;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spoilt art in jME's formats is drawn, or warned of in words. glTF has {@code DamagedFilesTest}. */
class FuzzedArtTest {
    private static final int PNG_WIDTH_AT = 16;
    private static final Table PAINTED_ROCK = Table.of("model", Rig.ROCK, "material", "sign.j3m");

    @TempDir
    private Path folder;

    @BeforeEach
    void writeArt() throws IOException {
        Geometry sign = new Geometry("sign", new Quad(1, 1));
        sign.setMaterial(new Material(Rig.ASSETS, Materials.UNSHADED));
        Node post = new Node("post");
        post.attachChild(sign);
        BinaryExporter.getInstance().save(post, folder.resolve("sign.j3o").toFile());
        Files.writeString(folder.resolve("sign.j3m"), """
                Material Sign : Common/MatDefs/Misc/Unshaded.j3md {
                    MaterialParameters {
                        Color : 1 0.5 0 1
                        ColorMap : Repeat sign.png
                    }
                }""");
        ImageIO.write(
                new BufferedImage(4, 4, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("sign.png").toFile());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sign.j3o", "sign.j3m", "sign.png"})
    void aSpoiltFile(String name) throws Throwable {
        byte[] good = Files.readAllBytes(folder.resolve(name));
        Table model = name.endsWith("j3o") ? Table.of("model", name) : PAINTED_ROCK;
        Fuzz.play(this::assets, random -> Files.write(folder.resolve(name), Fuzz.spoil(good, random)), rig -> {
            show(rig, model);
            if (!rig.log.isEmpty()) {
                throw new InputException(rig.messages().toString());
            }
        });
    }

    @Test
    void aPictureThatClaimsAnAbsurdSizeDoesNotHoldItsCellBack() throws IOException {
        byte[] png = Files.readAllBytes(folder.resolve("sign.png"));
        ByteBuffer.wrap(png).putInt(PNG_WIDTH_AT, 25_000).putInt(PNG_WIDTH_AT + Integer.BYTES, 25_000);
        Files.write(folder.resolve("sign.png"), png);
        try (Rig rig = new Rig(assets())) {
            show(rig, PAINTED_ROCK);
            assertThat(rig.count("sign")).isOne();
            assertThat(rig.messages()).singleElement().asString().contains("sign.png", "25000 by 25000 pixels");
        }
    }

    private static void show(Rig rig, Table model) {
        rig.draw();
        rig.streaming.add(List.of(EntityRecord.named("sign").withComponent("Model", model)));
        rig.source(0, 0);
        rig.streaming.flush();
        rig.draw();
    }

    private AssetManager assets() {
        AssetManager assets = new DesktopAssetManager(true);
        assets.registerLocator(folder.toString(), FileLocator.class);
        return assets;
    }
}
