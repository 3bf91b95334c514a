package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_BYTE;
import static dev.vicinity.internal.gltf.GltfBuilder.UNSIGNED_SHORT;
import static dev.vicinity.internal.gltf.Project.assertNear;
import static dev.vicinity.internal.gltf.Project.drawn;
import static dev.vicinity.internal.gltf.Project.geometries;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.anim.MorphControl;
import com.jme3.anim.SkinningControl;
import com.jme3.export.binary.BinaryExporter;
import com.jme3.material.Material;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.internal.model.AuthoredNode;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Morph weights and skins, in the pose that a file gives them. */
class PosesTest {
    private final Project project = new Project();
    private final GltfBuilder file = new GltfBuilder();

    private void assertShows(double... vertices) {
        assertNear(drawn(project.whole(file)), vertices);
        assertNear(drawn(project.whole(file).clone()), vertices);
        assertNear(
                drawn(BinaryExporter.saveAndLoad(project.manager(), withStockMaterials(project.whole(file)))),
                vertices);
        assertNear(NodesTest.imported(project.open(file), project), vertices);
    }

    private Spatial withStockMaterials(Spatial model) {
        model.setMaterial(new Material(project.manager(), "Common/MatDefs/Misc/Unshaded.j3md"));
        return model;
    }

    /** The point (1, 0, 0), with targets that move it along x and along y. */
    private void morphingPoint(String weights) {
        file.add(
                "meshes",
                "{weights: %s, extras: {targetNames: [wide, tall]}, primitives: [{mode: 0, attributes: {POSITION: %d},"
                        + " targets: [{POSITION: %d}, {POSITION: %d}]}]}",
                weights,
                file.floats("VEC3", 1, 0, 0),
                file.floats("VEC3", 2, 0, 0),
                file.floats("VEC3", 0, 2, 0));
    }

    /** The point (1, 0, 0), moved by one set of joints. */
    private int skinnedPoint(int joints, int weights) {
        return file.mesh(
                "{mode: 0, attributes: {POSITION: %d, JOINTS_0: %d, WEIGHTS_0: %d}}",
                file.floats("VEC3", 1, 0, 0), joints, weights);
    }

    private int pointOnJoint(int joint) {
        return skinnedPoint(file.accessor(UNSIGNED_SHORT, "VEC4", 0, joint, 0, 0), file.floats("VEC4", 0, 1, 0, 0));
    }

    @Test
    void aNodesWeightsComeBeforeItsMeshs() {
        morphingPoint("[0.5, -1]");
        file.add("nodes", "{mesh: 0}");
        file.add("nodes", "{mesh: 0, weights: [0, 0.001]}");
        assertShows(2, -2, 0, 1, 0.002, 0);
        assertThat(project.open(file).nodes()).extracting(AuthoredNode::part).containsExactly("0", "node1");
        assertNear(geometries(project.whole(file)).get(0).getMesh(), VertexBuffer.Type.Position, 2, -2, 0);
    }

    @Test
    void eachCopyHasItsOwnWeights() {
        morphingPoint("[0, 0]");
        file.add("nodes", "{mesh: 0}");
        Spatial template = project.whole(file);
        Spatial first = template.clone();
        assertThat(first.getControl(MorphControl.class)).isNotNull();
        assertThat(geometries(first).get(0).getMesh())
                .isSameAs(geometries(template).get(0).getMesh());
        geometries(first).get(0).setMorphState("tall", 1);
        first.updateLogicalState(0);
        Spatial second = first.clone();
        geometries(first).get(0).setMorphState(new float[] {1, 0});
        second.updateLogicalState(0);
        first.updateLogicalState(0);
        assertNear(geometries(template).get(0).getMesh(), VertexBuffer.Type.Position, 1, 0, 0);
        assertNear(geometries(first).get(0).getMesh(), VertexBuffer.Type.Position, 3, 0, 0);
        assertNear(geometries(second).get(0).getMesh(), VertexBuffer.Type.Position, 1, 2, 0);
        assertThat(first.getWorldBound().getCenter()).isEqualTo(new Vector3f(3, 0, 0));
    }

