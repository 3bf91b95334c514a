package dev.vicinity.contract;

import com.jme3.light.DirectionalLight;
import com.jme3.light.Light;
import com.jme3.light.PointLight;
import com.jme3.light.SpotLight;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import dev.vicinity.Entity;
import dev.vicinity.Vicinity;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** What can be seen of a world at one moment, measured from the world's own origin. */
final class Snapshot {
    /** Floats that were measured from two origins differ by less. */
    private static final double TOLERANCE = 2e-3;

    private record Item(String name, List<Double> numbers) {
        boolean isLike(Item other) {
            return name.equals(other.name)
                    && numbers.size() == other.numbers.size()
                    && IntStream.range(0, numbers.size())
                            .allMatch(i -> Math.abs(numbers.get(i) - other.numbers.get(i)) <= TOLERANCE);
        }

        @Override
        public String toString() {
            return numbers.isEmpty()
                    ? name
                    : name + " " + numbers.stream().map(Double::floatValue).toList();
        }
    }

    private final Vector3d origin;
    private final Table fields;
    private final @Nullable Object observed;
    private final List<Item> scene = new ArrayList<>();

    Snapshot(Vicinity world, @Nullable Entity subject, @Nullable Object observed) {
        this.origin = world.origin().position();
        this.fields = subject == null ? Table.EMPTY : subject.componentSnapshot();
        this.observed = observed;
        world.sceneRoot().depthFirstTraversal(this::add);
    }

    void requireLike(Snapshot expected, String when) {
        List<Item> extra = new ArrayList<>(scene);
        List<Item> missing = new ArrayList<>();
        for (Item item : expected.scene) {
            extra.stream().filter(item::isLike).findFirst().ifPresentOrElse(extra::remove, () -> missing.add(item));
        }
        if (!extra.isEmpty() || !missing.isEmpty()) {
            throw differs(when, "the scene has", extra, missing);
        }
        if (!fields.equals(expected.fields)) {
            throw differs(when, "the components are", fields, expected.fields);
        }
        if (!Objects.equals(observed, expected.observed)) {
            throw differs(when, "the game observes", observed, expected.observed);
        }
    }

    private static AssertionError differs(String when, String what, @Nullable Object found, @Nullable Object expected) {
        return new AssertionError(when + ", " + what + " " + found + " in place of " + expected);
    }

    private void add(Spatial spatial) {
        spatial.getLocalLightList().forEach(this::add);
        if (spatial.getParent() == null) {
            for (int i = 0; i < spatial.getNumControls(); i++) {
                scene.add(new Item(
                        "the control " + spatial.getControl(i).getClass().getName(), List.of()));
            }
        } else if (!(spatial instanceof InstancedGeometry)
                && !(spatial instanceof Node node && node.getQuantity() > 0)) {
            Quaternion turn = spatial.getWorldRotation();
            List<Double> numbers = place(spatial.getWorldTranslation());
            append(numbers, turn.mult(Vector3f.UNIT_X));
            append(numbers, turn.mult(Vector3f.UNIT_Z));
            append(numbers, spatial.getWorldScale());
            scene.add(new Item(spatial.getClass().getSimpleName() + " \"" + spatial.getName() + "\"", numbers));
        }
    }

    private void add(Light light) {
        List<Double> numbers = new ArrayList<>();
        if (light instanceof PointLight point) {
            numbers.addAll(place(point.getPosition()));
        } else if (light instanceof SpotLight spot) {
            numbers.addAll(place(spot.getPosition()));
            append(numbers, spot.getDirection());
        } else if (light instanceof DirectionalLight directional) {
            append(numbers, directional.getDirection());
        }
        append(numbers, light.getColor().toVector3f());
        scene.add(new Item(light.getClass().getSimpleName(), numbers));
    }

    private List<Double> place(Vector3f inScene) {
        return new ArrayList<>(List.of(origin.x + inScene.x, origin.y + inScene.y, origin.z + inScene.z));
    }

    private static void append(List<Double> numbers, Vector3f vector) {
        numbers.addAll(List.of((double) vector.x, (double) vector.y, (double) vector.z));
    }
}
