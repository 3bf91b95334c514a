package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Matrix4x3d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Places in the world against plain products of matrices, over seeded chains of parents. */
class PlacesTest {
    private static final int CASES = 400;

    @AutoClose
    private final Rig rig = new Rig();

    private final Random random = new Random(10);

    static Matrix4x3d matrix(Transform t) {
        return new Matrix4x3d().translate(t.position()).rotate(t.rotation()).scale(t.scale());
    }

    @Test
    void theMatrixAndThePositionAreExactAtAnyDepth() {
        for (int i = 0; i < CASES; i++) {
            Matrix4x3d product = new Matrix4x3d();
            for (Entity entity : chain(6, false)) {
                product.mul(matrix(entity.live().transform()));
                assertSame(entity.live().worldMatrix(), product);
                assertThat(entity.worldPosition().distance(product.getTranslation(new Vector3d())))
                        .isLessThan(1e-9);
                assertThat(matrix(entity.live().worldTransform()).determinant() * product.determinant())
                        .isPositive();
            }
        }
    }

    @Test
    void mirrorsAndQuarterTurnsLeaveAnExactTransform() {
        for (int i = 0; i < CASES; i++) {
            Matrix4x3d product = new Matrix4x3d();
            for (Entity entity : chain(5, true)) {
                assertSame(
                        matrix(entity.live().worldTransform()),
                        product.mul(matrix(entity.live().transform())));
            }
            Transform mirror = any().withScale(2 * sign(), 2 * sign(), 2 * sign());
            Transform child = any();
            assertSame(matrix(child.under(mirror)), matrix(mirror).mul(matrix(child)));
        }
    }

    @Test
    void aChildThatUndoesAShearHasAnExactTransform() {
        for (int i = 0; i < CASES; i++) {
            Transform wanted = any();
            Transform stretched = any();
            Transform turned = any().withScale(1, 1, 1);
            // The two turn the third back, and the third undoes the stretch.
            Transform back = Transform.IDENTITY
                    .withRotation(turned.rotation().conjugate())
                    .withScale(1 / stretched.sx(), 1 / stretched.sy(), 1 / stretched.sz());
            Placement place = Placement.of(List.of(stretched, turned, back, wanted));
            assertThat(place.isSheared()).isFalse();
            assertSame(matrix(place.transform()), place.matrix());
        }
    }

    @Test
    void underAnEvenScaleTheBitsAreThoseOfScalesMultipliedAxisByAxis() {
        for (int i = 0; i < CASES; i++) {
            double size = size();
            Transform parent = any().withScale(size, size, size);
            Transform child = any();
            Transform world = Placement.of(parent).child(child).transform();
            assertThat(world.position())
                    .isEqualTo(parent.rotation()
                            .transform(child.position().mul(size))
                            .add(parent.position()));
            assertThat(world.rotation()).isEqualTo(parent.rotation().mul(child.rotation()));
            assertThat(world.scale()).isEqualTo(child.scale().mul(size));
        }
    }

    @Test
    void aNewParentMovesNoneOfATreeAndLeavingItGivesBackWhatWas() {
        for (int i = 0; i < CASES; i++) {
            List<Entity> tree = chain(4, false);
            List<Matrix4x3d> before =
                    tree.stream().map(each -> each.live().worldMatrix()).toList();
            Vector3d scale = tree.get(0).scale();
            int depth = 1 + random.nextInt(4);
            tree.get(0).setParent(chain(depth, false).get(depth - 1));
            for (int level = 0; level < tree.size(); level++) {
                assertThat(tree.get(level)
                                .worldPosition()
                                .distance(before.get(level).getTranslation(new Vector3d())))
                        .isLessThan(1e-7);
            }
            tree.get(0).setParent(null);
            for (int level = 0; level < tree.size(); level++) {
                assertSame(tree.get(level).live().worldMatrix(), before.get(level));
            }
            assertThat(tree.get(0).scale().distance(scale)).isLessThan(1e-9);
        }
    }

    @Test
    void aNewParentKeepsAShapeThatATransformCanHold() {
        for (int i = 0; i < CASES; i++) {
            Entity squarely = chain(1, true).get(0);
            Matrix4x3d shape = squarely.live().worldMatrix();
            squarely.setParent(chain(3, true).get(2));
            assertSame(squarely.live().worldMatrix(), shape);

            List<Entity> sheared = chain(3, false);
            Entity beside = spawn(any().withScale(3, -3, 3), sheared.get(1));
            shape = sheared.get(2).live().worldMatrix();
            sheared.get(2).setParent(beside);
            assertSame(sheared.get(2).live().worldMatrix(), shape);
        }
    }

    @Test
    void aFlattenedParentLeavesEveryNumberFinite() {
        Placement place = Placement.of(List.of(any().withScale(2, 0, 1), any(), any(), any().withScale(0, 0, 0)));
        assertSame(matrix(place.transform()), place.matrix());
        assertThat(place.facing().lengthSquared()).isCloseTo(1, within(1e-9));
    }

    @Test
    void aCameraOrALightFacesAlongItsOwnZ() {
        for (int i = 0; i < CASES; i++) {
            Placement place = Placement.of(List.of(any(), any(), any()).subList(0, 1 + i % 3));
            Vector3d forward =
                    place.matrix().transformDirection(new Vector3d(0, 0, 1)).normalize();
            assertThat(place.facing().transform(new Vector3d(0, 0, 1)).distance(forward))
                    .isLessThan(1e-9);
        }
    }

    private static void assertSame(Matrix4x3d actual, Matrix4x3d expected) {
        assertThat(actual.get(new double[12])).containsExactly(expected.get(new double[12]), within(1e-7));
    }

    private List<Entity> chain(int length, boolean quarterTurns) {
        List<Entity> chain = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            Transform local = quarterTurns ? any().withRotation(quarterTurns()) : any();
            chain.add(spawn(local, i == 0 ? null : chain.get(i - 1)));
        }
        return chain;
    }

    private Entity spawn(Transform local, Entity parent) {
        return rig.world.kernel.handle(rig.world.kernel.world.spawn(
                EntityRecord.named("link").placed(local), parent == null ? null : parent.live(), false));
    }

    private Transform any() {
        return Transform.IDENTITY
                .withPosition(random.nextDouble(-5, 5), random.nextDouble(-5, 5), random.nextDouble(-5, 5))
                .withRotation(new Quaterniond(
                        random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), random.nextGaussian()))
                .withScale(size(), size(), size());
    }

    private Quaterniond quarterTurns() {
        return Transform.eulerDegrees(90 * random.nextInt(4), 90 * random.nextInt(4), 90 * random.nextInt(4));
    }

    private double size() {
        return sign() * random.nextDouble(0.3, 3);
    }

    private int sign() {
        return random.nextInt(3) == 0 ? -1 : 1;
    }
}