    @Test
    void flatNormalsFollowAMorph() {
        file.add("nodes", "{mesh: %d, weights: [1]}", file.triangle());
        file.set("meshes.0.primitives.0.targets", "[{POSITION: %d}]", file.floats("VEC3", 0, 0, 0, 0, 0, 0, 0, -1, 1));
        Spatial model = project.whole(file);
        Geometry geometry = geometries(model).get(0);
        assertNear(geometry.getMesh(), VertexBuffer.Type.Normal, 0, -1, 0, 0, -1, 0, 0, -1, 0);
        geometry.setMorphState(new float[] {0});
        model.updateLogicalState(0);
        assertNear(geometry.getMesh(), VertexBuffer.Type.Normal, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    }

    @Test
    void jointsPlaceASkinAndItsNodeDoesNot() {
        file.add("nodes", "{scale: [2, 1, 1], children: [1, 2]}");
        file.add("nodes", "{name: bone, translation: [1, 0, 0], rotation: [0, 0, 0.7071068, 0.7071068]}");
        file.add("nodes", "{mesh: %d, skin: 0, translation: [50, 0, 0], rotation: [0.6, 0, 0, 0.8]}", pointOnJoint(0));
        int inverseBind = file.floats("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1);
        file.add("skins", "{joints: [1], inverseBindMatrices: %d}", inverseBind);
        assertShows(-4, 1, 0);
        Node whole = project.whole(file);
        assertNear(geometries(whole).get(0).getWorldBound().getCenter().toArray(null), -4, 1, 0);
        assertThat(whole.getControl(SkinningControl.class)
                        .getArmature()
                        .getJoint(0)
                        .getName())
                .isEqualTo("bone");
    }

    @Test
    void weightsAsBytesAreSharesOfTheirSum() {
        file.add("nodes", "{translation: [0, 4, 0]}");
        file.add("nodes", "{translation: [0, 0, 4]}");
        int mesh = skinnedPoint(
                file.accessor(UNSIGNED_BYTE, "VEC4", 0, 1, 99, 0),
                file.normalized(UNSIGNED_BYTE, "VEC4", 50, 150, 0, 0));
        file.add("nodes", "{mesh: %d, skin: %d}", mesh, file.add("skins", "{joints: [0, 1]}"));
        assertShows(1, 1, 3);
    }

    @Test
    void moreThanFourJointsOnAVertex() {
        for (int i = 0; i < 8; i++) {
            file.add("nodes", "{translation: [0, %d, 0], scale: [%d, 1, 1]}", i, i + 1);
        }
        skinnedPoint(file.accessor(UNSIGNED_BYTE, "VEC4", 0, 1, 2, 3), file.floats("VEC4", .1, .1, .1, .1));
        file.set("meshes.0.primitives.0.attributes.JOINTS_1", "%d", file.accessor(UNSIGNED_BYTE, "VEC4", 4, 5, 6, 7));
        file.set("meshes.0.primitives.0.attributes.WEIGHTS_1", "%d", file.floats("VEC4", .15, .15, .15, .15));
        file.add("nodes", "{mesh: 0, skin: %d}", file.add("skins", "{joints: [0, 1, 2, 3, 4, 5, 6, 7]}"));
        assertShows(4.9, 3.9, 0);
    }

    @Test
    void severalSkinsOneOfManyJoints() {
        IntStream.range(0, 300).forEach(i -> file.add("nodes", "{translation: [0, %d, 0]}", i));
        file.add(
                "skins", "{joints: %s}", Arrays.toString(IntStream.range(0, 300).toArray()));
        file.add("skins", "{joints: [5, 7]}");
        file.add("nodes", "{mesh: %d, skin: 0}", pointOnJoint(299));
        file.add("nodes", "{mesh: %d, skin: 1}", pointOnJoint(1));
        assertShows(1, 299, 0, 1, 7, 0);
    }

    @Test
    void aMorphComesBeforeTheSkin() {
        file.add("nodes", "{scale: [3, 3, 3]}");
        file.add("nodes", "{mesh: %d, skin: %d, weights: [1]}", pointOnJoint(0), file.add("skins", "{joints: [0]}"));
        file.set("meshes.0.primitives.0.targets", "[{POSITION: %d}]", file.floats("VEC3", 0, 1, 0));
        assertShows(3, 3, 0);
        Spatial template = project.whole(file);
        Spatial copy = template.clone();
        geometries(copy).get(0).setMorphState(new float[] {2});
        copy.updateLogicalState(0);
        assertNear(geometries(copy).get(0).getMesh(), VertexBuffer.Type.BindPosePosition, 1, 2, 0);
        assertNear(geometries(copy).get(0).getMesh(), VertexBuffer.Type.Position, 1, 2, 0);
        assertNear(geometries(template).get(0).getMesh(), VertexBuffer.Type.BindPosePosition, 1, 1, 0);
    }

    @Test
    void aMirroredSkinShowsItsOutside() {
        file.add("nodes", "{scale: [-1, 1, 1]}");
        file.add("nodes", "{mesh: %d, skin: %d}", file.triangle(), file.add("skins", "{joints: [0]}"));
        file.set(
                "meshes.0.primitives.0.attributes.JOINTS_0",
                "%d",
                file.accessor(UNSIGNED_BYTE, "VEC4", new double[12]));
        file.set(
                "meshes.0.primitives.0.attributes.WEIGHTS_0",
                "%d",
                file.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
        assertShows(0, 0, 0, -1, 0, 0, 0, 1, 0);
        for (Spatial model : List.of(project.whole(file), project.open(file).part("node1", project))) {
            Mesh mesh = geometries(model).get(0).getMesh();
            assertNear(mesh, VertexBuffer.Type.Normal, 0, 0, 1, 0, 0, 1, 0, 0, 1);
            assertThat(IntStream.range(0, 3).map(mesh.getIndexBuffer()::get)).containsExactly(1, 0, 2);
        }
    }
}
