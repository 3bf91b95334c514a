package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.StopReason;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.WorldErrors;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.thread.HoldingThread;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The standing entities: how they come, go and change. */
public final class World {
    public final HoldingThread holder = new HoldingThread();
    public final Ids ids = new Ids();
    public final Absences absences = new Absences(ids);
    public final Editions editions = new Editions(ids, absences);
    final Names names = new Names();
    public final RowTable rows = new RowTable(this);
    public final Types types = new Types();
    public final Components components = new Components(this);
    public final MisspeltFields misspeltFields = new MisspeltFields();
    public final Hooks hooks;
    public final WorldErrors errors;
    public final StampBook stamps = new StampBook();

    public Relief relief = Relief.NONE;

    EntityListener[] listeners = {};
    private EntityListener[] ofLoneModels = {};

    private final IdTable byId = new IdTable();

    public World(Callbacks callbacks) {
        hooks = new Hooks(callbacks, types, components);
        errors = callbacks.errors;
    }

    public void listen(EntityListener listener) {
        listeners = Arrays.copyOf(listeners, listeners.length + 1);
        listeners[listeners.length - 1] = listener;
        ofLoneModels =
                Arrays.stream(listeners).filter(EntityListener::heedsLoneModels).toArray(EntityListener[]::new);
    }

    /** The standing entity with an id. If it stands as a row, it is built now. */
    public @Nullable LiveEntity get(long id) {
        LiveEntity built = byId.get(id);
        return built != null ? built : rows.build(id);
    }

    /** As {@link #get}, but null for a row. */
    public @Nullable LiveEntity built(long id) {
        return byId.get(id);
    }

    /** Whether {@link #get} would give an entity. It builds none. */
    public boolean has(long id) {
        return byId.get(id) != null || rows.contains(id);
    }

    /** The lowest id of those that stand under a name, and that of a part of a proxy only if there is no other; 0 for none. */
    public long firstNamed(String name) {
        LiveEntity built = names.find(name);
        long row = rows.names.lowestId(name);
        return built == null || (row != 0 && (row < built.id || Ids.isOfProxy(built.id))) ? row : built.id;
    }

    /** The ids of those that stand under exactly this name, in order. */
    public LongList idsNamed(String name) {
        LongList ids = names.idsNamed(name);
        rows.names.addIdsNamed(name, ids);
        ids.unstableSort(null);
        return ids;
    }

    /** The same for a {@link Glob}. */
    public LongList idsMatching(String pattern) {
        if (Glob.isPlain(pattern)) {
            return idsNamed(pattern);
        }
        Glob glob = new Glob(pattern);
        LongList ids = names.idsMatching(glob);
        rows.addIdsMatching(glob, ids);
        ids.unstableSort(null);
        return ids;
    }

    /** The built entities, in no order. Nothing may come, go or be built while it is read. */
    public Stream<LiveEntity> stream() {
        return byId.stream();
    }

    /** A copy of the built entities, in order of id. */
    public List<LiveEntity> all() {
        return byId.stream()
                .sorted(Comparator.comparingLong(entity -> entity.id))
                .toList();
    }

    /** Entities that came from a file with this type before it was defined start now. */
    public void define(ScriptType type, Table defaults) {
        if (types.isOffered(type.name())) {
            rows.buildAllWith(type.name());
        }
        types.define(type, defaults);
        List<LiveEntity> waiting = stream()
                .filter(entity -> entity.fields(type.name()) != null)
                .sorted(Comparator.comparingLong(entity -> entity.id))
                .toList();
        List<Running> attached = new ArrayList<>();
        for (LiveEntity entity : waiting) {
            attached.add(requireNonNull(hooks.attach(entity, type.name())));
            for (EntityListener listener : listeners) {
                listener.redefined(entity, type.name());
            }
        }
        hooks.start(attached);
    }

    /** For a type of the game's that runs no hooks. */
    public void definePresented(String type, Schema schema) {
        if (types.isOffered(type)) {
            rows.buildAllWith(type);
        }
        types.definePresented(type, schema);
        for (LiveEntity entity : all()) {
            for (int i = 0; i < listeners.length && entity.fields(type) != null; i++) {
                listeners[i].redefined(entity, type);
            }
        }
    }

    public LiveEntity require(long id) {
        LiveEntity entity = get(id);
        if (entity == null) {
            throw absences.notStanding(id);
        }
        return entity;
    }

    /** Makes a checked record's entities for the game, without starting them. */
    public LiveEntity spawn(EntityRecord record, @Nullable LiveEntity parent, boolean replicated) {
        if (parent != null) {
            checkAdoption(parent, null, record.size(), record.depth());
        }
        components.offer(record);
        LiveEntity top = LiveEntity.build(types.versions.stamped(record), Ids.from(ids.take(record.size())));
        top.set(LiveEntity.REPLICATED, replicated);
        return enter(top, parent);
    }

