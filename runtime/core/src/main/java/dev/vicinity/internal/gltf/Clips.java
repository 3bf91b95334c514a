package dev.vicinity.internal.gltf;

import static java.util.Objects.requireNonNull;

import com.jme3.anim.AnimClip;
import com.jme3.anim.AnimComposer;
import com.jme3.anim.AnimTrack;
import com.jme3.anim.util.HasLocalTransform;
import com.jme3.scene.Geometry;
import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.AccessorReader;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.internal.pose.Keyframes;
import dev.vicinity.internal.pose.NodeTrack;
import dev.vicinity.internal.pose.WeightsTrack;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Makes a file's animations into clips for the spatials and joints of one load. */
final class Clips {
    private final Load load;

    /** A node may be a spatial, and a joint of several skins as well. */
    private final Map<Integer, List<HasLocalTransform>> moved = new HashMap<>();

    private final Map<Integer, List<Geometry>> morphed = new HashMap<>();
    private final Map<Integer, FloatBuffer> numbers = new HashMap<>();
    private final Set<Integer> ordered = new HashSet<>();

    Clips(Load load) {
        this.load = load;
    }

    void moves(int node, HasLocalTransform target) {
        moved.computeIfAbsent(node, key -> new ArrayList<>()).add(target);
    }

    void morphs(int node, Geometry target) {
        morphed.computeIfAbsent(node, key -> new ArrayList<>()).add(target);
    }

    AnimComposer composer(List<Animation> animations) {
        return composer(animations, this::tracks);
    }

    /** Its clips are as long as the file's, whichever of their tracks they lack. */
    AnimComposer composerOfFullLength(List<Animation> animations) {
        return composer(animations, animation -> {
            List<AnimTrack<?>> tracks = tracks(animation);
            for (Animation.Channel channel : animation.channels()) {
                if (channel.path().equals("weights")) {
                    tracks.add(new WeightsTrack(keyframes(channel)));
                }
            }
            return tracks;
        });
    }

    private static AnimComposer composer(List<Animation> animations, Function<Animation, List<AnimTrack<?>>> tracks) {
        AnimComposer composer = new AnimComposer();
        for (int i = 0; i < animations.size(); i++) {
            String name = animations.get(i).name();
            while (composer.hasAnimClip(name)) {
                name += "_" + i;
            }
            AnimClip clip = new AnimClip(name);
            clip.setTracks(tracks.apply(animations.get(i)).toArray(AnimTrack<?>[]::new));
            composer.addAnimClip(clip);
        }
        return composer;
    }

    private List<AnimTrack<?>> tracks(Animation animation) {
        Map<Integer, Map<String, Keyframes>> byNode = new LinkedHashMap<>();
        for (Animation.Channel channel : animation.channels()) {
            if ((channel.path().equals("weights") ? morphed : moved).containsKey(channel.node())) {
                byNode.computeIfAbsent(channel.node(), key -> new HashMap<>()).put(channel.path(), keyframes(channel));
            }
        }
        List<AnimTrack<?>> tracks = new ArrayList<>();
        byNode.forEach((node, paths) -> {
            int before = tracks.size();
            Keyframes weights = paths.remove("weights");
            if (weights != null) {
                requireNonNull(morphed.get(node)).forEach(target -> tracks.add(new WeightsTrack(target, weights)));
            }
            if (!paths.isEmpty()) {
                requireNonNull(moved.get(node))
                        .forEach(target -> tracks.add(new NodeTrack(
                                target, paths.get("translation"), paths.get("rotation"), paths.get("scale"))));
            }
            load.size().willMake(tracks.size() / ModelSize.SMALL_THINGS - before / ModelSize.SMALL_THINGS);
        });
        return tracks;
    }

    private Keyframes keyframes(Animation.Channel channel) {
        FloatBuffer times = numbers(channel.times());
        if (ordered.add(channel.times().index())) {
            for (int i = 1; i < times.limit(); i++) {
                if (times.get(i) < times.get(i - 1)) {
                    throw Json.damaged(channel.times().place(), "the time of key " + i + " is before that of the last");
                }
            }
        }
        return new Keyframes(times, numbers(channel.values()), channel.interpolation());
    }

    private FloatBuffer numbers(Accessor accessor) {
        AccessorReader reader = load.reader();
        return numbers.computeIfAbsent(
                accessor.index(),
                key -> reader.floats(
                        accessor, reader.allocate(accessor.floatBytes()).asFloatBuffer(), accessor.width(), true));
    }
}
