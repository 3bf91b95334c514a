package dev.vicinity.network.internal.journal;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.Hooks;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.ScriptType;
import dev.vicinity.internal.entity.World;
import dev.vicinity.network.internal.tree.Trees;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Runs the hooks by which components bring their own state into their fields, since nothing else tells of such a change. */
public final class HookRounds implements EntityListener {
    private final World world;
    private final Trees trees;
    private final ObjectLinkedOpenHashSet<LiveEntity> scripted = new ObjectLinkedOpenHashSet<>();
    private final Set<LiveEntity> hearingOfSaves = new LinkedHashSet<>();

    public HookRounds(World world, Trees trees) {
        this.world = world;
        this.trees = trees;
    }

    /** Runs the {@code store} hooks of a share of the entities, which take turns, and reads their spatials. */
    public void store(double share) {
        for (int left = (int) Math.ceil(Math.min(1, share) * scripted.size());
                left > 0 && !scripted.isEmpty();
                left--) {
            LiveEntity entity = scripted.first();
            scripted.addAndMoveToLast(entity);
            if (trees.rootOf(entity) != null && hasSpatial(entity)) {
                world.collect(entity);
            } else if (trees.rootOf(entity) != null) {
                world.hooks.store(entity);
            }
        }
    }

    public void save() {
        world.hooks.save(hearingOfSaves.stream().filter(entity -> trees.rootOf(entity) != null));
    }

    @Override
    public void shown(LiveEntity entity) {
        if (Hooks.anyOn(entity) || hasSpatial(entity)) {
            scripted.add(entity);
            if (Hooks.hearsOfSaves(entity)) {
                hearingOfSaves.add(entity);
            }
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        scripted.remove(entity);
        hearingOfSaves.remove(entity);
    }

    @Override
    public void componentAddedOrRemoved(LiveEntity entity, String type) {
        // The component does not run yet, so it is its type that is asked.
        ScriptType script = entity.isDormant() || entity.fields(type) == null ? null : world.types.script(type);
        if (script != null) {
            scripted.add(entity);
            if (script.save() != null) {
                hearingOfSaves.add(entity);
            }
        }
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        componentAddedOrRemoved(entity, type);
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        if (!entity.isDormant() && (type.equals(Builtin.SPATIAL) || type.equals(Builtin.ADDED))) {
            scripted.add(entity);
        }
    }

    private static boolean hasSpatial(LiveEntity entity) {
        return entity.fields(Builtin.SPATIAL) != null || entity.fields(Builtin.ADDED) != null;
    }
}
