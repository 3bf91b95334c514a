package dev.vicinity.internal.entity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.joml.Matrix4x3d;
import org.jspecify.annotations.Nullable;

/** An entity while it stands. A tree of them may be built on any thread; {@link World} alone changes it afterwards. */
public final class LiveEntity extends Named {
    /** What an entity is streamed as a part of. */
    public interface Owner {
        default boolean isProxy() {
            return false;
        }

        /** Above 0 for the proxy of a block. */
        default int proxyLevel() {
            return 0;
        }
    }

    static final int REPLICATED = 1;
    static final int INACTIVE = 2;
    static final int CULLED = 4;

    /** Culled, but drawn: the view has reached it since that was decided. */
    static final int GLIMPSED = 8;

    private static final int FROM_STORE = 64;
    private static final int ATTACHED = 128;

    /** What its components are. Each release asks, so it is noted when they are set. */
    private static final int SOURCE = 16;

    private static final int KEEPS_STANDING = 32;

    static final Running[] NOTHING_RUNNING = {};

    public final long id;

    /** Kept by streaming. */
    public @Nullable Owner owner;

    /** Kept by whatever draws it. */
    public @Nullable Object visual;

    Transform transform;
    Running[] running = NOTHING_RUNNING;
    boolean dormant;
    boolean gone;

    /** The flags above. As fields they would make each entity eight bytes larger. */
    private byte flags;

    /** Its place among the entities of its name. */
    int nameSlot;

    /** A {@link Table}, or {@link ChangedAttributes} while many are being set. One field keeps each entity small. */
    private Object attributes;

    private Table components = Table.EMPTY;
    private boolean plain;
    /** Set while it is a root whose descendants stand as rows. Asking for any of them builds them all. */
    RowTable.@Nullable Descendants descendants;

    private @Nullable LiveEntity parent;
    private @Nullable LiveEntity firstChild;
    private @Nullable LiveEntity nextSibling;

    /** For a first child this is the last, so that appending needs no further field. */
    private LiveEntity previousSibling = this;

    LiveEntity(long id, String name, Transform transform, Table components, Table attributes) {
        super(name);
        this.id = id;
        this.transform = transform;
        this.attributes = attributes;
        setComponents(components);
    }

    /** Builds a record's tree. Ids are drawn for each parent before its children. */
    public static LiveEntity build(EntityRecord record, LongSupplier ids) {
        LiveEntity entity = new LiveEntity(
                ids.getAsLong(), record.name(), record.transform(), record.components(), record.attributes());
        for (int i = 0; i < record.children().size(); i++) {
            build(record.children().get(i), ids).link(entity);
        }
        return entity;
    }

    public String name() {
        return name;
    }

    public @Nullable String key() {
        return Builtin.keyIn(components);
    }

    /** Its key, if that names it in the whole world. */
    public @Nullable String worldKey() {
        return plain ? null : Builtin.worldKeyIn(components, parent == null);
    }

    public Transform transform() {
        return transform;
    }

    /** Its place in the world, but for any shear. */
    public Transform worldTransform() {
        return parent == null ? transform : placement().transform();
    }

    /** The product of its own matrix and its parents'. */
    public Matrix4x3d worldMatrix() {
        return placement().matrix();
    }

    public Placement placement() {
        return parent == null ? Placement.of(transform) : parent.placement().child(transform);
    }

    public Table attributes() {
        if (attributes instanceof ChangedAttributes changed) {
            attributes = changed.toTable();
        }
        return (Table) attributes;
    }

    public @Nullable Object attribute(String key) {
        return attributes instanceof ChangedAttributes changed ? changed.get(key) : ((Table) attributes).get(key);
    }

    public Table components() {
        for (Running each : running) {
            fold(each);
        }
        return components;
    }

    /** The stored fields of a component, or null if it has none of that type. */
    public @Nullable Table fields(String type) {
        Running scripted = running(type);
        if (scripted != null) {
            fold(scripted);
        }
        return (Table) components.get(type);
    }

    public @Nullable Running running(String type) {
        for (Running each : running) {
            if (each.type().name().equals(type)) {
                return each;
            }
        }
        return null;
    }

