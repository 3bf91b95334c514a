package dev.vicinity.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.asset.DesktopAssetManager;
import com.jme3.math.Transform;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuiltinAssetsTest {
    private final BuiltinAssets builtins = new BuiltinAssets(new DesktopAssetManager(true));

    @Test
    void everyNameIsEitherAModelOrAMaterial() {
        assertThat(BuiltinAssets.names())
                .hasSize(8)
                .isSorted()
                .contains("@builtin::materials.default")
                .allMatch(name -> (builtins.model(name) == null) != (builtins.material(name) == null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "rock", "@builtin::", "@builtin::meshes.Rock", "@builtin::materials.gold"})
    void unknownNamesGiveNull(String name) {
        assertThat(builtins.model(name)).isNull();
        assertThat(builtins.material(name)).isNull();
    }

    @Test
    void threadsGetFreshGeometriesOverOneMeshAndMaterial() {
        List<Geometry> rocks = IntStream.range(0, 64)
                .parallel()
                .mapToObj(i -> builtins.model("@builtin::meshes.rock"))
                .toList();
        assertThat(rocks).doesNotHaveDuplicates().allSatisfy(rock -> {
            assertThat(rock.getLocalTransform()).isEqualTo(Transform.IDENTITY);
            assertThat(rock.getMesh()).isSameAs(rocks.get(0).getMesh());
            assertThat(rock.getMaterial()).isSameAs(rocks.get(0).getMaterial());
        });
    }

    @Test
    void thePlaneIsAUnitSquareFacingUp() {
        Mesh plane = builtins.model("@builtin::meshes.plane").getMesh();
        assertThat(BufferUtils.getVector3Array(plane.getFloatBuffer(VertexBuffer.Type.Position)))
                .hasSize(4)
                .allMatch(corner -> Math.abs(corner.x) == 0.5f && corner.y == 0 && Math.abs(corner.z) == 0.5f);
        assertThat(BufferUtils.getVector3Array(plane.getFloatBuffer(VertexBuffer.Type.Normal)))
                .allMatch(normal -> normal.y == 1);
    }

    @Test
    void thePlaceholderIsTexturedWhereACubeIsPlain() {
        assertThat(builtins.placeholder()).isNotSameAs(builtins.placeholder());
        assertThat(builtins.placeholder().getMaterial().getTextureParam("DiffuseMap"))
                .isNotNull();
        assertThat(builtins.model("@builtin::meshes.cube").getMaterial().getTextureParam("DiffuseMap"))
                .isNull();
    }
}
