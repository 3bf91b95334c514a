package dev.vicinity.internal.render;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.asset.geometry.Parts;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** The see-through parts of a batch's instances. */
final class SortedParts {
    private final Tile tile;
    private final List<Parts.Layout> layouts;
    private final IdentityHashMap<Instance, List<SortedPart>> byInstance = new IdentityHashMap<>();

    SortedParts(Tile tile, List<Parts.Layout> layouts) {
        this.tile = tile;
        this.layouts = layouts;
    }

    void add(Instance instance) {
        List<SortedPart> parts = new ArrayList<>(layouts.size());
        for (Parts.Layout layout : layouts) {
            for (Parts.Part part : layout.parts) {
                layout.poses.forEach(pose -> parts.add(new SortedPart(part, pose, instance.colour())));
            }
        }
        parts.forEach(tile.node::attachChild);
        byInstance.put(instance, parts);
    }

    void remove(Instance instance) {
        requireNonNull(byInstance.remove(instance)).forEach(SortedPart::removeFromParent);
    }

    void place(Instance instance) {
        for (SortedPart part : requireNonNull(byInstance.get(instance))) {
            part.place(instance.entity.placement(), tile.origin);
        }
    }

    void placeAll() {
        byInstance.keySet().forEach(this::place);
    }
}
