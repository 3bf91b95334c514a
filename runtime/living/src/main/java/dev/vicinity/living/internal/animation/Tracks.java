package dev.vicinity.living.internal.animation;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.MorphTrack;
import com.jme3.anim.TransformTrack;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.math.Transform;
import com.jme3.scene.Geometry;
import com.jme3.scene.Spatial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The clips of one spatial, sorted by what they move, so that any mix of them can be sampled. */
final class Tracks {
    /** A joint or a node, with its track in each clip that moves it. */
    record Moved(HasLocalTransform target, Transform rest, Map<String, TransformTrack> byClip) {}

    @SuppressWarnings("ArrayRecordComponent") // None is ever compared.
    private record Morphed(Geometry target, float[] rest, Map<String, MorphTrack> byClip) {}

    /** In seconds, by the clip's name. */
    final Map<String, Double> lengths = new HashMap<>();

    final List<Moved> nodes = new ArrayList<>();

    private final List<Moved> joints = new ArrayList<>();
    private final Map<Geometry, Morphed> morphs = new LinkedHashMap<>();
    private final Transform mixed = new Transform();
    private final Transform sampled = new Transform();

    Tracks(Spatial model) {
        IdentityHashMap<HasLocalTransform, Moved> moved = new IdentityHashMap<>();
        model.depthFirstTraversal(each -> {
            AnimComposer composer = each.getControl(AnimComposer.class);
            if (composer != null) {
                composer.getAnimClips().forEach(clip -> add(clip, moved));
            }
        });
    }

    void poseNodes(Playhead head) {
        pose(nodes, head);
    }

    /** Poses the joints and the morphs. */
    void poseMeshes(Playhead head) {
        pose(joints, head);
        if (!morphs.isEmpty()) {
            morphs.values().forEach(morph -> morph(morph, head));
        }
    }

    /** Where the mix puts a target. What no track sets is as in {@code rest}. The next call writes over the result. */
    Transform sample(Moved moved, Transform rest, Playhead head) {
        for (int i = 0; i < head.layers.size(); i++) {
            Playhead.Layer layer = head.layers.get(i);
            Transform into = (i == 0 ? mixed : sampled).set(rest);
            TransformTrack track = moved.byClip().get(layer.clip);
            if (track != null) {
                track.getDataAtTime(layer.time, into);
            }
            if (i > 0) {
                float weight = (float) layer.weight;
                mixed.getTranslation().interpolateLocal(sampled.getTranslation(), weight);
                mixed.getRotation().nlerp(sampled.getRotation(), weight);
                mixed.getScale().interpolateLocal(sampled.getScale(), weight);
            }
        }
        return mixed;
    }

    private void pose(List<Moved> all, Playhead head) {
        for (int i = 0; i < all.size(); i++) {
            Moved moved = all.get(i);
            Transform pose = sample(moved, moved.rest(), head);
            if (!pose.equals(moved.target().getLocalTransform())) {
                moved.target().setLocalTransform(pose);
            }
        }
    }

    private static void morph(Morphed morph, Playhead head) {
        float[] weights = morph.rest().clone();
        for (Playhead.Layer layer : head.layers) {
            float[] own = morph.rest().clone();
            MorphTrack track = morph.byClip().get(layer.clip);
            if (track != null) {
                track.getDataAtTime(layer.time, own);
            }
            for (int i = 0; i < weights.length; i++) {
                weights[i] += (float) layer.weight * (own[i] - weights[i]);
            }
        }
        morph.target().setMorphState(weights);
    }

    private void add(AnimClip clip, Map<HasLocalTransform, Moved> moved) {
        lengths.merge(clip.getName(), clip.getLength(), Math::max);
        for (AnimTrack<?> track : clip.getTracks()) {
            if (track instanceof TransformTrack move && move.getTarget() != null) {
                moved.computeIfAbsent(move.getTarget(), this::list).byClip().put(clip.getName(), move);
            } else if (track instanceof MorphTrack morph && morph.getTarget() != null) {
                morphs.computeIfAbsent(
                                morph.getTarget(),
                                target -> new Morphed(
                                        target, target.getMorphState().clone(), new HashMap<>()))
                        .byClip()
                        .put(clip.getName(), morph);
            }
        }
    }

    private Moved list(HasLocalTransform target) {
        Moved moved = new Moved(target, target.getLocalTransform().clone(), new HashMap<>(4));
        (target instanceof Spatial ? nodes : joints).add(moved);
        return moved;
    }
}
