package dev.vicinity.internal.gltf;

import dev.vicinity.internal.gltf.data.Accessor;
import dev.vicinity.internal.gltf.data.Json;
import dev.vicinity.internal.pose.Keyframes.Interpolation;
import java.util.ArrayList;
import java.util.List;

/** An animation, without the channels that move something other than a node. */
record Animation(String name, List<Channel> channels) {
    /** {@code path} is "translation", "rotation", "scale" or "weights". */
    record Channel(int node, String path, Accessor times, Accessor values, Interpolation interpolation) {}

    static Animation read(Json json, List<Accessor> accessors, List<GltfNode> nodes) {
        List<Json> samplers = json.get("samplers").items();
        List<Channel> channels = new ArrayList<>();
        for (Json channel : json.get("channels").items()) {
            GltfNode node = channel.get("target").get("node").ofOrNull(nodes, "node");
            String path = channel.get("target").get("path").text("");
            boolean moves = List.of("translation", "rotation", "scale").contains(path);
            if (node != null
                    && (moves || (path.equals("weights") && !node.weights().isEmpty()))) {
                channels.add(channel(channel.get("sampler").of(samplers, "sampler"), node, path, accessors));
            }
        }
        channels.removeIf(channel -> channel.times().count() == 0);
        return new Animation(json.get("name").text("anim_" + json.position()), channels);
    }

    private static Channel channel(Json sampler, GltfNode node, String path, List<Accessor> accessors) {
        Json kind = sampler.get("interpolation");
        Interpolation interpolation = kind.exists()
                ? Interpolation.valueOf(kind.oneOf("LINEAR", "STEP", "CUBICSPLINE"))
                : Interpolation.LINEAR;
        Accessor times = Accessor.named(sampler.get("input"), accessors, "SCALAR");
        boolean morphs = path.equals("weights");
        Accessor values = Accessor.named(
                sampler.get("output"), accessors, morphs ? "SCALAR" : path.equals("rotation") ? "VEC4" : "VEC3");
        long needed = (long) times.count()
                * (interpolation == Interpolation.CUBICSPLINE ? 3 : 1)
                * (morphs ? node.weights().size() : 1);
        if (values.count() < needed) {
            throw sampler.get("output").damaged(values.place() + " has " + values.count() + " elements, not " + needed);
        }
        return new Channel(node.index(), path.intern(), times, values, interpolation);
    }
}
