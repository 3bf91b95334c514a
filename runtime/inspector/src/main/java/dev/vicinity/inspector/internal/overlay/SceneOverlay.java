package dev.vicinity.inspector.internal.overlay;

import com.jme3.asset.AssetManager;
import com.jme3.light.LightList;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import com.jme3.scene.shape.Quad;
import dev.vicinity.Streaming;
import dev.vicinity.Vicinity;
import dev.vicinity.inspector.internal.cost.FrameMeter;
import dev.vicinity.inspector.internal.map.FlatWorld;
import dev.vicinity.inspector.internal.map.Viewpoint;
import java.awt.Color;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Draws cell borders and the sources' rings over the ground, and tints the proxies by level. Call {@link #update} in each frame
 * once the camera has moved, with the parts that are switched on, and {@link #close} at the end. It joins the viewport by itself,
 * casts no shadow, cannot be picked in the world's scene, and is left out of the meter's counts.
 */
public final class SceneOverlay implements AutoCloseable {
    public enum Part {
        BORDERS,
        RINGS,
        PROXIES
    }

    /** The opacity of a line where something is in front of it. */
    private static final float HIDDEN = 0.3f;

    private record Frame(Vicinity world, Viewpoint from, Set<Part> parts) {}

    private final ViewPort view;
    private final CellBorders borders = new CellBorders();
    private final SourceRings rings;
    private final ProxyTints tints;
    private final Material inSight;
    private final Material hidden;

    /** Takes the overlay's turn among what is see-through, where the depths are at hand even under a game's filters. */
    private final Geometry turn = new Geometry("streaming overlay", new Quad(0, 0));

    private @Nullable Frame frame;

    /** {@code linear} is whether the window corrects gamma. */
    public SceneOverlay(AssetManager assets, ViewPort view, FrameMeter meter, boolean linear) {
        this.view = view;
        Function<Color, ColorRGBA> toScene = colour -> {
            float[] parts = colour.getRGBComponents(null);
            return linear
                    ? new ColorRGBA().setAsSrgb(parts[0], parts[1], parts[2], 1)
                    : new ColorRGBA(parts[0], parts[1], parts[2], 1);
        };
        rings = new SourceRings(toScene);
        tints = new ProxyTints(assets, toScene);
        inSight = seeThrough(assets);
        inSight.setBoolean("VertexColor", true);
        hidden = inSight.clone();
        hidden.setColor("Color", new ColorRGBA(1, 1, 1, HIDDEN));
        hidden.getAdditionalRenderState().setDepthFunc(RenderState.TestFunction.Greater);
        turn.setQueueBucket(RenderQueue.Bucket.Transparent);
        turn.setCullHint(Spatial.CullHint.Never);
        turn.setShadowMode(RenderQueue.ShadowMode.Off);
        turn.setMaterial(new Material(inSight.getMaterialDef()) {
            @Override
            public void render(Geometry geometry, LightList lights, RenderManager manager) {
                meter.leaveOut(() -> draw(manager));
            }
        });
    }

    /** The borders and the rings are those of a layer, or for null the world's. With no parts it costs nothing. */
    public void update(Vicinity world, Set<Part> parts, @Nullable String layer) {
        if (parts.isEmpty()) {
            close();
            return;
        }
        Viewpoint from = Viewpoint.of(view.getCamera(), world.origin());
        frame = new Frame(world, from, Set.copyOf(parts));
        Streaming streaming = world.streaming();
        FlatWorld flat = new FlatWorld(streaming, from);
        DoubleBinaryOperator ground = flat::groundAt;
        if (parts.contains(Part.BORDERS)) {
            borders.update(flat.squares(layer), from, ground);
        }
        if (parts.contains(Part.RINGS)) {
            rings.update(flat, layer, from, ground);
        }
        if (!view.getScenes().contains(turn)) {
            view.attachScene(turn);
        }
        turn.setLocalTranslation(view.getCamera().getLocation());
        turn.updateGeometricState();
    }

    @Override
    public void close() {
        if (frame != null) {
            frame = null;
            view.detachScene(turn);
        }
    }

    static Material seeThrough(AssetManager assets) {
        Material material = new Material(assets, Materials.UNSHADED);
        RenderState state = material.getAdditionalRenderState();
        state.setBlendMode(RenderState.BlendMode.Alpha);
        state.setDepthWrite(false);
        state.setFaceCullMode(RenderState.FaceCullMode.Off);
        return material;
    }

    private void draw(RenderManager manager) {
        if (frame == null) {
            return;
        }
        Vector3f eye = view.getCamera().getLocation();
        if (frame.parts.contains(Part.PROXIES)) {
            tints.draw(frame.world, manager, view.getCamera());
        }
        if (frame.parts.contains(Part.BORDERS)) {
            borders.lines.draw(manager, eye, frame.from, inSight);
        }
        if (frame.parts.contains(Part.RINGS)) {
            rings.fences.draw(manager, eye, frame.from, inSight);
            rings.lines.draw(manager, eye, frame.from, inSight);
            rings.lines.draw(manager, eye, frame.from, hidden);
        }
    }
}