    public boolean isReplicated() {
        return has(REPLICATED);
    }

    /** Whether it came from the store, in a group still or not. A save holds all that did. */
    public boolean isFromStore() {
        return has(FROM_STORE);
    }

    public void setFromStore(boolean fromStore) {
        set(FROM_STORE, fromStore);
    }

    /** Whether it was given a parent other than by being spawned in one record with it. */
    public boolean wasAttached() {
        return has(ATTACHED);
    }

    public void markAttached() {
        set(ATTACHED, true);
    }

    /** Whether it has no component but a model, as most have not. */
    public boolean isPlain() {
        return plain;
    }

    public boolean isSource() {
        return has(SOURCE);
    }

    /** Whether others depend on it wherever they are, as on a source, so that it is never released. */
    public boolean isMainstay() {
        return isSource() || (has(KEEPS_STANDING) && (components.get(Builtin.RIDER) != null || isKeptByAModule()));
    }

    /** Whether the last try to store its spatial failed, so that its components are out of date. */
    public boolean isUnstorable() {
        return visual instanceof Stateful stateful && stateful.isUnstorable();
    }

    /** A type that the game has defined in place of the module's runs, and keeps nothing standing. */
    private boolean isKeptByAModule() {
        return ModuleTypes.KEEPING_GROUP_STANDING.stream()
                .anyMatch(type -> fields(type) != null && running(type) == null);
    }

    /** Whether it is only there to be edited: not drawn, not found by name, and running nothing. */
    public boolean isDormant() {
        return dormant;
    }

    /** False while its cell is only loaded: it is then not drawn, updated or collided with. */
    public boolean isActive() {
        return !has(INACTIVE);
    }

    /** Whether it is disabled for being out of view. */
    public boolean isCulled() {
        return has(CULLED);
    }

    /** Whether it is updated. */
    public boolean isAwake() {
        return !has(INACTIVE | CULLED);
    }

    public boolean isDrawn() {
        return !has(INACTIVE) && (!has(CULLED) || has(GLIMPSED));
    }

    /** For a tree that does not stand yet. */
    public void startInactive() {
        for (LiveEntity each = this; each != null; each = each.next(this)) {
            each.set(INACTIVE, true);
        }
    }

    public boolean isGone() {
        return gone;
    }

    public @Nullable LiveEntity parent() {
        return parent;
    }

    public @Nullable LiveEntity firstChild() {
        buildDescendants();
        return firstChild;
    }

    /** As {@link #firstChild}, but null if its descendants stand as rows. */
    public @Nullable LiveEntity firstBuiltChild() {
        return firstChild;
    }

    public boolean hasChildren() {
        return firstChild != null || descendants != null;
    }

    /** How many of its descendants stand as rows. */
    public int rowsBelow() {
        return descendants == null ? 0 : descendants.end() - descendants.first();
    }

    /** The rows of which its descendants are some, if they stand as rows. */
    public @Nullable Rows rowsOfDescendants() {
        return descendants == null ? null : descendants.rows();
    }

    /** Gives its descendants their entities, if they stand as rows. */
    public void buildDescendants() {
        if (descendants != null) {
            descendants.table().buildDescendants(this, descendants);
        }
    }

    public @Nullable LiveEntity nextSibling() {
        return nextSibling;
    }

    /** A copy. */
    public List<LiveEntity> children() {
        List<LiveEntity> children = new ArrayList<>();
        for (LiveEntity child = firstChild(); child != null; child = child.nextSibling) {
            children.add(child);
        }
        return children;
    }

    /** The next entity of a walk over {@code top}'s tree, parents first. */
    public @Nullable LiveEntity next(LiveEntity top) {
        buildDescendants();
        return nextBuilt(top);
    }

    /** The same for a walk that passes over rows. A row runs no script, is no source and has not been changed. */
    public @Nullable LiveEntity nextBuilt(LiveEntity top) {
        return firstChild != null ? firstChild : nextSkippingChildren(top);
    }

