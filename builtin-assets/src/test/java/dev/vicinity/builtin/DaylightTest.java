package dev.vicinity.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.jme3.asset.AssetManager;
import com.jme3.asset.DesktopAssetManager;
import com.jme3.bounding.BoundingBox;
import com.jme3.collision.CollisionResult;
import com.jme3.collision.CollisionResults;
import com.jme3.light.LightProbe;
import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.Ray;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DaylightTest {
    private final AssetManager assets = new DesktopAssetManager(true);
    private final Daylight daylight = new Daylight(assets);
    private final Node root = new Node();

    @BeforeEach
    void attach() {
        daylight.attachTo(root);
    }

    @Test
    void fogIsOffUntilSetAndOffAgainAtZero() {
        assertThat(root.getLocalMatParamOverrides()).isNotEmpty().noneMatch(MatParamOverride::isEnabled);
        daylight.setFog(300);
        assertThat(root.getLocalMatParamOverrides())
                .allMatch(MatParamOverride::isEnabled)
                .anyMatch(override -> override.getValue() instanceof Vector2f range && range.x < 300 && range.y == 300);
        daylight.setFog(0);
        assertThat(root.getLocalMatParamOverrides()).noneMatch(MatParamOverride::isEnabled);
    }

    /** jME silently ignores an override whose name or type the material lacks. */
    @ParameterizedTest
    @ValueSource(strings = {Materials.LIGHTING, Materials.PBR, Materials.UNSHADED})
    void fogOverridesFitTheMaterial(String definition) {
        var parameters = new Material(assets, definition).getMaterialDef();
        assertThat(root.getLocalMatParamOverrides())
                .allMatch(override ->
                        parameters.getMaterialParam(override.getName()).getVarType() == override.getVarType());
    }

    @ParameterizedTest
    @ValueSource(floats = {-1, Float.NaN, Float.POSITIVE_INFINITY})
    void aSenselessFogDistanceIsRefused(float distance) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> daylight.setFog(distance))
                .withMessageContaining("not " + distance);
    }

    @ParameterizedTest
    @ValueSource(strings = {Materials.LIGHTING, Materials.PBR, Materials.UNSHADED})
    void aDefinitionIsMendedOnlyOnce(String definition) {
        var mended = new Material(assets, definition).getMaterialDef();
        new Daylight(assets).attachTo(new Node());
        assertThat(new Material(assets, definition).getMaterialDef()).isSameAs(mended);
    }

    @Test
    void theProbeReachesAMillionKilometres() {
        BoundingBox faraway = new BoundingBox(new Vector3f(1e9f, 0, -1e9f), 1, 1, 1);
        assertThat(root.getLocalLightList())
                .anyMatch(light ->
                        light instanceof LightProbe probe && probe.isReady() && probe.intersectsBox(faraway, null));
    }

    @Test
    void raysPassThroughTheSky() {
        Geometry cube = new BuiltinAssets(assets).model("@builtin::meshes.cube");
        root.attachChild(cube);
        root.updateGeometricState();
        CollisionResults hits = new CollisionResults();
        root.collideWith(new Ray(new Vector3f(0, 0, 5), Vector3f.UNIT_Z.negate()), hits);
        assertThat(hits).extracting(CollisionResult::getGeometry).containsOnly(cube);
    }
}
