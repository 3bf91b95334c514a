package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.control.AbstractControl;
import dev.vicinity.info.Captured;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Radii;
import dev.vicinity.record.InputException;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A game's own spatials as streamed content, and as sources. */
class SpatialCaptureTest {
    /** Counts its frames, and drives its spatial along x. */
    public static class Drive extends AbstractControl {
        int frames;

        @Override
        protected void controlUpdate(float tpf) {
            frames++;
            spatial.move(tpf, 0, 0);
        }

        @Override
        protected void controlRender(RenderManager manager, ViewPort viewPort) {}

        @Override
        public void write(JmeExporter exporter) throws IOException {
            super.write(exporter);
            exporter.getCapsule(this).write(frames, "frames", 0);
        }

        @Override
        public void read(JmeImporter importer) throws IOException {
            super.read(importer);
            frames = importer.getCapsule(this).readInt("frames", 0);
        }
    }

    public static class NeedsArguments extends Drive {
        NeedsArguments(int frames) {
            this.frames = frames;
        }
    }

    public static class FailsToRead extends Drive {
        @Override
        public void read(JmeImporter importer) throws IOException {
            throw new IOException("never");
        }
    }

    @AutoClose
    private final Rig rig = new Rig();

    private final Node gameRoot = new Node();

    private Geometry cart(String name) {
        Geometry cart = new Geometry(name, new com.jme3.scene.shape.Box(1, 1, 1));
        cart.setMaterial(new Material(Rig.ASSETS, Materials.UNSHADED));
        gameRoot.attachChild(cart);
        return cart;
    }

    @Test
    void aSpatialReturnsWithItsDataMaterialControlAndPlace() {
        Geometry cart = cart("cart");
        cart.getMaterial().setColor("Color", ColorRGBA.Red);
        cart.addControl(new Drive());
        gameRoot.move(10, 0, 0);
        Camera camera = new Camera(1, 1);
        rig.streaming.addSource(camera, Radii.NONE);
        assertThat(rig.streaming.capture(cart, Rig.vfs())).isEqualTo(new Captured(1, 1, 0, 0));
        Entity entity = rig.entities.find("cart");
        assertThat(entity.spatial()).isSameAs(cart);

        cart.setUserData("load", 12);
        rig.world.step(100);
        camera.setLocation(new Vector3f(5000, 0, 0));
        rig.streaming.flush();
        assertThat(Drawn.count(rig.world)).isZero();
        assertThat(rig.streaming.locate(entity.id()).key()).isEqualTo("1:0");

        camera.setLocation(new Vector3f());
        rig.streaming.flush();
        Geometry back = (Geometry) entity.spatial();
        assertThat(back.getWorldTranslation()).isEqualTo(new Vector3f(110, 0, 0));
        assertThat(back.<Integer>getUserData("load")).isEqualTo(12);
        assertThat(back.getControl(Drive.class).frames).isEqualTo(1);
        assertThat(back.getMaterial().<ColorRGBA>getParamValue("Color")).isEqualTo(ColorRGBA.Red);
        assertThat(entity.componentTypes()).isEmpty();
    }

    @Test
    void whatCannotBeStoredIsRefusedByNameAndNothingIsTaken() {
        for (Drive control : List.of(new NeedsArguments(1), new FailsToRead())) {
            Geometry bad = cart("bad");
            bad.addControl(control);
            assertThatThrownBy(() -> rig.streaming.captureSpatials(List.of(cart("good"), bad), new Filing()))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("\"bad\"", control.getClass().getSimpleName());
        }
        assertThat(gameRoot.getQuantity()).isEqualTo(4);
        assertThat(rig.count("*")).isZero();
    }

    @Test
    void aSpatialIsCapturedOnceAndItsPartsGoWithIt() {
        Geometry wheel = cart("wheel");
        assertThat(rig.streaming.captureSpatials(List.of(wheel, gameRoot), new Filing()))
                .isEqualTo(new Captured(1, 1, 0, 1));
        assertThat(rig.streaming.captureSpatials(List.of(wheel, gameRoot), new Filing()))
                .isEqualTo(new Captured(0, 0, 0, 2));
        assertThat(rig.streaming.capture(wheel)).isEqualTo(new Captured(0, 0, 0, 1));
    }

    @Test
    void aSpatialThatTheGameTakesBackIsItsOwnAgain() {
        Geometry cart = cart("cart");
        rig.streaming.capture(cart);
        gameRoot.attachChild(cart);
        rig.streaming.flush();
        assertThat(cart.getParent()).isSameAs(gameRoot);
        assertThat(rig.streaming.stats().groups()).isZero();
    }

    @Test
    void aSpatialIsASource() {
        rig.streaming.add(List.of(Rig.rock("rock", 1000, 0)));
        rig.streaming.addSource(cart("cart"), Radii.NONE);
        gameRoot.move(1000, 0, 0);
        rig.streaming.flush();
        assertThat(rig.count("rock")).isEqualTo(1);
    }
}
