package dev.vicinity.internal.stream.move;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.MemoryShortage;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Running;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.port.ScenePort;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Removes trees for a call on the store, and detaches the descendants that must outlive them. */
public final class TreeRemover {
    private final World world;
    private final ScenePort scene;
    private final Membership membership;

    public TreeRemover(World world, ScenePort scene, Membership membership) {
        this.world = world;
        this.scene = scene;
        this.membership = membership;
    }

    /** With a null reason, no hook runs. The highest descendants that are to stay keep their place, with no parent. */
    public void remove(LiveEntity top, @Nullable StopReason reason, Predicate<LiveEntity> stays) {
        detachSurvivors(top, stays);
        if (reason != null) {
            try {
                List<Running> stopped = world.hooks.stop(top, reason);
                detachSurvivors(top, stays);
                world.destroy(top, reason);
                world.hooks.start(stopped);
            } catch (OutOfMemoryError e) {
                // To give up here would leave the store half emptied.
                Log.warn("a hook of entity " + top.id + " was cut short: " + MemoryShortage.CAUSE);
            }
        }
        if (!top.isGone()) {
            detachSurvivors(top, stays);
            membership.destroying(top);
            world.withdraw(top);
        }
    }

    private void detachSurvivors(LiveEntity top, Predicate<LiveEntity> stays) {
        LiveEntity each = top.isGone() ? null : top.firstChild();
        while (each != null) {
            LiveEntity entity = each;
            if (!(entity.owner instanceof LiveProxy) && stays.test(entity)) {
                each = entity.nextSkippingChildren(top);
                scene.pullMoves(entity);
                world.relink(entity, null);
            } else {
                each = entity.next(top);
            }
        }
    }
}
