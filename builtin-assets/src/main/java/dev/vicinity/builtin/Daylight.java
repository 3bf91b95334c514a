package dev.vicinity.builtin;

import com.jme3.asset.AssetManager;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.light.LightProbe;
import com.jme3.material.MatParamOverride;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Vector2f;
import com.jme3.math.Vector3f;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.shader.VarType;
import com.jme3.texture.Image;
import com.jme3.texture.TextureCubeMap;
import com.jme3.texture.image.ColorSpace;
import com.jme3.util.BufferUtils;
import dev.vicinity.builtin.internal.Definitions;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sun, a sky, a light probe and fog for a scene. Use it from the frame thread.
 *
 * <p>Make it before the game's own materials, as it mends the fog of jME's stock definitions in the asset manager's
 * cache. It assumes gamma correction. Its own lights are drawn in one pass from a batch size of three:
 *
 * <pre>{@code
 * renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
 * renderManager.setSinglePassLightBatchSize(3);
 * }</pre>
 */
public final class Daylight {
    /** The share of the ambient light that also comes from one side, which tells apart the faces that the sun misses. */
    private static final float FILL = 0.425f;

    /** The share of the fog's distance that stays clear. */
    private static final float FOG_START = 0.4f;

    /** So wide that the probe's 1 / radius, packed in one float with its mip count, rounds to zero. */
    private static final float PROBE_RADIUS = 1e12f;

    /** What a mirror sees along +x, -x, +y, -y, +z and -z. If it were even, polished metal would show no shape. */
    private static final float[] REFLECTED = {1.2f, 0.7f, 1.8f, 0.45f, 1.15f, 0.7f};

    private final AssetManager assets;
    private final DirectionalLight sun = new DirectionalLight();
    private final DirectionalLight fill = new DirectionalLight(new Vector3f(0.92f, -0.15f, 0.3f));
    private final AmbientLight ambient = new AmbientLight();
    private final ColorRGBA top = new ColorRGBA();
    private final ColorRGBA horizon = new ColorRGBA();
    private final Vector2f fogRange = new Vector2f();
    private final List<MatParamOverride> fog = List.of(
            new MatParamOverride(VarType.Boolean, "UseFog", true),
            new MatParamOverride(VarType.Vector4, "FogColor", horizon),
            new MatParamOverride(VarType.Vector2, "LinearFog", fogRange));

    private @Nullable Node lit;
    private @Nullable SunShadows shadows;

    /** Starts as {@link Atmosphere#day}, with no fog and no shadows. */
    public Daylight(AssetManager assets) {
        this.assets = assets;
        Definitions.mendStock(assets);
        setFog(0);
        set(Atmosphere.day());
    }

    /** Adds the lights, the sky and the fog's material overrides to {@code root}. */
    public void attachTo(Node root) {
        lit = root;
        root.addLight(sun);
        root.addLight(fill);
        root.addLight(ambient);
        root.addLight(whiteProbe());
        root.attachChild(Sky.gradient(assets, horizon, top));
        fog.forEach(root::addMatParamOverride);
    }

    /** Sets the metres at which things have faded fully into the horizon's colour; 0, the default, is no fog. */
    public void setFog(float farDistance) {
        if (!Float.isFinite(farDistance) || farDistance < 0) {
            throw new IllegalArgumentException(
                    "fog distance must be 0 or a positive number of metres, not " + farDistance);
        }
        fogRange.set(FOG_START * farDistance, farDistance);
        fog.forEach(override -> override.setEnabled(farDistance > 0));
    }

    /** Sets the sun, the ambient light and the sky. The fog takes the horizon's colour. It is cheap enough for every frame. */
    public void set(Atmosphere atmosphere) {
        sun.setDirection(atmosphere.sunDirection());
        sun.setColor(atmosphere.sunColor().mult(atmosphere.sunIntensity()).setAlpha(1));
        ambient.setColor(atmosphere.ambient());
        fill.setColor(atmosphere.ambient().mult(FILL).setAlpha(1));
        top.set(atmosphere.top()).setAlpha(1);
        horizon.set(atmosphere.horizon()).setAlpha(1);
    }

    /**
     * Has the sun cast shadows up to that many metres from a view port's camera; 0, the default, is none. All under the
     * root that this is attached to casts and receives them, unless it has a shadow mode of its own. They show only in
     * that view port. They need single-pass lighting, and make the render manager prefer it. jME keeps to the passes with which
     * a material was first drawn, so a game that turns shadows on later must prefer single-pass lighting from its start.
     */
    public void setShadows(ViewPort viewPort, float distance) {
        if (!Float.isFinite(distance) || distance < 0) {
            throw new IllegalArgumentException(
                    "shadow distance must be 0 or a positive number of metres, not " + distance);
        }
        if (lit == null) {
            throw new IllegalStateException("call attachTo before setShadows");
        }
        if (shadows != null && (distance == 0 || !shadows.isIn(viewPort))) {
            shadows.remove();
            shadows = null;
        }
        if (distance > 0) {
            shadows = shadows == null ? new SunShadows(lit, sun, viewPort) : shadows;
            shadows.setDistance(distance);
        }
    }

    /** PBR materials use the ambient light only to scale a probe, so a white one shades them like the rest. */
    private static LightProbe whiteProbe() {
        Vector3f[] harmonics = new Vector3f[9];
        Arrays.setAll(harmonics, i -> i == 0 ? new Vector3f(1, 1, 1) : new Vector3f());
        TextureCubeMap surroundings = new TextureCubeMap(1, 1, Image.Format.RGBA16F);
        surroundings.getImage().setColorSpace(ColorSpace.Linear);
        for (int face = 0; face < REFLECTED.length; face++) {
            short grey = FastMath.convertFloatToHalf(REFLECTED[face]);
            ByteBuffer texel = BufferUtils.createByteBuffer(4 * Short.BYTES);
            texel.asShortBuffer().put(new short[] {grey, grey, grey, FastMath.convertFloatToHalf(1)});
            surroundings.getImage().setData(face, texel);
        }
        LightProbe probe = new LightProbe();
        probe.setShCoeffs(harmonics);
        probe.setPrefilteredMap(surroundings);
        probe.setNbMipMaps(1);
        probe.getArea().setRadius(PROBE_RADIUS);
        probe.setReady(true);
        return probe;
    }
}
