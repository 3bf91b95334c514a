package dev.vicinity.living;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.SkinningControl;
import com.jme3.export.JmeExporter;
import com.jme3.export.JmeImporter;
import com.jme3.light.DirectionalLight;
import com.jme3.light.PointLight;
import com.jme3.material.Material;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import com.jme3.scene.control.Control;
import com.jme3.scene.shape.Box;
import com.jme3.shadow.DirectionalLightShadowRenderer;
import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.Screen;
import dev.vicinity.internal.gltf.GltfBuilder;
import dev.vicinity.presenter.StreamedControl;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.StorageException;
import dev.vicinity.record.Table;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a game does inside an entity's model, through its {@code spatial()}. */
class InsideAModelTest extends InALivingWorld {
    private static final String PERSON = "@builtin::meshes.person";

    /** Counts its returns, and refers to another part of the model. */
    public static final class Aim extends AbstractControl implements StreamedControl {
        int returns;
        Geometry target;

        @Override
        public void returned() {
            returns++;
        }

        @Override
        protected void controlUpdate(float seconds) {}

        @Override
        protected void controlRender(RenderManager manager, ViewPort viewPort) {}

        @Override
        public void write(JmeExporter exporter) throws IOException {
            super.write(exporter);
            exporter.getCapsule(this).write(target, "target", null);
        }

        @Override
        public void read(JmeImporter importer) throws IOException {
            super.read(importer);
            target = (Geometry) importer.getCapsule(this).readSavable("target", null);
        }
    }

    @BeforeEach
    void writeATank() throws IOException {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(new BufferedImage(8, 8, BufferedImage.TYPE_INT_RGB), "png", png);
        GltfBuilder file = new GltfBuilder();
        int paint = file.add(
                "materials",
                "{pbrMetallicRoughness: {baseColorTexture: {index: %d}}}",
                file.texture(png.toByteArray()));
        file.add("nodes", "{name: 'gun', mesh: %d}", file.square(paint));
        file.add("nodes", "{name: 'turret', translation: [0, 2, 0], children: [0]}");
        file.add("nodes", "{name: 'hull', mesh: %d}", file.square(paint));
        file.write(folder.resolve("tank.glb"));
    }

    @AfterEach
    void nothingFailedUnasked() {
        assertThat(world.errorCount()).isEqualTo(errorsAskedFor);
    }

    private int errorsAskedFor;

    @Test
    void whatIsAddedReturnsThroughAReleaseAJumpATintAndASave() {
        stand(EntityRecord.named("it").withModel("tank.glb"));
        Aim aim = new Aim();
        aim.target = geometry("hull");
        turret().addControl(aim);
        turret().attachChild(flag());
        turret().addLight(new PointLight(new Vector3f(0, 3, 0)));
        geometry("gun").setUserData("shells", 7);
        Runnable check = () -> {
            assertThat(turret().getChildren())
                    .filteredOn(child -> child.getName().equals("flag"))
                    .hasSize(1);
            assertThat(turret().getControl(Aim.class).getSpatial()).isSameAs(turret());
            assertThat(((PointLight) turret().getLocalLightList().get(0)).getPosition())
                    .isEqualTo(node().getWorldTranslation().add(0, 3, 0));
            assertThat(geometry("gun").<Integer>getUserData("shells")).isEqualTo(7);
        };
        leaveAndReturn();
        check.run();
        assertThat(turret().getControl(Aim.class).returns).isEqualTo(1);
        assertThat(turret().getControl(Aim.class).target).isSameAs(geometry("hull"));
        world.origin().moveTo(new Vector3d(64, 0, 0));
        check.run();
        it().component("Model").set("color", "#ff0000");
        check.run();
        leaveAndReturn();
        check.run();

        world.streaming().save(folder.resolve("a.save"));
        reopen("a.world");
        world.allow(Aim.class);
        world.streaming().restore(folder.resolve("a.save"));
        visit(0);
        check.run();
    }

