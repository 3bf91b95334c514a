package dev.vicinity.builtin.internal;

import com.jme3.asset.AssetManager;
import com.jme3.light.Light;
import com.jme3.light.LightList;
import com.jme3.material.Material;
import com.jme3.material.RenderState;
import com.jme3.material.RenderState.BlendMode;
import com.jme3.material.TechniqueDef;
import com.jme3.material.TechniqueDef.LightMode;
import com.jme3.material.logic.DefaultTechniqueDefLogic;
import com.jme3.material.logic.MultiPassLightingLogic;
import com.jme3.material.logic.SinglePassAndImageBasedLightingLogic;
import com.jme3.material.logic.SinglePassLightingLogic;
import com.jme3.material.logic.TechniqueDefLogic;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.Caps;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.queue.RenderQueue.Bucket;
import com.jme3.renderer.queue.RenderQueue.ShadowMode;
import com.jme3.scene.Geometry;
import com.jme3.shader.DefineList;
import com.jme3.shader.Shader;
import com.jme3.shader.VarType;
import java.util.EnumSet;

/**
 * Draws a mended technique, handing jME one batch of lights at a time. Left to itself, jME culls back faces in each pass
 * after the first, whatever the material says, and does not tell the shader which pass it is in.
 */
public final class Passes implements TechniqueDefLogic {
    private final TechniqueDef technique;
    private final TechniqueDefLogic jme;
    private final boolean replacesJmesFog;
    private final boolean isLit;
    private final LightList batch = new LightList(null);
    private final RenderState state = new RenderState();

    /** Public, and of this form, because jME calls it by reflection when it clones a technique. */
    public Passes(TechniqueDef technique) {
        this(technique, logicOfJme(technique), false);
    }

    private Passes(TechniqueDef technique, TechniqueDefLogic jme, boolean replacesJmesFog) {
        this.technique = technique;
        this.jme = jme;
        this.replacesJmesFog = replacesJmesFog;
        isLit = technique.getLightMode() != LightMode.Disable;
    }

    /** For a stock technique that keeps its defines. */
    static Passes replacingJmesFog(TechniqueDef technique) {
        return new Passes(technique, technique.getLogic(), true);
    }

    private static TechniqueDefLogic logicOfJme(TechniqueDef technique) {
        return switch (technique.getLightMode()) {
            case MultiPass -> new MultiPassLightingLogic(technique);
            case SinglePass -> new SinglePassLightingLogic(technique);
            case SinglePassAndImageBased -> new SinglePassAndImageBasedLightingLogic(technique);
            default -> new DefaultTechniqueDefLogic(technique);
        };
    }

    @Override
    public Shader makeCurrent(
            AssetManager assets,
            RenderManager renderManager,
            EnumSet<Caps> caps,
            LightList lights,
            DefineList defines) {
        Shader shader = jme.makeCurrent(assets, renderManager, caps, lights, defines);
        if (shader.isUpdateNeeded()) {
            if (replacesJmesFog) {
                ShaderText.renameFogDefines(shader);
            }
            ShaderText.mend(shader);
        }
        return shader;
    }

