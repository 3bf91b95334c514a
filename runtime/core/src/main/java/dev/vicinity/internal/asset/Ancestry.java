package dev.vicinity.internal.asset;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;

/**
 * What a node takes from its parents, so that it can leave them and stand where it did.
 *
 * @param chain transforms whose product is its place. There is one, unless it is sheared or a parent is on the ground
 * @param onGround whether the y of the first is measured from the ground
 */
public record Ancestry(List<Transform> chain, boolean onGround) {
    public static Ancestry of(EntityRecord root) {
        return new Ancestry(List.of(root.transform()), isOnGround(root));
    }

    public Ancestry child(EntityRecord child) {
        Transform local = child.transform();
        boolean marked = isOnGround(child);
        List<Transform> longer = new ArrayList<>(chain);
        longer.add(marked ? local.withPosition(local.x(), 0, local.z()) : local);
        if (onGround && !marked) {
            // Its height follows the ground under that parent, and not under itself.
            return new Ancestry(longer, true);
        }
        Placement placement = Placement.of(longer);
        Transform place = placement.transform();
        List<Transform> fewest = placement.isSheared() ? longer : new ArrayList<>(List.of(place));
        fewest.replaceAll(link -> link.withPosition(0, 0, 0));
        fewest.set(0, fewest.get(0).withPosition(place.x(), marked ? local.y() : place.y(), place.z()));
        return new Ancestry(fewest, marked);
    }

    /** The node as a root, or under a nameless entity for each further transform. */
    public EntityRecord standingAlone(EntityRecord node) {
        int last = chain.size() - 1;
        if (last == 0) {
            return node.placed(chain.get(0));
        }
        Table own = node.components();
        EntityRecord tree = new EntityRecord(
                node.name(),
                chain.get(last),
                own.with(Builtin.ON_GROUND, null).with(Builtin.KEY, null),
                node.attributes(),
                node.children());
        for (int i = last - 1; i > 0; i--) {
            tree = EntityRecord.named("").placed(chain.get(i)).withChildren(List.of(tree));
        }
        Table filing = Table.EMPTY
                .with(Builtin.LAYER, own.get(Builtin.LAYER))
                .with(Builtin.KEY, own.get(Builtin.KEY))
                .with(Builtin.ON_GROUND, onGround ? Table.EMPTY : null);
        return new EntityRecord("", chain.get(0), filing, Table.EMPTY, List.of(tree));
    }

    private static boolean isOnGround(EntityRecord record) {
        return record.components().get(Builtin.ON_GROUND) != null;
    }
}
