package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.asset.TextureKey;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.control.BillboardControl;
import com.jme3.scene.shape.Quad;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.image.ImageRaster;
import com.jme3.util.BufferUtils;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a Java game makes, changes or keeps stays whole, whatever becomes of the art around it. */
class GamesArtTest {
    private static final int SIDE = 16;

    /** A game's control with a texture to swap in, and the asset manager to load more. */
    public static final class Blink extends AbstractControl {
        Texture closed;
        AssetManager manager;

        @Override
        protected void controlUpdate(float seconds) {}

        @Override
        protected void controlRender(RenderManager renderer, ViewPort view) {}

        @Override
        public void write(JmeExporter exporter) throws IOException {
            super.write(exporter);
            exporter.getCapsule(this).write(closed, "closed", null);
        }

        @Override
        public void read(JmeImporter importer) throws IOException {
            super.read(importer);
            closed = (Texture) importer.getCapsule(this).readSavable("closed", null);
            manager = importer.getAssetManager();
        }
    }

    @TempDir
    private Path folder;

    private final AssetManager assets = new DesktopAssetManager(true);

    @AutoClose
    private Rig rig;

    @BeforeEach
    void makeTheArt() throws IOException {
        assets.registerLocator(folder.toString(), FileLocator.class);
        Files.write(folder.resolve("wall.png"), Kit.png(SIDE, 0xff0000));
        Kit.textured("wall.png", SIDE).write(folder.resolve("a.glb"));
        rig = new Rig(assets);
        rig.streaming.configure(new Settings().artCache(0));
    }

    @Test
    void aCopyLeavesAloneWhatTheGameHasSincePutInItsMesh() {
        Geometry flag = square();
        flag.addControl(new BillboardControl());
        resolveTo(flag);
        spawn("flag");
        flag.getMesh().setBuffer(VertexBuffer.Type.TexCoord, 2, BufferUtils.createFloatBuffer(8));
        flag.getMesh().setBuffer(VertexBuffer.Type.Tangent, 4, BufferUtils.createFloatBuffer(16));

        spawn("flag").destroy();

        assertThat(flag.getMesh().getBufferList()).allMatch(buffer -> buffer.getNumElements() > 0);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 20})
    void aModelKeptFromBeforeTheFirstDrawGetsItsTextures(long cache) {
        rig.streaming.configure(new Settings().artCache(cache));
        Spatial kept = keptCloneOf("a.glb");
        assertThat(imageOf(kept).getWidth()).as("while nothing is drawn").isOne();

        rig.draw();
        rig.streaming.configure(new Settings().artCache(0));

        assertIsTheWall(imageOf(kept));
        assertThat(rig.streaming.stats().bytesArt()).isZero();
    }

    @Test
    void aModelCapturedBeforeTheFirstDrawIsStoredWithItsTextures() {
        Spatial kept = keptCloneOf("a.glb");
        kept.setName("kept");
        StreamingPoint source = rig.source(1000, 0);
        rig.streaming.capture(kept);
        rig.streaming.flush();
        assertThat(rig.count("kept")).isZero();

        rig.visit(source, 0, 0);

        assertIsTheWall(imageOf(rig.entities.find("kept").spatial()));
    }

    @Test
    void aResolverMayReturnAModelThatWasKeptBeforeTheFirstDraw() {
        rig.streaming.configure(new Settings().artCache(1 << 20));
        Entity lender = spawn("a.glb");
        resolveTo(lender.spatial().clone());
        Entity borrower = spawn("mine");
        lender.destroy();
        rig.streaming.configure(new Settings().artCache(0));

        rig.draw();

        assertIsTheWall(imageOf(rig.world.sceneRoot()));
        borrower.destroy();
        assertThat(rig.streaming.stats().bytesArt()).isZero();
    }

    @Test
    void aControlOfTheGamesInAFileGetsWholeTextures() throws IOException {
        Geometry eye = square();
        eye.addControl(new Blink());
        eye.getControl(Blink.class).closed = assets.loadTexture("wall.png");
        BinaryExporter.getInstance().save(eye, folder.resolve("eye.j3o").toFile());
        rig.draw();

        Entity entity = spawn("eye.j3o");
        Blink blink = Drawn.geometries(rig.world).get(0).getControl(Blink.class);
        Texture later = blink.manager.loadTexture(new TextureKey("wall.png", false));
        assertIsTheWall(blink.closed.getImage());
        entity.destroy();

        assertIsTheWall(later.getImage());
        assertThat(rig.streaming.stats().bytesArt()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @SuppressWarnings("deprecation")
    void aMeshThatJmeCannotCountAgainIsFreedLikeAnyOther(boolean interleaved) throws IOException {
        Geometry odd = square();
        if (interleaved) {
            odd.getMesh().setInterleaved();
        } else {
            odd.getMesh().setElementLengths(new int[] {6});
            odd.getMesh().setModeStart(new int[] {0, 1, 1});
            setModeUncounted(odd.getMesh());
        }
        BinaryExporter.getInstance().save(odd, folder.resolve("odd.j3o").toFile());

        spawn("odd.j3o").destroy();

        assertThat(rig.streaming.stats().bytesArt()).isZero();
    }

    /** As jME's strip generator leaves it. */
    private static void setModeUncounted(Mesh mesh) {
        try {
            mesh.setMode(Mesh.Mode.Hybrid);
        } catch (UnsupportedOperationException afterTheModeIsSet) {
            assertThat(mesh.getMode()).isEqualTo(Mesh.Mode.Hybrid);
        }
    }

    private Spatial keptCloneOf(String model) {
        Entity entity = spawn(model);
        Spatial kept = entity.spatial().clone();
        entity.destroy();
        return kept;
    }

    private void resolveTo(Spatial model) {
        rig.world.setResolver(new AssetResolver() {
            @Override
            public Spatial model(String name) {
                return model;
            }
        });
    }

    private Geometry square() {
        Geometry square = new Geometry("square", new Quad(1, 1));
        square.setMaterial(new Material(assets, "Common/MatDefs/Misc/Unshaded.j3md"));
        return square;
    }

    private Entity spawn(String model) {
        return rig.entities.spawn(EntityRecord.named(model).withModel(model));
    }

    private static Image imageOf(Spatial spatial) {
        return Drawn.under(spatial).get(0).getMaterial().getParams().stream()
                .filter(each -> each.getValue() instanceof Texture)
                .map(each -> ((Texture) each.getValue()).getImage())
                .findFirst()
                .orElseThrow();
    }

    private static void assertIsTheWall(Image image) {
        assertThat(image.getWidth()).isEqualTo(SIDE);
        assertThat(ImageRaster.create(image)
                        .getPixel(SIDE - 1, SIDE - 1)
                        .toVector3f()
                        .toArray(null))
                .containsExactly(1, 0, 0);
    }
}