    /** Makes a built tree stand as if the game had spawned it, without starting it. */
    public LiveEntity enter(LiveEntity top, @Nullable LiveEntity parent) {
        top.link(parent);
        if (parent != null && !parent.isActive()) {
            top.startInactive();
        }
        stand(top, parent != null && parent.dormant);
        for (EntityListener listener : listeners) {
            listener.spawned(top);
        }
        return top;
    }

    /** Enters a built tree, without starting it. If memory runs out, the tree is gone and none of it stands. */
    public void stand(LiveEntity top, boolean dormant) {
        LiveEntity each = top;
        try {
            for (; each != null; each = each.next(top)) {
                if (OnGround.isMarked(each)) {
                    new OnGround(relief).settle(each);
                }
                byId.put(each);
                hooks.attach(each);
                each.dormant = dormant;
                if (!dormant) {
                    show(each);
                }
            }
        } catch (OutOfMemoryError e) {
            // Nothing is told of the going of a dormant entity, and nothing knows of these.
            for (; each != null; each = each.next(top)) {
                each.dormant = true;
            }
            withdraw(top);
            throw e;
        }
    }

    /** Turns what is dormant in a tree into standing entities, and starts them. */
    public void wake(LiveEntity top) {
        // What stood already may be in the middle of stopping.
        List<Running> woken = new ArrayList<>();
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.dormant) {
                each.dormant = false;
                show(each);
                Collections.addAll(woken, each.running);
            }
        }
        hooks.start(woken);
    }

    /** Takes a tree away, with no hook and as no doing of the game's. */
    public void withdraw(LiveEntity top) {
        RowTable.Descendants below = top.descendants;
        if (below != null) {
            top.descendants = null;
            rows.withdraw(below.rows(), below.first(), below.end());
        }
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            byId.remove(each);
            each.gone = true;
            if (each.running.length > 0) {
                hooks.discardAll(each);
            }
            if (!each.dormant) {
                names.remove(each);
                for (EntityListener listener : audienceOf(each)) {
                    listener.hidden(each);
                }
            }
        }
        top.link(null);
    }

    public void destroy(LiveEntity top) {
        destroy(top, StopReason.DESTROYED);
    }

    /** With {@code RELEASED} it makes way for a file, from which it may come back. */
    public void destroy(LiveEntity top, StopReason reason) {
        List<Running> stopped = hooks.stop(top, reason);
        if (!top.gone) {
            for (EntityListener listener : listeners) {
                listener.destroying(top);
            }
            withdraw(top);
            for (LiveEntity each = top; each != null && reason == StopReason.DESTROYED; each = each.next(top)) {
                absences.destroyed(each.id);
            }
        }
        // A stop hook may have moved its entity to safety.
        hooks.start(stopped);
    }

    /** Reparents at the game's wish, keeping the world transform. */
    public void setParent(LiveEntity entity, @Nullable LiveEntity parent) {
        if (parent == entity.parent()) {
            return;
        }
        if (parent != null) {
            if (parent.anyAbove(above -> above == entity)) {
                throw new InputException("an entity cannot go under itself or under one of its descendants")
                        .in("parent");
            }
            if (parent.anyAbove(above -> isFlat(above.transform))) {
                throw new InputException("no world transform can be kept under a scale of 0").in("parent");
            }
            checkAdoption(parent, entity, entity.treeSize(), entity.height());
        }
        relink(entity, parent);
        if (entity.dormant && (parent == null || !parent.dormant)) {
            wake(entity);
        }
    }

    /** Reparents, keeping the world transform, with no check and no hook. */
    public void relink(LiveEntity entity, @Nullable LiveEntity parent) {
        entity.buildDescendants();
        if (parent != null) {
            parent.buildDescendants();
        }
        Placement before = entity.placement();
        for (EntityListener listener : listeners) {
            listener.reparenting(entity);
        }
        entity.link(parent);
        hooks.noteMoved(entity);
        entity.transform =
                parent == null ? before.transform() : parent.placement().localOf(before);
        keepChildrenInPlace(entity, before, entity.placement());
        for (EntityListener listener : listeners) {
            listener.reparented(entity);
        }
    }

    public void setTransform(LiveEntity entity, Transform transform) {
        if (transform.equals(entity.transform)) {
            return;
        }
        // Rows cannot move.
        entity.buildDescendants();
        for (EntityListener listener : listeners) {
            listener.checkMove(entity, transform);
        }
        entity.transform = transform;
        for (EntityListener listener : listeners) {
            listener.moved(entity);
        }
    }

    public void setName(LiveEntity entity, String name) {
        if (entity.dormant) {
            entity.rename(name);
        } else {
            names.remove(entity);
            entity.rename(name);
            names.add(entity);
        }
        changed(entity, Property.Basic.NAME);
    }

    public void setAttribute(LiveEntity entity, String key, @Nullable Object value) {
        Object stored;
        try {
            stored = value == null ? null : Values.of(value);
        } catch (InputException e) {
            throw e.in(key);
        }
        if (!Objects.equals(stored, entity.attribute(key))) {
            entity.setAttribute(key, stored);
            changed(entity, new Property.Attribute(key));
        }
    }

    /** For a whole tree. Its hooks run when they next {@linkplain Hooks#catchUp catch up}. */
    public void setActive(LiveEntity top, boolean active) {
        RowTable.Descendants below = top.descendants;
        if (below != null) {
            below.rows().show(below.first(), below.end(), active);
        }
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            if (each.isActive() != active) {
                each.set(LiveEntity.INACTIVE, !active);
                presenceChanged(each);
            }
        }
    }

    /** For one entity. Its hooks run when they next catch up. */
    public void setCulled(LiveEntity entity, boolean culled) {
        if (entity.isCulled() != culled || entity.has(LiveEntity.GLIMPSED)) {
            entity.set(LiveEntity.CULLED, culled);
            entity.set(LiveEntity.GLIMPSED, false);
            hooks.notePresence(entity);
            cullingChanged(entity);
        }
    }

    /** Has a culled entity drawn all the same, until its culling is next set. */
    public void setGlimpsed(LiveEntity entity, boolean glimpsed) {
        if (entity.has(LiveEntity.GLIMPSED) != glimpsed) {
            entity.set(LiveEntity.GLIMPSED, glimpsed);
            cullingChanged(entity);
        }
    }

    public void storableChanged(LiveEntity entity) {
        for (EntityListener listener : listeners) {
            listener.storableChanged(entity);
        }
    }

    public void noteUnstoredChange(LiveEntity entity) {
        for (EntityListener listener : listeners) {
            listener.hasUnstoredChange(entity);
        }
    }

    public void setReplicated(LiveEntity entity, boolean replicated) {
        entity.set(LiveEntity.REPLICATED, replicated);
        changed(entity, Property.Basic.REPLICATED);
    }

    /** Brings an entity up to date with what its components and its scene node hold apart. */
    public void collect(LiveEntity entity) {
        hooks.store(entity);
        for (EntityListener listener : listeners) {
            listener.storing(entity);
        }
    }

    /**
     * Lists trees that stand as rows under their ids and names. This is the part of building that may need much memory: if that runs
     * out, none is listed, and otherwise there is room for the rest.
     */
    void listBuilt(List<LiveEntity> tops) {
        int named = 0;
        try {
            for (int i = 0; i < tops.size(); i++) {
                for (LiveEntity each = tops.get(i); each != null; each = each.nextBuilt(tops.get(i))) {
                    byId.put(each);
                    names.add(each);
                    named++;
                }
            }
            Headroom.check(0);
        } catch (OutOfMemoryError e) {
            for (int i = 0; i < tops.size(); i++) {
                for (LiveEntity each = tops.get(i); each != null; each = each.nextBuilt(tops.get(i))) {
                    byId.remove(each);
                    if (named-- > 0) {
                        names.remove(each);
                    }
                }
            }
            throw e;
        }
    }

    /** Tells the listeners of a listed tree that has stood as rows until now. */
    void showBuilt(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.nextBuilt(top)) {
            for (EntityListener listener : audienceOf(each)) {
                listener.shown(each);
            }
        }
    }

    /** An entity that has gained or lost a shear would take its descendants with it. */
    private static void keepChildrenInPlace(LiveEntity entity, Placement before, Placement now) {
        if (now.hasAxesOf(before)) {
            return;
        }
        for (LiveEntity child = entity.firstChild(); child != null; child = child.nextSibling()) {
            Placement was = before.child(child.transform);
            child.transform = now.localOf(was);
            keepChildrenInPlace(child, was, now.child(child.transform));
        }
    }

    private static boolean isFlat(Transform transform) {
        return transform.sx() == 0 || transform.sy() == 0 || transform.sz() == 0;
    }

    private void presenceChanged(LiveEntity entity) {
        hooks.notePresence(entity);
        for (int i = 0; i < listeners.length && !entity.dormant; i++) {
            listeners[i].presenceChanged(entity);
        }
    }

    private void cullingChanged(LiveEntity entity) {
        for (EntityListener listener : listeners) {
            listener.cullingChanged(entity);
        }
    }

    private void show(LiveEntity entity) {
        names.add(entity);
        EntityListener[] audience = audienceOf(entity);
        int told = 0;
        try {
            for (; told < audience.length; told++) {
                audience[told].shown(entity);
            }
        } catch (OutOfMemoryError e) {
            while (told > 0) {
                audience[--told].hidden(entity);
            }
            names.remove(entity);
            throw e;
        }
    }

    private EntityListener[] audienceOf(LiveEntity entity) {
        return entity.isPlain() && entity.parent() == null && entity.firstBuiltChild() == null
                ? ofLoneModels
                : listeners;
    }

    private void changed(LiveEntity entity, Property property) {
        for (EntityListener listener : listeners) {
            listener.changed(entity, property);
        }
    }

    private void checkAdoption(LiveEntity parent, @Nullable LiveEntity moving, int count, int height) {
        if (parent.level() + height > Limits.NESTING) {
            throw Limits.tooDeep().in("parent");
        }
        for (EntityListener listener : listeners) {
            listener.checkAdoption(parent, moving, count);
        }
    }
}
