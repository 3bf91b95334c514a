package dev.vicinity.inspector.internal.widget;

import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.simsilica.lemur.Panel;
import java.util.List;

/**
 * Widgets that each cover the same area, the later ones in front. Any can be hidden. Lemur lays out a whole tree again
 * when one text in it changes; here such a change goes no further than the layer that it is in.
 */
public class Overlay extends Panel {
    /** The depth that one layer may use for its own backgrounds and text. */
    private static final float LAYER_DEPTH = 0.5f;

    /** Has no GuiControl, so Lemur takes each layer for the root of a layout. */
    private final Node front = new Node("layers");

    private final List<Panel> layers;
    private int depth;

    /** Each layer must hold all its own overlays by now, as they decide how far forward the next one lies. */
    public Overlay(Panel... layers) {
        super(WidgetKit.STYLE);
        this.layers = List.of(layers);
        setBackground(null);
        attachChild(front);
        for (Panel layer : layers) {
            layer.setLocalTranslation(0, 0, depth);
            layer.setPreferredSize(new Vector3f());
            depth += 1 + depthOf(layer);
            front.attachChild(layer);
        }
        WidgetKit.onResize(this, this::fitLayers);
    }

    /** Lemur picks what is merely culled, so a hidden layer leaves the scene. */
    public final void setVisible(Panel layer, boolean visible) {
        if (visible) {
            front.attachChild(layer);
        } else {
            front.detachChild(layer);
        }
    }

    private void fitLayers() {
        Vector3f size = new Vector3f(getSize().x, getSize().y, LAYER_DEPTH);
        for (Panel layer : layers) {
            if (!size.equals(layer.getSize())) {
                layer.setPreferredSize(size);
                layer.setSize(size);
            }
        }
    }

    private static int depthOf(Spatial widget) {
        if (widget instanceof Overlay overlay) {
            return overlay.depth;
        }
        return widget instanceof Node node
                ? node.getChildren().stream().mapToInt(Overlay::depthOf).max().orElse(0)
                : 0;
    }
}
