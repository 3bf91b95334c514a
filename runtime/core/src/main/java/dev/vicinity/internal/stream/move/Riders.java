package dev.vicinity.internal.stream.move;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.stream.cell.LiveProxy;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells riders from content. A rider is a tree of the game's own with a source or the terrain in it, under an entity that
 * came from the store. It is no part of its vehicle's group.
 */
public final class Riders {
    private Riders() {}

    public static boolean isRider(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return isOwn(entity) && parent != null && parent.isFromStore() && hasOwnMainstay(entity);
    }

    /** Whether an entity is the game's own: it neither came from the store nor is part of a proxy. */
    public static boolean isOwn(LiveEntity entity) {
        return !entity.isFromStore() && !(entity.owner instanceof LiveProxy);
    }

    public static boolean hasOwnMainstay(LiveEntity top) {
        LiveEntity each = top;
        while (each != null) {
            if (each.isMainstay() && isOwn(each) && !each.isGone()) {
                return true;
            }
            each = each.isGone() ? each.nextSkippingChildren(top) : each.next(top);
        }
        return false;
    }

    public static void markCaptured(LiveEntity root) {
        captured(root).forEach(entity -> entity.setFromStore(true));
    }

    /** The entities of a tree that a capture takes: all but the game's sources that were attached to it later. */
    public static List<LiveEntity> captured(LiveEntity root) {
        List<LiveEntity> captured = new ArrayList<>();
        LiveEntity each = root;
        while (each != null) {
            if (each.owner instanceof LiveProxy
                    || (each != root && isOwn(each) && each.wasAttached() && hasOwnMainstay(each))) {
                each = each.nextSkippingChildren(root);
            } else {
                captured.add(each);
                each = each.next(root);
            }
        }
        return captured;
    }

    public static void markFromStore(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            each.setFromStore(true);
        }
    }
}
