package dev.vicinity.builtin;

import com.jme3.bounding.BoundingVolume;
import com.jme3.light.DirectionalLight;
import com.jme3.light.LightList;
import com.jme3.material.MatParamOverride;
import com.jme3.material.RenderState;
import com.jme3.material.TechniqueDef;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Matrix4f;
import com.jme3.math.Quaternion;
import com.jme3.math.Vector3f;
import com.jme3.math.Vector4f;
import com.jme3.post.SceneProcessor;
import com.jme3.profile.AppProfiler;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.Renderer;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.shader.VarType;
import com.jme3.texture.FrameBuffer;
import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.texture.Texture2D;
import dev.vicinity.builtin.internal.ControlGuard;
import dev.vicinity.builtin.internal.Definitions;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Draws what casts a shadow into three depth maps that lie side by side in one texture, each for a deeper slice of the
 * view. Mended materials read them as they are drawn. Unlike jME's shadow renderer, that takes away the sun's light alone,
 * before the fog, and draws nothing twice.
 */
final class SunShadows implements SceneProcessor {
    private static final int SIDE = 1536;

    /** Where each slice ends, as a share of the distance. */
    private static final float[] ENDS = {0.1f, 0.32f, 1};

    /** How far towards the sun from a slice a thing still casts into it, as a multiple of the distance. */
    private static final float REACH = 4;

    private static final String PRE_SHADOW = "PreShadow";

    private final Node root;
    private final DirectionalLight sun;
    private final Texture2D depths = new Texture2D(SIDE * ENDS.length, SIDE, Image.Format.Depth);
    private final FrameBuffer target = new FrameBuffer(SIDE * ENDS.length, SIDE, 1);
    private final Camera lens = new Camera(SIDE * ENDS.length, SIDE);
    private final RenderState depthOnly = new RenderState();
    private final Matrix4f[] eyeToMaps = {new Matrix4f(), new Matrix4f(), new Matrix4f()};

    /** The metres of a texel in each map, and then the distance, which is 0 while any other view port is drawn. */
    private final Vector4f sizes = new Vector4f();

    private final List<MatParamOverride> overrides;
    private final Set<Spatial> readied = Collections.newSetFromMap(new IdentityHashMap<>());
    private final LightList noLights = new LightList(null);
    private final RenderQueue.ShadowMode modeBefore;
    private final ViewPort viewPort;
    private @Nullable RenderManager manager;
    private float distance;

    SunShadows(Node root, DirectionalLight sun, ViewPort viewPort) {
        this.root = root;
        this.sun = sun;
        this.viewPort = viewPort;
        depths.setShadowCompareMode(Texture.ShadowCompareMode.LessOrEqual);
        depths.setMinFilter(Texture.MinFilter.BilinearNoMipMaps);
        depths.setMagFilter(Texture.MagFilter.Bilinear);
        target.setDepthTarget(FrameBuffer.FrameBufferTarget.newTarget(depths));
        lens.setParallelProjection(true);
        depthOnly.setColorWrite(false);
        depthOnly.setFaceCullMode(RenderState.FaceCullMode.Off);
        depthOnly.setPolyOffset(1.5f, 2);
        overrides = List.of(
                new MatParamOverride(VarType.Texture2D, Definitions.SHADOW_MAP, depths),
                new MatParamOverride(VarType.Matrix4Array, Definitions.SHADOW_MATRICES, eyeToMaps),
                new MatParamOverride(VarType.Vector4, Definitions.SHADOW_SIZES, sizes),
                new MatParamOverride(VarType.Vector4, Definitions.SUN, sun.getColor()));
        overrides.forEach(root::addMatParamOverride);
        modeBefore = root.getLocalShadowMode();
        root.setShadowMode(RenderQueue.ShadowMode.CastAndReceive);
        viewPort.addProcessor(this);
    }

    boolean isIn(ViewPort other) {
        return viewPort.equals(other);
    }

    void setDistance(float metres) {
        distance = metres;
    }

    void remove() {
        overrides.forEach(root::removeMatParamOverride);
        root.setShadowMode(modeBefore);
        viewPort.removeProcessor(this);
    }

    @Override
    public void initialize(RenderManager renderManager, ViewPort unused) {
        manager = renderManager;
        // jME's default is a pass for each light, whose shaders cannot tell the sun from the others.
        if (renderManager.getPreferredLightMode() == TechniqueDef.LightMode.MultiPass) {
            renderManager.setPreferredLightMode(TechniqueDef.LightMode.SinglePass);
        }
    }

    @Override
    public boolean isInitialized() {
        return manager != null;
    }

