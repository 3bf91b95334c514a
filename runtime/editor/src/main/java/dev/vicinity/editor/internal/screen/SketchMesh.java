package dev.vicinity.editor.internal.screen;

import com.jme3.asset.AssetManager;
import com.jme3.collision.Collidable;
import com.jme3.collision.CollisionResults;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.material.RenderState;
import com.jme3.math.ColorRGBA;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.VertexBuffer;
import com.jme3.util.BufferUtils;
import dev.vicinity.editor.internal.tool.Sketch;
import dev.vicinity.inspector.internal.draw.Palette;
import dev.vicinity.inspector.internal.widget.WidgetKit;
import java.awt.Color;
import java.nio.FloatBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.joml.Vector2d;
import org.joml.Vector2dc;

/** Draws a frame's {@link Sketch} in one call, behind the widgets. A line fades out over a pixel, so that it is smooth. */
final class SketchMesh implements Sketch {
    private static final int SIDES_OF_A_DOT = 12;

    /** A line that is thicker than it is long is a mark, of which there may be thousands, and has plain edges. */
    private static final double SHORTEST_SMOOTH = 4;

    private static final double FURTHEST = 1e5;

    final Geometry geometry;
    private final Mesh mesh = new Mesh();
    private final WidgetKit kit;
    private final float top;
    private final Map<Color, ColorRGBA> colours = new HashMap<>();
    private FloatBuffer positions = BufferUtils.createFloatBuffer(3 * 1024);
    private FloatBuffer tints = BufferUtils.createFloatBuffer(4 * 1024);

    /** {@code top} is the window's height in pixels. */
    SketchMesh(AssetManager assets, WidgetKit kit, float top) {
        this.kit = kit;
        this.top = top;
        Material material = new Material(assets, Materials.UNSHADED);
        material.setBoolean("VertexColor", true);
        material.getAdditionalRenderState().setBlendMode(RenderState.BlendMode.Alpha);
        material.getAdditionalRenderState().setFaceCullMode(RenderState.FaceCullMode.Off);
        geometry = new Geometry("sketch", mesh) {
            @Override
            public int collideWith(Collidable other, CollisionResults results) {
                return 0;
            }
        };
        geometry.setMaterial(material);
        geometry.setLocalTranslation(0, 0, -1);
        draw(sketch -> {});
    }

    void draw(Consumer<Sketch> drawing) {
        positions.clear();
        tints.clear();
        triangle(new Vector2d(), new Vector2d(), new Vector2d(), Palette.CLEAR);
        try {
            drawing.accept(this);
        } finally {
            mesh.setBuffer(VertexBuffer.Type.Position, 3, positions.flip());
            mesh.setBuffer(VertexBuffer.Type.Color, 4, tints.flip());
            mesh.setStreamed();
            mesh.updateCounts();
        }
    }

    @Override
    public void line(Vector2dc from, Vector2dc to, double thickness, Color colour) {
        double length = from.distance(to);
        if (!(length > 0 && length < FURTHEST)) {
            return;
        }
        Vector2d aside = to.sub(from, new Vector2d()).perpendicular().div(length);
        ColorRGBA tint = tintOf(colour);
        if (length <= SHORTEST_SMOOTH && length <= thickness) {
            band(from, to, aside, -thickness / 2, thickness / 2, tint, 1, 1);
            return;
        }
        double inner = Math.max(0, thickness / 2 - 0.5 / kit.scale);
        double outer = inner + 1 / kit.scale;
        band(from, to, aside, -outer, -inner, tint, 0, 1);
        band(from, to, aside, -inner, inner, tint, 1, 1);
        band(from, to, aside, inner, outer, tint, 1, 0);
    }

    @Override
    public void triangle(Vector2dc a, Vector2dc b, Vector2dc c, Color colour) {
        for (Vector2dc corner : List.of(a, b, c)) {
            corner(corner.x(), corner.y(), tintOf(colour), 1);
        }
    }

    @Override
    public void dot(Vector2dc middle, double radius, Color colour) {
        Vector2d last = new Vector2d(radius, 0).add(middle);
        for (int side = 1; side <= SIDES_OF_A_DOT; side++) {
            double angle = 2 * Math.PI * side / SIDES_OF_A_DOT;
            Vector2d next =
                    new Vector2d(Math.cos(angle), Math.sin(angle)).mul(radius).add(middle);
            triangle(middle, last, next, colour);
            last = next;
        }
    }

    private ColorRGBA tintOf(Color colour) {
        return colours.computeIfAbsent(colour, kit::rgba);
    }

    private void band(
            Vector2dc from,
            Vector2dc to,
            Vector2dc aside,
            double near,
            double far,
            ColorRGBA tint,
            float nearAlpha,
            float farAlpha) {
        for (int corner : new int[] {0, 1, 2, 1, 3, 2}) {
            Vector2dc end = corner % 2 == 0 ? from : to;
            double offset = corner < 2 ? near : far;
            corner(end.x() + offset * aside.x(), end.y() + offset * aside.y(), tint, corner < 2 ? nearAlpha : farAlpha);
        }
    }

    private void corner(double x, double y, ColorRGBA tint, float alpha) {
        if (!positions.hasRemaining()) {
            positions = BufferUtils.createFloatBuffer(2 * positions.capacity()).put(positions.flip());
            tints = BufferUtils.createFloatBuffer(2 * tints.capacity()).put(tints.flip());
        }
        positions
                .put((float) (x * kit.scale))
                .put(top - (float) (y * kit.scale))
                .put(0);
        tints.put(tint.r).put(tint.g).put(tint.b).put(tint.a * alpha);
    }
}
