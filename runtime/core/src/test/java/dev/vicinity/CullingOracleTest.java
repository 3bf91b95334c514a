package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.space.Box;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Matrix4d;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares culling under random play with a test of every entity against JOML's own frustum. */
@Tag("slow")
class CullingOracleTest {
    private static final double PERIOD = 512;

    private final Rig rig = new Rig();
    private final List<Entity> all = new ArrayList<>();
    private final Set<Entity> hidden = new HashSet<>();
    private Random random;
    private Entity eye;
    private boolean wraps;

    static IntStream seeds() {
        return IntStream.range(0, 20);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithBruteForce(int seed) {
        random = new Random(seed);
        wraps = seed % 2 == 1;
        if (wraps) {
            rig.streaming.configure(new Settings().wrap(PERIOD, PERIOD));
        }
        eye = rig.entities.spawn("eye");
        eye.addComponent("Camera", Table.of("near", 0.75, "far", 400));
        all.add(eye);
        IntStream.range(0, 120).forEach(i -> spawn());
        List<Entity> told = new ArrayList<>();
        rig.world.culling().onVisible(told::addAll);
        rig.world.culling().onInvisible(told::addAll);
        rig.world.onUpdate(dt -> {
            check(told);
            play();
        });
        int culled = 0;
        for (int frame = 0; frame < 80; frame++) {
            play();
            rig.world.step(0.1);
            assertThat(rig.log).extracting(record -> record.getThrown()).isEmpty();
            long meshesInView = all.stream()
                    .filter(each -> each.hasComponent("Model") && (each.isVisible() || isSeen(each)))
                    .count();
            assertThat(Drawn.count(rig.world)).as("drawn in frame " + frame).isEqualTo(meshesInView);
            culled += hidden.size();
        }
        assertThat(culled).isPositive();
    }

    private void check(List<Entity> told) {
        for (Entity each : all) {
            boolean seen = isSeen(each);
            assertThat(each.isVisible()).as("%s", each).isEqualTo(seen);
            boolean changed = seen ? hidden.remove(each) : hidden.add(each);
            if (each.hasComponent("Cullable")) {
                assertThat(told.contains(each)).as("%s is told of", each).isEqualTo(changed);
            }
        }
        assertThat(rig.world.culling().changes()).containsExactlyInAnyOrderElementsOf(told);
        told.clear();
    }

    private void play() {
        for (int n = random.nextInt(5); n > 0; n--) {
            Entity one = any();
            switch (random.nextInt(11)) {
                case 0 -> spawn();
                case 1 -> one.setPosition(place(one.parent() == null ? 600 : 30));
                case 2 -> one.setRotation(Transform.eulerDegrees(0, random.nextInt(360), 0));
                case 3 -> one.addComponent("Cullable", Table.of("margin", random.nextInt(40)));
                case 4 -> one.removeComponent(random.nextBoolean() ? "Cullable" : "Model");
                case 5 -> {
                    Entity parent = random.nextBoolean() ? any() : null;
                    if (tree(one).noneMatch(each -> each.equals(parent))) {
                        one.setParent(parent);
                    }
                }
                case 6 -> {
                    if (tree(one).noneMatch(eye::equals)) {
                        one.destroy();
                        all.removeIf(each -> !each.exists());
                    }
                }
                case 7 -> eye.setPosition(eye.position().add(place(random.nextInt(8) == 0 ? 300 : 10)));
                case 8 -> eye.setRotation(Transform.eulerDegrees(random.nextInt(30), random.nextInt(360), 0));
                case 9 -> eye.addComponent("Camera", Table.of("fov", 30 + random.nextInt(80)));
                default -> one.addComponent("Model", Table.of("model", Rig.ROCK));
            }
        }
    }

    private void spawn() {
        Entity parent = random.nextInt(3) == 0 ? any() : null;
        Entity made = rig.entities.spawn(EntityRecord.named("thing").withModel(Rig.ROCK), parent, false);
        if (random.nextInt(8) > 0) {
            made.setPosition(place(parent == null ? 600 : 30));
        }
        if (parent == null || random.nextBoolean()) {
            made.addComponent("Cullable", Table.EMPTY);
        }
        all.add(made);
    }

    private Entity any() {
        return random.nextInt(20) == 0 ? eye : all.get(random.nextInt(all.size()));
    }

    private Vector3d place(double reach) {
        return new Vector3d(random.nextDouble(-1, 1), random.nextDouble(-0.05, 0.05), random.nextDouble(-1, 1))
                .mul(reach);
    }

    private boolean isSeen(Entity entity) {
        return entity == null
                || (isSeen(entity.parent())
                        && (!entity.hasComponent("Cullable")
                                || tree(entity).anyMatch(eye::equals)
                                || isInView(entity)));
    }

    private boolean isInView(Entity entity) {
        Box rock = rig.world.kernel.assets.extents(Table.of("model", Rig.ROCK));
        Box box = new Box();
        tree(entity)
                .forEach(each -> box.enclose(
                        each.hasComponent("Model") ? rock : Box.between(0, 0, 0, 0, 0, 0),
                        each.live().worldMatrix()));
        Transform view = eye.live().worldTransform();
        Vector3d centre = box.centre().sub(view.position());
        if (wraps) {
            centre.set(Math.IEEEremainder(centre.x, PERIOD), centre.y, Math.IEEEremainder(centre.z, PERIOD));
        }
        Vector3d half = box.size().mul(0.5).add(new Vector3d(number(entity, "Cullable", "margin")));
        return new Matrix4d()
                .perspectiveLH(Math.toRadians(number(eye, "Camera", "fov")), 16.0 / 9, 0.75, 400)
                .rotate(view.rotation().invert())
                .translate(centre)
                .testAab(-half.x, -half.y, -half.z, half.x, half.y, half.z);
    }

    private static double number(Entity entity, String type, String field) {
        return (Double) entity.component(type).get(field);
    }

    private static Stream<Entity> tree(Entity top) {
        return Stream.concat(Stream.of(top), top.children().stream().flatMap(CullingOracleTest::tree));
    }
}
