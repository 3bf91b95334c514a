package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.jme3.bounding.BoundingBox;
import com.jme3.collision.CollisionResults;
import com.jme3.math.Ray;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.Component;
import dev.vicinity.StreamingPoint;
import dev.vicinity.option.Settings;
import dev.vicinity.record.Table;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DrawnTerrainTest {
    /** A drawn piece, by the square that it covers. */
    private record Shown(Geometry geometry, BoundingBox box) {
        boolean covers(double x, double z) {
            return Math.abs(x - box.getCenter().x) < box.getXExtent()
                    && Math.abs(z - box.getCenter().z) < box.getZExtent();
        }
    }

    private final Site site = new Site();

    @AfterEach
    void close() {
        site.close();
    }

    @Test
    void groundThatWasDrawnIsNeverBareOrDoubledWhileDetailComesAndGoes() {
        Random random = new Random(1);
        site.land(0, 0, 0, "size", 9000, "tileSize", 32, "resolution", 5, "drawRadius", 6000, "noise", Table.EMPTY);
        StreamingPoint eye = site.source(0, 0);
        site.streaming.flush();
        for (int frame = 0; frame < 400; frame++) {
            eye.setPosition(
                    random.nextInt(30) == 0
                            ? new Vector3d(random.nextInt(-900, 900), 0, random.nextInt(-900, 900))
                            : eye.position().add(1.7, 0, 0.4));
            site.build(random.nextInt(6));
            site.world.update(1.0 / 60);
            List<Shown> shown = shown();
            for (int i = 0; i < 40; i++) {
                double x = eye.position().x + random.nextGaussian() * (i < 20 ? 50 : 600);
                double z = eye.position().z + random.nextGaussian() * (i < 20 ? 50 : 600);
                assertThat(shown.stream().filter(piece -> piece.covers(x, z)))
                        .as("over %f, %f in frame %d", x, z, frame)
                        .hasSize(1);
            }
        }
    }

    /** A ray that starts in the air and ends underground must meet a triangle that faces it, or the sky shows through. */
    @Test
    void noRayFindsACrackBetweenLevels() {
        Random random = new Random(2);
        site.land(
                0,
                0,
                0,
                "size",
                0,
                "tileSize",
                32,
                "resolution",
                9,
                "drawRadius",
                3000,
                "noise",
                Table.of("amplitude", 60, "wavelength", 150));
        site.source(20, 20);
        site.streaming.flush();
        List<Shown> shown = shown();
        assertThat(shown.stream().map(piece -> piece.box().getXExtent()).distinct())
                .hasSizeGreaterThan(4);
        int unequalSeams = 0;
        for (Shown piece : shown) {
            float x = piece.box().getMax(null).x;
            float z = piece.box().getCenter().z
                    + random.nextFloat(-1, 1) * piece.box().getZExtent();
            Float left = surface(x - 0.01f, z);
            Float right = surface(x + 0.01f, z);
            if (left != null && right != null && Math.abs(left - right) > 0.3) {
                unequalSeams++;
                float way = Math.signum(right - left);
                CollisionResults hits =
                        cast(new Vector3f(x - way * 0.01f, (left + right) / 2, z), new Vector3f(way, 0, 0));
                assertThat(hits)
                        .as("at %f, %f", x, z)
                        .anyMatch(hit -> hit.getDistance() < 0.02 && hit.getContactNormal().x * way < 0);
            }
        }
        assertThat(unequalSeams).isGreaterThan(10);
    }

    @Test
    void upCloseItIsTheSurfaceOfHeightAtEvenFarOut() {
        site.world.origin().followFirstSource();
        site.land(0, 50, 0, "size", 0, "noise", Table.of("wavelength", 200));
        site.source(1e7, -1e7);
        site.streaming.flush();
        for (int i = 0; i < 200; i++) {
            Vector3d at = new Vector3d(1e7 + Math.sin(i) * 0.5 * i, 0, -1e7 + Math.cos(i) * 0.5 * i + 0.1);
            Vector3f inScene = site.world.origin().toScene(at);
            assertThat(surface(inScene.x, inScene.z) + site.world.origin().position().y)
                    .isCloseTo(site.terrain.heightAt(at.x, at.z), within(0.002));
        }
    }

    @Test
    void itFollowsTheFarFieldAndIsNotBuiltWhenItIsNotDrawn() {
        site.land(0, 0, 0, "resolution", 3);
        site.source(0, 0);
        site.streaming.configure(new Settings().proxyRadius(3000));
        site.streaming.flush();
        assertThat(Arrays.asList(surface(2999, 1), surface(7000, 1))).containsExactly(0f, null);
        site.terrain.setDrawn(false);
        assertThat(shown()).isEmpty();
        assertThat(site.terrain.stats().tiles())
                .isEqualTo(site.terrain.stats().tilesSolid())
                .isEqualTo(4);
    }

    @Test
    void oneTextureLiesOverTheLandscapeAsAHeightmapDoes() {
        Component land = site.land(
                100,
                0,
                0,
                "size",
                1000,
                "resolution",
                5,
                "drawRadius",
                2000,
                "material",
                "@builtin::materials.default");
        site.source(0, 0);
        site.streaming.flush();
        land.set("uv", "landscape");
        site.streaming.flush();
        assertThat(shown().stream().map(piece -> piece.box().getXExtent()).distinct())
                .hasSizeGreaterThan(1);
        for (Shown piece : shown()) {
            Mesh mesh = piece.geometry().getMesh();
            FloatBuffer places = mesh.getFloatBuffer(VertexBuffer.Type.Position);
            FloatBuffer uvs = mesh.getFloatBuffer(VertexBuffer.Type.TexCoord);
            Vector3f corner = piece.geometry().getWorldTranslation();
            for (int i = 0; i < mesh.getVertexCount(); i++) {
                assertThat(uvs.get(2 * i)).isCloseTo((corner.x + places.get(3 * i) + 400) / 1000, within(1e-5f));
                assertThat(uvs.get(2 * i + 1))
                        .isCloseTo((500 - corner.z - places.get(3 * i + 2)) / 1000, within(1e-5f));
            }
        }
        assertThatThrownBy(() -> land.set("size", 0)).hasMessageContaining("needs a size above 0");
    }

    private Float surface(float x, float z) {
        CollisionResults hits = cast(new Vector3f(x, 500, z), new Vector3f(0, -1, 0));
        return hits.size() == 0 ? null : hits.getClosestCollision().getContactPoint().y;
    }

    private CollisionResults cast(Vector3f from, Vector3f way) {
        CollisionResults hits = new CollisionResults();
        site.world.sceneRoot().updateGeometricState();
        site.world.sceneRoot().collideWith(new Ray(from, way), hits);
        return hits;
    }

    private List<Shown> shown() {
        site.world.sceneRoot().updateGeometricState();
        return site.world.sceneRoot().descendantMatches(Geometry.class).stream()
                .map(geometry -> new Shown(geometry, (BoundingBox) geometry.getWorldBound()))
                .toList();
    }
}
