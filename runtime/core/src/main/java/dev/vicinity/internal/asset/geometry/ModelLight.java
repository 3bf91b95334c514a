package dev.vicinity.internal.asset.geometry;

import com.jme3.light.Light;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.LightControl;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;

/**
 * A light of a glTF model, which shines on the whole scene.
 *
 * @param light shared, and so never changed or put in a scene
 * @param path the model's nodes, from its root down to the one that carries the light
 */
public record ModelLight(Light light, List<Spatial> path) {
    /** A light shines along its node's -Z in glTF, and along +Z here. */
    private static final Transform HALF_TURN = new Transform(0, 0, 0, 0, 1, 0, 0, 1, 1, 1);

    /** Takes a model's lights out of it, along with the controls that keep them on their nodes. */
    public static List<ModelLight> takeFrom(Spatial model) {
        List<ModelLight> lights = new ArrayList<>();
        model.depthFirstTraversal(node -> {
            node.getLocalLightList().clear();
            for (LightControl control = node.getControl(LightControl.class);
                    control != null;
                    control = node.getControl(LightControl.class)) {
                node.removeControl(control);
                lights.add(new ModelLight(control.getLight(), pathTo(node)));
            }
        });
        return List.copyOf(lights);
    }

    /** Where it is now, in a model that stands there. */
    public Placement placeUnder(Placement model) {
        Placement place = model;
        for (Spatial node : path) {
            place = place.child(JmeTransforms.unchecked(node.getLocalTransform()));
        }
        return place.child(HALF_TURN);
    }

    /** The same light in a fresh copy of its model. */
    public ModelLight in(Spatial copy) {
        List<Spatial> copied = new ArrayList<>(List.of(copy));
        for (int i = 1; i < path.size(); i++) {
            int index = path.get(i).getParent().getChildIndex(path.get(i));
            copied.add(((Node) copied.get(i - 1)).getChild(index));
        }
        return new ModelLight(light, copied);
    }

    private static List<Spatial> pathTo(Spatial node) {
        List<Spatial> path = node.getParent() == null ? new ArrayList<>() : pathTo(node.getParent());
        path.add(node);
        return path;
    }
}
