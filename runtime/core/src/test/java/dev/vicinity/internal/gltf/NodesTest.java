package dev.vicinity.internal.gltf;

import static dev.vicinity.internal.gltf.Project.assertNear;
import static dev.vicinity.internal.gltf.Project.drawn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.light.SpotLight;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import dev.vicinity.internal.model.AuthoredNode;
import dev.vicinity.internal.model.ModelFile;
import dev.vicinity.record.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.joml.Matrix3d;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

/** Scenes, hierarchies, instances, lights and extras. */
class NodesTest {
    private final Project project = new Project();
    private final GltfBuilder file = new GltfBuilder();

    /** Every vertex of some imported nodes, where their entities would show it. */
    static float[] imported(ModelFile model, Project project) {
        Node scene = new Node();
        model.nodes().forEach(node -> scene.attachChild(entity(node, model, project)));
        return drawn(scene);
    }

    private static Node entity(AuthoredNode node, ModelFile model, Project project) {
        Node entity = new Node();
        entity.setLocalTransform(NodePlace.toJme(node.transform()));
        if (node.part() != null) {
            entity.attachChild(model.part(node.part(), project));
        }
        node.children().forEach(child -> entity.attachChild(entity(child, model, project)));
        return entity;
    }

    private void assertShows(double... vertices) {
        assertNear(drawn(project.whole(file)), vertices);
        assertNear(imported(project.open(file), project), vertices);
    }

    private List<String> roots() {
        return project.open(file).nodes().stream().map(AuthoredNode::name).toList();
    }

    @Test
    void theDefaultSceneIsShownOrTheFirstOrEveryTree() {
        assertThat(project.whole(file).getChildren()).isEmpty();
        file.add("nodes", "{name: a, children: [1]}");
        file.add("nodes", "{name: b}");
        file.add("nodes", "{}");
        assertThat(roots()).containsExactly("a", "node2");
        file.set("scenes", "[{nodes: [0, 1]}, {nodes: [2]}, {}]");
        assertThat(roots()).containsExactly("a");
        file.set("scene", "1");
        assertThat(roots()).containsExactly("node2");
        file.set("scene", "2");
        assertThat(roots()).isEmpty();
    }

    @Test
    void theHierarchyIsAsAuthored() {
        file.add("nodes", "{name: arm, scale: [-2, 1, 1], children: [1]}");
        file.add(
                "nodes",
                "{name: hand, mesh: %d, translation: [1, 0, 0], rotation: [0, 0, 0.7071, 0.7071]}",
                file.triangle());
        Node whole = project.whole(file);
        assertThat(whole.getChild(0).getLocalScale()).isEqualTo(new Vector3f(-2, 1, 1));
        assertThat(whole.getChild("hand")).isInstanceOf(Geometry.class);
        assertThat(whole.getChild("hand").getParent()).isSameAs(whole.getChild(0));
        assertThat(whole.getNumControls()).isZero();
        assertShows(-2, 0, 0, -2, 1, 0, 0, 0, 0);
    }

    @Test
    void anyMatrixIsKeptThoughItMirrorsFlattensOrShears() {
        file.mesh("{mode: 0, attributes: {POSITION: %d}}", file.floats("VEC3", 1, 0, 0, 0, 1, 0, 0, 0, 1));
        file.add("nodes", "{mesh: 0}");
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            // Few values and many zeros, so that every degenerate kind comes up.
            double[] axes =
                    random.ints(9, -4, 5).map(n -> n / 2).asDoubleStream().toArray();
            file.set("nodes.0.matrix", Arrays.toString(new Matrix4d(new Matrix3d().set(axes)).get(new double[16])));
            assertShows(axes);
        }
    }

    @Test
    void instancesLieInTheirNodesSpace() {
        file.add(
                "nodes",
                "{mesh: %d, translation: [0, 0, 5], extensions: {EXT_mesh_gpu_instancing:"
                        + " {attributes: {TRANSLATION: %d, ROTATION: %d, SCALE: %d}}}}",
                file.triangle(),
                file.floats("VEC3", 0, 0, 0, 10, 0, 0),
                file.normalized(GltfBuilder.BYTE, "VEC4", 0, 0, 0, 127, 0, 0, 90, 90),
                file.floats("VEC3", 1, 1, 1, 2, 3, 1));
        assertShows(0, 0, 5, 1, 0, 5, 0, 1, 5, 10, 0, 5, 10, 2, 5, 7, 0, 5);
        assertThat(project.open(file).nodes().get(0).part()).isEqualTo("node0");
    }

    @Test
    void aLightsEntityIsTurnedRoundAndNothingElseIs() {
        file.set(
                "extensions",
                "{KHR_lights_punctual: {lights: [{type: spot, color: [1, 0.214, 0], intensity: 10000, range: 7,"
                        + " spot: {outerConeAngle: 0.5235988}}]}}");
        file.add(
                "nodes",
                "{mesh: %d, rotation: [0, 0.7071068, 0, 0.7071068], scale: [1, 2, 3], children: [1],"
                        + " extensions: {KHR_lights_punctual: {light: 0}}}",
                file.triangle());
        file.add("nodes", "{mesh: 0, translation: [1, 0, 1]}");
        assertShows(0, 0, 0, 0, 0, -1, 0, 2, 0, 3, 0, -1, 3, 0, -2, 3, 2, -1);

        AuthoredNode lamp = project.open(file).nodes().get(0);
        assertThat(lamp.transform().rotation().transform(new Vector3d(0, 0, 1)).distance(-1, 0, 0))
                .isLessThan(1e-6);
        assertThat(lamp.light().with("color", null).with("angle", null))
                .isEqualTo(Table.of("type", "spot", "intensity", 2, "radius", 7));
        assertThat((Double) lamp.light().get("angle")).isCloseTo(60, within(1e-4));
        assertThat((Double) ((Table) lamp.light().get("color")).get("g")).isCloseTo(0.5, within(0.01));

        Spatial copy = project.whole(file).clone();
        copy.move(0, 4, 0).updateLogicalState(0);
        SpotLight light = (SpotLight) copy.getLocalLightList().get(0);
        assertNear(light.getDirection().toArray(null), -1, 0, 0);
        assertNear(light.getPosition().toArray(null), 0, 4, 0);
    }

    @Test
    void extrasOfAnyType() {
        file.set("extras", "[1]").set("asset.extras", "text");
        file.add("nodes", "{name: a, extras: 'a note', mesh: %d}", file.triangle());
        file.add("nodes", "{name: b, extras: {gold: 3, speed: 0.5, tags: [x, null], uri: 'data:;base64,AAAA'}}");
        file.set("meshes.0.extras", "7");
        assertThat(project.open(file).nodes())
                .extracting(node -> node.extras().toString().replace('"', '\''))
                .containsExactly(
                        "{'extras':'a note'}", "{'gold':3.0,'speed':0.5,'tags':['x',null],'uri':'data:;base64,AAAA'}");
        Spatial b = project.whole(file).getChild("b");
        assertThat(Stream.of("gold", "speed", "tags").<Object>map(b::getUserData))
                .containsExactly(3, 0.5f, List.of("x"));
    }
}
