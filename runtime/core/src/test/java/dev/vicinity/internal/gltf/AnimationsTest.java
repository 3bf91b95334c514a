package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.GltfBuilder.SHORT;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_BYTE;
import static dev.vicinity.internal.gltf.Project.assertNear;
import static dev.vicinity.internal.gltf.Project.drawn;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.ArmatureMask;
import com.jme3.anim.SkinningControl;
import com.jme3.anim.TransformTrack;
import com.jme3.anim.tween.action.ClipAction;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Spatial;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file's animations, played by jME's composer on a copy of the model. */
class AnimationsTest {
    private final Project project = new Project();
    private final GltfBuilder file = new GltfBuilder();

    AnimationsTest() {
        file.add(
                "nodes",
                "{mesh: %d}",
                file.mesh("{mode: 0, attributes: {POSITION: %d}}", file.floats("VEC3", 1, 0, 0)));
    }

    /** The clip "go", with keys at 1 s and 3 s, and lasting 4 s. */
    private void animate(int node, String path, String interpolation, int values) {
        file.add(
                "animations",
                "{name: go, samplers: [{input: %d, output: %d, interpolation: %s}, {input: %d, output: %d}],"
                        + " channels: [{sampler: 0, target: {node: %d, path: %s}},"
                        + " {sampler: 1, target: {node: %d, path: scale}}, {sampler: 1, target: {path: pointer}}]}",
                file.floats("SCALAR", 1, 3),
                values,
                interpolation,
                file.floats("SCALAR", 4),
                file.floats("VEC3", 1, 1, 1),
                node,
                path,
                node);
    }

    private float[] at(float seconds) {
        Spatial template = project.whole(file);
        float[] rest = drawn(template);
        template.setMaterial(new Material(project.manager(), "Common/MatDefs/Misc/Unshaded.j3md"));
        float[] played = play(template.clone(), seconds);
        assertThat(play(BinaryExporter.saveAndLoad(project.manager(), template), seconds))
                .isEqualTo(played);
        assertThat(drawn(template)).isEqualTo(rest);
        return played;
    }

    private static float[] play(Spatial model, float seconds) {
        AnimComposer composer = model.getControl(AnimComposer.class);
        ((ClipAction) composer.setCurrentAction("go")).setTransitionLength(0);
        model.updateLogicalState(seconds);
        return drawn(model);
    }

    @ParameterizedTest
    @CsvSource({"STEP, 0.5, 2", "STEP, 2.99, 2", "STEP, 3, 6", "LINEAR, 0.5, 2", "LINEAR, 1.5, 3", "LINEAR, 3.5, 6"})
    void stepsAndLinesHoldTheirEnds(String interpolation, float seconds, double y) {
        animate(0, "translation", interpolation, file.floats("VEC3", 0, 2, 0, 0, 6, 0));
        assertNear(at(seconds), 1, y, 0);
    }

    @Test
    void aCubicSplineFollowsItsTangents() {
        animate(
                0,
                "translation",
                "CUBICSPLINE",
                file.floats("VEC3", 9, 9, 9, 0, 0, 0, 0, 4, 0, 0, 0, 4, 2, 0, 0, 9, 9, 9));
        // A quarter of the way, the Hermite weights of the tangents are 9/64 and -3/64, and that of the end 10/64.
        assertNear(at(1.5f), 1 + 2 * 10 / 64.0, 2 * 4 * 9 / 64.0, 2 * 4 * -3 / 64.0);
    }

    @Test
    void aRotationTurnsEvenlyAndTheShortWay() {
        animate(0, "rotation", "LINEAR", file.normalized(SHORT, "VEC4", 0, 0, 0, 32767, 0, 0, -28377, -16384));
        assertNear(at(1.5f), Math.sqrt(3) / 2, 0.5, 0);
    }

    @Test
    void weights() {
        file.set("meshes.0.primitives.0.targets", "[{POSITION: 0}, {POSITION: %d}]", file.floats("VEC3", 0, 1, 0));
        animate(0, "weights", "LINEAR", file.floats("SCALAR", 0, 2, -4, 4));
        assertNear(at(2), -1, 3, 0);
    }

    /** Node 0 is skinned by node 2, a hand that holds a sword. Node 1 is above both. */
    private void rig() {
        file.set("meshes.0.primitives.0.attributes.JOINTS_0", "%d", file.accessor(UNSIGNED_BYTE, "VEC4", 0, 0, 0, 0));
        file.set("meshes.0.primitives.0.attributes.WEIGHTS_0", "%d", file.floats("VEC4", 1, 0, 0, 0));
        file.set("nodes.0.skin", "%d", file.add("skins", "{joints: [2]}"));
        file.add("nodes", "{name: armature, children: [0, 2]}");
        file.add("nodes", "{name: hand, children: [3]}");
        file.add("nodes", "{name: sword, mesh: 0, translation: [0, 0, 1]}");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aJointOrANodeAboveItMovesItsSkinAndWhatItHolds(int node) {
        rig();
        animate(node, "translation", "LINEAR", file.floats("VEC3", 0, 0, 0, 0, 4, 0));
        assertNear(at(2), 1, 2, 1, 1, 2, 0);
    }

    @Test
    void aLayerCanMaskJoints() {
        rig();
        animate(2, "translation", "STEP", file.floats("VEC3", 0, 4, 0, 0, 4, 0));
        Spatial model = project.whole(file).clone();
        AnimComposer composer = model.getControl(AnimComposer.class);
        composer.makeLayer(
                "arm",
                ArmatureMask.createMask(model.getControl(SkinningControl.class).getArmature(), "hand"));
        composer.setCurrentAction("go", "arm");
        model.updateLogicalState(2);
        assertNear(drawn(model), 1, 4, 1, 1, 4, 0);
    }

    @Test
    void everyClipHasANameOfItsOwn() {
        int values = file.floats("VEC3", 0, 2, 0, 0, 6, 0);
        IntStream.range(0, 3).forEach(i -> animate(0, "translation", "LINEAR", values));
        file.set("animations.2.name", "null");
        AnimComposer composer = project.whole(file).getControl(AnimComposer.class);
        assertThat(composer.getAnimClipsNames()).containsExactlyInAnyOrder("go", "go_1", "anim_2");
        assertThat(composer.getAnimClip("go").getLength()).isEqualTo(4);
        TransformTrack track = (TransformTrack) composer.getAnimClip("go").getTracks()[0];
        assertThat(track.getTimes()).containsExactly(1, 3, 4);
        assertThat(track.getTranslations()).extracting(Vector3f::getY).containsExactly(2f, 6f, 6f);
    }
}