    @Override
    public void render(
            RenderManager renderManager, Shader shader, Geometry geometry, LightList lights, Material.BindUnits units) {
        BlendMode blend = firstState(renderManager, geometry).getBlendMode();
        tell(shader, "g_IsSky", geometry.getQueueBucket() == Bucket.Sky);
        tell(shader, "g_AddsLight", blend == BlendMode.Additive || blend == BlendMode.AlphaAdditive);
        tell(shader, "g_LaterPass", false);
        ShadowMode shadows = geometry.getShadowMode();
        tell(shader, "g_IsShaded", shadows == ShadowMode.Receive || shadows == ShadowMode.CastAndReceive);
        if (!isLit) {
            jme.render(renderManager, shader, geometry, lights, units);
            return;
        }
        if (blend == BlendMode.Alpha && !state.isDepthWrite() && hasSolidParts(geometry.getMaterial())) {
            drawDepth(renderManager, shader, geometry, lights, units);
        }
        int perPass = technique.getLightMode() == LightMode.MultiPass
                ? 1
                : Math.max(1, renderManager.getSinglePassLightBatchSize());
        addIndirect(lights);
        int next = isUnlit(geometry.getMaterial()) ? lights.size() : addDirect(lights, 0, perPass);
        draw(renderManager, shader, geometry, units);
        if (next < lights.size()) {
            // Not Additive, which jME takes for the driver's first state and so may never set.
            state.setBlendMode(BlendMode.AlphaAdditive);
            state.setDepthWrite(false);
            renderManager.getRenderer().applyRenderState(state);
            tell(shader, "g_AddsLight", true);
            tell(shader, "g_LaterPass", true);
        }
        while (next < lights.size()) {
            next = addDirect(lights, next, perPass);
            draw(renderManager, shader, geometry, units);
        }
    }

    /** The solid parts of a blended glTF material hide what is behind them, in whatever order its triangles come. */
    private void drawDepth(
            RenderManager renderManager, Shader shader, Geometry geometry, LightList lights, Material.BindUnits units) {
        state.setDepthWrite(true);
        state.setColorWrite(false);
        renderManager.getRenderer().applyRenderState(state);
        tell(shader, "g_DepthPass", true);
        addIndirect(lights);
        draw(renderManager, shader, geometry, units);
        tell(shader, "g_DepthPass", false);
        renderManager.getRenderer().applyRenderState(firstState(renderManager, geometry));
    }

    private void draw(RenderManager renderManager, Shader shader, Geometry geometry, Material.BindUnits units) {
        try {
            jme.render(renderManager, shader, geometry, batch, units);
        } finally {
            batch.clear();
        }
    }

    private void addIndirect(LightList lights) {
        for (int i = 0; i < lights.size(); i++) {
            if (!isDirect(lights.get(i))) {
                batch.add(lights.get(i));
            }
        }
    }

    /** Returns where the next batch starts, which is the list's end if no light is left. */
    private int addDirect(LightList lights, int from, int most) {
        int added = 0;
        for (int i = from; i < lights.size(); i++) {
            if (isDirect(lights.get(i))) {
                if (added++ == most) {
                    return i;
                }
                batch.add(lights.get(i));
            }
        }
        return lights.size();
    }

    /** The state that jME has applied by now, which it does not hand on. */
    private RenderState firstState(RenderManager renderManager, Geometry geometry) {
        if (renderManager.getForcedRenderState() != null) {
            state.copyFrom(renderManager.getForcedRenderState());
        } else {
            RenderState base = technique.getRenderState() == null ? RenderState.DEFAULT : technique.getRenderState();
            base.copyMergedTo(geometry.getMaterial().getAdditionalRenderState(), state);
        }
        Vector3f scale = geometry.getWorldScale();
        if ((scale.x < 0) ^ (scale.y < 0) ^ (scale.z < 0)) {
            state.flipFaceCull();
        }
        return state;
    }

    private static boolean hasSolidParts(Material material) {
        return isGltf(material)
                && material.getParam("IgnoreAlpha") == null
                && material.getParam(Definitions.TINT) == null
                && material.getParamValue("BaseColor") instanceof ColorRGBA base
                && base.a >= 1;
    }

    private static boolean isUnlit(Material material) {
        return isGltf(material) && material.getParamValue("Unlit") instanceof Boolean unlit && unlit;
    }

    private static boolean isGltf(Material material) {
        return Definitions.GLTF.equals(material.getMaterialDef().getAssetName());
    }

    private static boolean isDirect(Light light) {
        return light.getType() != Light.Type.Ambient && light.getType() != Light.Type.Probe;
    }

    private static void tell(Shader shader, String uniform, boolean value) {
        shader.getUniform(uniform).setValue(VarType.Boolean, value);
    }
}