    @Test
    void whatIsChangedReturnsAndWhatIsPutBackIsNotStored() {
        stand(EntityRecord.named("it").withModel("tank.glb"));
        turret().setLocalTranslation(0, 5, 0);
        leaveAndReturn();
        assertThat(turret().getLocalTranslation().y).isEqualTo(5);
        turret().setLocalTranslation(0, 2, 0);
        leaveAndReturn();
        assertThat(Glance.at(it()).components().get("@added")).isNull();

        Material own = geometry("hull").getMaterial().clone();
        own.setColor("BaseColor", ColorRGBA.Blue);
        geometry("hull").setMaterial(own);
        geometry("hull").setMesh(new Box(1, 1, 1));
        geometry("gun").getMaterial().setFloat("Roughness", 0.25f);
        geometry("gun").getMaterial().getAdditionalRenderState().setWireframe(true);
        geometry("gun").setCullHint(Spatial.CullHint.Always);
        Node pivot = new Node("pivot");
        pivot.attachChild(turret());
        node().attachChild(pivot);
        for (int round = 0; round < 2; round++) {
            node().setUserData("round", round);
            leaveAndReturn();
            Material hull = geometry("hull").getMaterial();
            assertThat(hull.<ColorRGBA>getParamValue("BaseColor")).isEqualTo(ColorRGBA.Blue);
            assertThat(hull.<Object>getParamValue("BaseColorMap"))
                    .isNotNull()
                    .isEqualTo(geometry("gun").getMaterial().getParamValue("BaseColorMap"));
            assertThat(geometry("hull").getTriangleCount()).isEqualTo(12);
            assertThat(geometry("gun").getMaterial().<Float>getParamValue("Roughness"))
                    .isEqualTo(0.25f);
            assertThat(geometry("gun").getMaterial().getAdditionalRenderState().isWireframe())
                    .isTrue();
            assertThat(geometry("gun").getCullHint()).isEqualTo(Spatial.CullHint.Always);
            assertThat(turret().getParent().getName()).isEqualTo("pivot");
        }
        turret().removeFromParent();
        leaveAndReturn();
        assertThat(turret()).isNull();
    }

    @Test
    void whatAHandHoldsFollowsItAgainAndAComposerResumes() {
        stand(EntityRecord.named("it").withModel(PERSON));
        String joint = control(SkinningControl.class).getArmature().getJointList().stream()
                .map(each -> each.getName())
                .reduce((a, b) -> b)
                .orElseThrow();
        control(SkinningControl.class).getAttachmentsNode(joint).attachChild(flag());
        control(AnimComposer.class).setCurrentAction("walk");
        world.step(0.5);
        // The skin follows the composer a frame later.
        world.step(0);
        Vector3f before = node().getChild("flag").getWorldTranslation().clone();
        leaveAndReturn();
        assertThat(control(AnimComposer.class).getTime()).isEqualTo(0.5);
        assertThat(control(SkinningControl.class).getAttachmentsNode(joint).getChildren())
                .containsExactly(node().getChild("flag"));
        world.step(0);
        assertThat(node().getChild("flag").getWorldTranslation().distance(before))
                .isLessThan(1e-5f);
        world.step(0.25);
        world.step(0);
        assertThat(node().getChild("flag").getWorldTranslation().distance(before))
                .isGreaterThan(0.01f);
    }

    @Test
    void whatCannotBeStoredIsNamedAndKeepsItsGroupStanding() {
        stand(EntityRecord.named("it").withModel("tank.glb"));
        List<String> errors = new ArrayList<>();
        world.onError((what, cause) -> errors.add(what));
        Node nameless = new Node("odd") {};
        turret().attachChild(nameless);
        visit(5000);
        errorsAskedFor = 1;
        assertThat(errors)
                .singleElement()
                .asString()
                .contains("\"it\"", nameless.getClass().getName(), "stays standing");
        assertThatThrownBy(() -> world.streaming().save(folder.resolve("a.save")))
                .isInstanceOf(StorageException.class);
        nameless.removeFromParent();
        for (int frame = 0; frame < 70; frame++) {
            world.step(0);
        }
        assertThat(it()).isNull();
    }

    @Test
    void anotherModelTakesNoChangeAndAnAdditionWaitsForItsNode() {
        stand(EntityRecord.named("it").withModel("tank.glb"));
        turret().attachChild(flag());
        turret().getParent().setLocalScale(3);
        it().component("Model").set("model", PERSON);
        leaveAndReturn();
        assertThat(node().getChild("flag")).isNull();
        assertThat(node().getChild(0).getLocalScale().x).isEqualTo(1);
        it().component("Model").set("model", "tank.glb");
        assertThat(turret().getChild("flag")).isNotNull();
    }