    @Override
    public void postQueue(RenderQueue queue) {
        ColorRGBA light = sun.getColor();
        if (manager == null || light.r + light.g + light.b == 0) {
            return;
        }
        sizes.w = distance;
        Camera eye = viewPort.getCamera();
        Renderer renderer = manager.getRenderer();
        Matrix4f eyeToScene = eye.getViewMatrix().invert();
        int planeState = eye.getPlaneState();
        String technique = manager.getForcedTechnique();
        RenderState state = manager.getForcedRenderState();
        renderer.setFrameBuffer(target);
        manager.setForcedRenderState(depthOnly);
        // A material that is drawn with its own technique must not read the texture that it writes.
        overrides.forEach(each -> each.setEnabled(false));
        try {
            for (int map = 0; map < ENDS.length; map++) {
                aim(eye, map);
                lens.getViewProjectionMatrix().mult(eyeToScene, eyeToMaps[map]);
                manager.setCamera(lens, false);
                renderer.clearBuffers(false, true, false);
                for (Spatial scene : viewPort.getScenes()) {
                    draw(scene, manager, Spatial::runControlRender);
                }
            }
        } finally {
            readied.clear();
            overrides.forEach(each -> each.setEnabled(true));
            manager.setForcedRenderState(state);
            manager.setForcedTechnique(technique);
            renderer.setFrameBuffer(viewPort.getOutputFrameBuffer());
            eye.setPlaneState(planeState);
            manager.setCamera(eye, false);
        }
    }

    /** At a sphere round a slice, moved by whole texels, so that the edges of shadows keep still as the view changes. */
    private void aim(Camera eye, int map) {
        float near = map == 0 ? 0 : sizes.w * ENDS[map - 1];
        float far = sizes.w * ENDS[map];
        float corner = (float) Math.hypot(
                Math.max(-eye.getFrustumLeft(), eye.getFrustumRight()),
                Math.max(-eye.getFrustumBottom(), eye.getFrustumTop()));
        boolean flat = eye.isParallelProjection();
        float slope = flat ? 0 : corner / eye.getFrustumNear();
        float middle = Math.min(far, (near + far) / 2 * (1 + slope * slope));
        float radius = (float) Math.hypot(far - middle, flat ? corner : far * slope);
        float texel = 2 * radius / SIDE;
        sizes.set(map, texel);

        Vector3f way = sun.getDirection();
        Quaternion turn = new Quaternion().lookAt(way, Math.abs(way.y) > 0.999f ? Vector3f.UNIT_Z : Vector3f.UNIT_Y);
        Vector3f centre =
                turn.inverse().mult(eye.getDirection().multLocal(middle).addLocal(eye.getLocation()));
        centre.x = (float) Math.rint(centre.x / texel) * texel;
        centre.y = (float) Math.rint(centre.y / texel) * texel;
        lens.setFrame(turn.mult(centre), turn);
        lens.setFrustum(-radius - REACH * sizes.w, radius, -radius, radius, radius, -radius);
        lens.setViewPort(map / (float) ENDS.length, (map + 1f) / ENDS.length, 0, 1);
        lens.update();
    }

    private void draw(Spatial spatial, RenderManager renderManager, ControlGuard above) {
        if (spatial.getCullHint() == Spatial.CullHint.Always || !sees(lens, spatial.getWorldBound())) {
            return;
        }
        if (spatial instanceof Node node) {
            ControlGuard guard = node instanceof ControlGuard own ? own : above;
            ready(node, renderManager, guard);
            for (Spatial child : node.getChildren()) {
                draw(child, renderManager, guard);
            }
        } else if (spatial instanceof Geometry geometry && casts(geometry)) {
            ready(geometry, renderManager, above);
            boolean hasOwn = geometry.getMaterial().getMaterialDef().getTechniqueDefs(PRE_SHADOW) != null;
            renderManager.setForcedTechnique(hasOwn ? PRE_SHADOW : null);
            renderManager.renderGeometry(geometry, noLights);
        }
    }

    /** What is out of view has not had its controls run, which give a skinned model its pose. */
    private void ready(Spatial spatial, RenderManager renderManager, ControlGuard guard) {
        if (!sees(viewPort.getCamera(), spatial.getWorldBound()) && readied.add(spatial)) {
            guard.renderControlsOf(spatial, renderManager, viewPort);
        }
    }

    private static boolean sees(Camera camera, @Nullable BoundingVolume bound) {
        camera.setPlaneState(0);
        return bound != null && camera.contains(bound) != Camera.FrustumIntersect.Outside;
    }

    private static boolean casts(Geometry geometry) {
        RenderQueue.ShadowMode mode = geometry.getShadowMode();
        RenderQueue.Bucket bucket = geometry.getQueueBucket();
        return (mode == RenderQueue.ShadowMode.Cast || mode == RenderQueue.ShadowMode.CastAndReceive)
                && (bucket == RenderQueue.Bucket.Opaque || bucket == RenderQueue.Bucket.Transparent)
                && !geometry.isGrouped()
                && geometry.getMaterial() != null;
    }

    @Override
    public void cleanup() {
        if (manager != null) {
            manager.getRenderer().deleteFrameBuffer(target);
            manager.getRenderer().deleteImage(depths.getImage());
        }
        manager = null;
    }

    @Override
    public void reshape(ViewPort unused, int width, int height) {}

    @Override
    public void preFrame(float seconds) {}

    @Override
    public void postFrame(FrameBuffer out) {
        // The maps are measured from this camera, and would be wrong in a reflection.
        sizes.w = 0;
    }

    @Override
    public void setProfiler(AppProfiler profiler) {}
}
