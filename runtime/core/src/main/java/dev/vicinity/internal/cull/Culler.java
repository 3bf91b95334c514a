package dev.vicinity.internal.cull;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.render.Cameras;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.render.ViewWatch;
import dev.vicinity.internal.space.Torus;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides at the start of each frame which entities are culled, and tells the game. */
public final class Culler implements EntityListener {
    private static final int USUAL_DOUBTS = 48;

    public final Subscribers<Consumer<List<LiveEntity>>> onVisible;
    public final Subscribers<Consumer<List<LiveEntity>>> onInvisible;

    private final World world;
    private final Scene scene;
    private final Cameras cameras;
    private final SceneOrigin origin;
    private final ViewWatch watch;
    private final Cullables cullables;

    /** The entity that has the view and its ancestors. Culled, they could never turn it back. */
    private final List<LiveEntity> bearers = new ArrayList<>();

    private Lens lens = new Lens(null, Torus.NONE);

    /** The tops of the trees whose visibility may have changed. */
    private Set<LiveEntity> inDoubt = new ObjectLinkedOpenHashSet<>();

    /** Those that have lost their {@code Cullable} while culled, whose return is still announced. */
    private Set<LiveEntity> leavers = new ObjectLinkedOpenHashSet<>();

    private Set<LiveEntity> changes = new ObjectLinkedOpenHashSet<>();

    public Culler(World world, Assets assets, Scene scene, Cameras cameras, SceneOrigin origin, Callbacks callbacks) {
        this.world = world;
        this.scene = scene;
        this.cameras = cameras;
        this.origin = origin;
        this.watch = new ViewWatch(cameras, origin);
        this.onVisible = new Subscribers<>(callbacks, "a \"visible\" callback");
        this.onInvisible = new Subscribers<>(callbacks, "an \"invisible\" callback");
        this.cullables = new Cullables(world, assets, this::doubt);
        world.listen(this);
    }

    /** All is decided before any of the game's code runs, so what that changes counts in the next frame. */
    public void decide() {
        if (isIdle()) {
            return;
        }
        scene.pullMoves();
        look();
        if (inDoubt.isEmpty()) {
            return;
        }
        List<LiveEntity> come = new ArrayList<>();
        List<LiveEntity> gone = new ArrayList<>();
        forAllInDoubt(entity -> {
            boolean culled = isOutOfView(entity);
            if (culled != entity.isCulled() && (cullables.has(entity) || leavers.contains(entity))) {
                (culled ? gone : come).add(entity);
                // If the game never takes the changes, they come to hold every entity, and a look at them is slow.
                if (cullables.mark(entity)) {
                    changes.add(entity);
                }
            }
            world.setCulled(entity, culled);
        });
        inDoubt = new ObjectLinkedOpenHashSet<>(USUAL_DOUBTS);
        leavers = leavers.isEmpty() ? leavers : new ObjectLinkedOpenHashSet<>();
        cullables.forgetCrossings();
        world.hooks.catchUp();
        announce(onInvisible, gone);
        announce(onVisible, come);
    }

    /** Draws what has come into view since {@link #decide}, so that a camera that updates move never shows a hole. */
    public void beforeDrawing() {
        if (isIdle()) {
            return;
        }
        scene.pullMoves();
        look();
        if (!inDoubt.isEmpty()) {
            forAllInDoubt(entity -> world.setGlimpsed(entity, entity.isCulled() && !isOutOfView(entity)));
        }
    }

    /** Each once, and only those that stand. */
    public List<LiveEntity> takeChanges() {
        List<LiveEntity> taken = List.copyOf(changes);
        changes = new ObjectLinkedOpenHashSet<>();
        cullables.clearMarks();
        return taken;
    }

    /** A measure of all its work so far. */
    public long boxesTested() {
        return cullables.tree.boxesTested();
    }

    @Override
    public boolean heedsLoneModels() {
        return true;
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (!changes.isEmpty()) {
            changes.remove(entity);
        }
        if (!inDoubt.isEmpty()) {
            inDoubt.remove(entity);
            leavers.remove(entity);
        }
        if (!bearers.isEmpty()) {
            bearers.remove(entity);
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (entity.isCulled() && type.equals(Cullables.TYPE) && entity.fields(type) == null) {
            leavers.add(entity);
        }
    }

    private boolean isIdle() {
        return cullables.isEmpty() && inDoubt.isEmpty();
    }

    private void doubt(LiveEntity top) {
        if (!isIdle()) {
            inDoubt.add(top);
        }
    }

    private void look() {
        boolean isNew = watch.hasChanged();
        if (isNew) {
            lens = new Lens(cameras.view(), origin.torus());
        }
        followBearers(cameras.current());
        cullables.look(lens, isNew);
    }

    private void followBearers(@Nullable LiveEntity camera) {
        LiveEntity above = camera;
        int same = 0;
        while (above != null && same < bearers.size() && bearers.get(same) == above) {
            above = above.parent();
            same++;
        }
        if (above != null || same < bearers.size()) {
            inDoubt.addAll(bearers);
            bearers.clear();
            for (LiveEntity each = camera; each != null; each = each.parent()) {
                bearers.add(each);
            }
            inDoubt.addAll(bearers);
        }
    }

    private boolean isOutOfView(LiveEntity entity) {
        for (LiveEntity each = entity; each != null; each = each.parent()) {
            if (cullables.isOutside(each) && !bearers.contains(each)) {
                return true;
            }
        }
        return false;
    }

    /** In order of id, which means more to a game than the order of the boxes. */
    private void forAllInDoubt(Consumer<LiveEntity> action) {
        List<LiveEntity> tops = new ArrayList<>(inDoubt);
        tops.sort(Comparator.comparingLong(top -> top.id));
        for (LiveEntity top : tops) {
            for (LiveEntity each = top; each != null; each = each.next(top)) {
                if (!each.isDormant() && !each.isGone()) {
                    action.accept(each);
                }
            }
        }
    }

    private static void announce(Subscribers<Consumer<List<LiveEntity>>> subscribers, List<LiveEntity> entities) {
        subscribers.tell(callback -> {
            entities.removeIf(LiveEntity::isGone);
            if (!entities.isEmpty()) {
                callback.accept(entities);
            }
        });
    }
}