    @Test
    void editsOutlastARunInWhichTheModelsFileIsMissing() throws IOException {
        stand(EntityRecord.named("it").withModel("tank.glb"));
        turret().attachChild(flag());
        turret().setLocalTranslation(0, 5, 0);
        geometry("gun").getMaterial().setFloat("Roughness", 0.25f);
        world.streaming().bake(folder.resolve("b.world"));
        Files.move(folder.resolve("tank.glb"), folder.resolve("aside"));
        reopen("b.world");
        node().setUserData("seen", true);
        world.streaming().bake(folder.resolve("c.world"));
        Files.move(folder.resolve("aside"), folder.resolve("tank.glb"));
        reopen("c.world");
        assertThat(turret().getChild("flag")).isNotNull();
        assertThat(turret().getLocalTranslation().y).isEqualTo(5);
        assertThat(geometry("gun").getMaterial().<Float>getParamValue("Roughness"))
                .isEqualTo(0.25f);
    }

    @Test
    @Tag("window")
    void neitherDrawingNorAnAnimatorsPoseIsAnEdit() {
        stand(EntityRecord.named("it").withModel(PERSON).withComponent("Animator", Table.of("clip", "walk")));
        String joint = control(SkinningControl.class).getArmature().getJoint(1).getName();
        control(SkinningControl.class).getAttachmentsNode(joint);
        try (Screen screen = new Screen(world, assets)) {
            screen.viewPort.addProcessor(shadowsOfJme(screen));
            world.step(0.3);
            screen.shoot();
            world.streaming().save(folder.resolve("a.save"));
            assertThat(Glance.at(it()).components().get("@added")).isNull();
            it().removeComponent("Animator");
            screen.shoot();
            world.streaming().save(folder.resolve("a.save"));
            assertThat(Glance.at(it()).components().get("@added")).isNull();
        }
    }

    @Test
    void anEditedModelThatIsOnlyVisitedIsNotInASave() throws IOException {
        stand(EntityRecord.named("it").withModel("tank.glb"));
        turret().attachChild(flag());
        turret().setLocalTranslation(0, 5, 0);
        geometry("gun").getMaterial().setFloat("Roughness", 0.25f);
        world.streaming().bake(folder.resolve("b.world"));
        for (String file : List.of("a.world", "b.world")) {
            reopen(file);
            world.streaming().save(folder.resolve("empty.save"));
            Table before = Glance.at(it()).components();
            node();
            world.step(0.5);
            leaveAndReturn();
            world.streaming().save(folder.resolve("a.save"));
            assertThat(folder.resolve("a.save")).as(file).hasSize(Files.size(folder.resolve("empty.save")));
            assertThat(Glance.at(it()).components()).isEqualTo(before);
        }
    }

    private DirectionalLightShadowRenderer shadowsOfJme(Screen screen) {
        DirectionalLightShadowRenderer shadows = new DirectionalLightShadowRenderer(assets, 64, 2);
        shadows.setLight(new DirectionalLight());
        screen.root().setShadowMode(RenderQueue.ShadowMode.CastAndReceive);
        return shadows;
    }

    private void stand(EntityRecord record) {
        world.streaming().add(List.of(record));
        world.streaming().bake(folder.resolve("a.world"));
        reopen("a.world");
    }

    private void leaveAndReturn() {
        visit(5000);
        assertThat(it()).isNull();
        visit(0);
    }

    private Entity it() {
        return world.entities().find("it");
    }

    private Node node() {
        return (Node) it().spatial();
    }

    private Node turret() {
        return (Node) node().getChild("turret");
    }

    private Geometry geometry(String name) {
        Spatial found = node().getChild(name);
        return (Geometry) (found instanceof Node node ? node.getChild(0) : found);
    }

    private <T extends Control> T control(Class<T> type) {
        return node().getChild(0).getControl(type);
    }

    private Geometry flag() {
        Geometry flag = new Geometry("flag", new Box(0.1f, 0.1f, 0.1f));
        flag.setMaterial(new Material(assets, "Common/MatDefs/Misc/Unshaded.j3md"));
        return flag;
    }
}