    public @Nullable LiveEntity nextSkippingChildren(LiveEntity top) {
        for (LiveEntity at = this; at != null && at != top; at = at.parent) {
            if (at.nextSibling != null) {
                return at.nextSibling;
            }
        }
        return null;
    }

    /** This and its descendants, parents first, but for rows. */
    public Stream<LiveEntity> builtTree() {
        return firstChild == null
                ? Stream.of(this)
                : Stream.iterate(this, Objects::nonNull, each -> each.nextBuilt(this));
    }

    /** Whether this or any descendant passes a test that no row would. */
    public boolean anyInTree(Predicate<LiveEntity> test) {
        for (LiveEntity each = this; each != null; each = each.nextBuilt(this)) {
            if (test.test(each)) {
                return true;
            }
        }
        return false;
    }

    public int treeSize() {
        int size = 0;
        for (LiveEntity each = this; each != null; each = each.next(this)) {
            size++;
        }
        return size;
    }

    /** Whether this or any ancestor passes the test. */
    public boolean anyAbove(Predicate<LiveEntity> test) {
        return test.test(this) || (parent != null && parent.anyAbove(test));
    }

    int level() {
        return parent == null ? 1 : parent.level() + 1;
    }

    int height() {
        int below = 0;
        for (LiveEntity child = firstChild(); child != null; child = child.nextSibling) {
            below = Math.max(below, child.height());
        }
        return below + 1;
    }

    boolean has(int anyOfTheseFlags) {
        return (flags & anyOfTheseFlags) != 0;
    }

    void set(int flag, boolean isOn) {
        flags = (byte) (isOn ? flags | flag : flags & ~flag);
    }

    void setAttribute(String key, @Nullable Object stored) {
        if (attributes instanceof Table table && table.size() < ChangedAttributes.WORTHWHILE_FROM) {
            attributes = table.with(key, stored);
            return;
        }
        ChangedAttributes changed =
                attributes instanceof ChangedAttributes begun ? begun : new ChangedAttributes((Table) attributes);
        changed.set(key, stored);
        attributes = changed;
    }

    void setComponents(Table components) {
        this.components = components;
        this.plain = components.isEmpty()
                || (components.size() == 1 && components.keyAt(0).equals(Builtin.MODEL));
        set(SOURCE, !plain && components.get(Builtin.SOURCE) != null);
        set(
                KEEPS_STANDING,
                !plain
                        && (ModuleTypes.anyIn(components, ModuleTypes.KEEPING_GROUP_STANDING)
                                || components.get(Builtin.RIDER) != null));
        for (Running each : running) {
            if (each.slots != null && components.get(each.type().name()) instanceof Table fields) {
                each.slots.follow(fields);
            }
        }
    }

    /** Takes over what has been written to the slots of one of its components. */
    void fold(Running component) {
        Table fields = component.slots == null ? null : component.slots.fold();
        if (fields != null) {
            components = components.with(component.type().name(), fields);
        }
    }

    /** Leaves its parent, and becomes the last child of another if there is one. */
    void link(@Nullable LiveEntity newParent) {
        if (newParent != null) {
            // Only a root can have rows below it, and they come before a new child.
            buildDescendants();
            newParent.buildDescendants();
        }
        if (parent != null) {
            LiveEntity first = requireNonNull(parent.firstChild);
            (nextSibling == null ? first : nextSibling).previousSibling = previousSibling;
            if (first == this) {
                parent.firstChild = nextSibling;
            } else {
                previousSibling.nextSibling = nextSibling;
            }
        }
        parent = newParent;
        nextSibling = null;
        previousSibling = this;
        if (newParent == null) {
            return;
        }
        LiveEntity first = newParent.firstChild;
        if (first == null) {
            newParent.firstChild = this;
        } else {
            previousSibling = first.previousSibling;
            previousSibling.nextSibling = this;
            first.previousSibling = this;
        }
    }

    public boolean isInProxy() {
        return owner != null && owner.isProxy();
    }

    /** A visual that holds state of its own, which is stored with its entity. */
    public interface Stateful {
        /** Whether the last try to store that state failed. */
        boolean isUnstorable();
    }
}
