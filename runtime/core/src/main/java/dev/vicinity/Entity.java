package dev.vicinity;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.entity.Editions;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * A handle to an entity, equal to any other of its id. While the entity is away only {@link #id} and {@link #exists}
 * work, and all else throws an {@link IllegalStateException} that says why. When it returns the handle works again.
 */
public final class Entity implements EntityRef.Target {
    final Kernel kernel;
    private final long id;

    /** Null unless it is baked: the same id in another world file is another entity's. */
    private final Editions.@Nullable Edition edition;

    Entity(Kernel kernel, long id) {
        this.kernel = kernel;
        long first = kernel.successors.firstOf(id);
        this.id = kernel.world.editions.withoutAlias(first);
        this.edition = kernel.world.editions.editionOf(first);
    }

    @Override
    public long id() {
        return kernel.successors.latestOf(kernel.world.editions.now(edition, id));
    }

    /** Whether it stands. Most other calls fail while it does not. */
    public boolean exists() {
        kernel.world.holder.check();
        return kernel.world.has(id());
    }

    /** False while its cell is only loaded: it is then not drawn, updated or collided with. */
    public boolean isActive() {
        return live().isActive();
    }

    /** False while it is {@linkplain Culling culled}, itself or with an ancestor: it is then not drawn or updated. */
    public boolean isVisible() {
        return !live().isCulled();
    }

    /** Whether it is part of a proxy, which only that proxy's own hooks can change. */
    public boolean isProxy() {
        return live().isInProxy();
    }

    /** Empty if it has none. */
    public String name() {
        return live().name();
    }

    /** Names need not be unique. */
    public void setName(String name) {
        kernel.world.setName(writable(), requireNonNull(name, "name"));
    }

    /** The {@linkplain dev.vicinity.record.EntityRecord#withKey key} of its record, or null. */
    public @Nullable String key() {
        return live().key();
    }

    /** A copy, local to its parent. */
    public Vector3d position() {
        return placed().transform().position();
    }

    /** Local to its parent, in metres. */
    public void setPosition(double x, double y, double z) {
        kernel.world.setTransform(writable(), placed().transform().withPosition(x, y, z));
    }

    /** Local to its parent, in metres. */
    public void setPosition(Vector3dc position) {
        setPosition(position.x(), position.y(), position.z());
    }

    /** A copy, local to its parent. */
    public Quaterniond rotation() {
        return placed().transform().rotation();
    }

    /** Local to its parent. It is normalised. */
    public void setRotation(Quaterniondc rotation) {
        kernel.world.setTransform(writable(), placed().transform().withRotation(rotation));
    }

    /** A copy, local to its parent. */
    public Vector3d scale() {
        return placed().transform().scale();
    }

    /** Local to its parent. A negative axis mirrors it. */
    public void setScale(Vector3dc scale) {
        kernel.world.setTransform(writable(), placed().transform().withScale(scale.x(), scale.y(), scale.z()));
    }

    /** Where its own position and its ancestors' transforms put it. */
    public Vector3d worldPosition() {
        return placed().worldTransform().position();
    }

    /** Null for a root. */
    public @Nullable Entity parent() {
        LiveEntity parent = live().parent();
        return parent == null ? null : kernel.handle(parent);
    }

    /** Keeps its world transform. It leaves the group that it was in, and joins its new parent's. */
    public void setParent(@Nullable Entity parent) {
        LiveEntity above = parent == null ? null : kernel.live(parent);
        if (above != null) {
            kernel.scene.pullMoves(above);
        }
        kernel.world.setParent(placed(), above);
    }

    /** A copy of the list, in order. */
    public List<Entity> children() {
        return kernel.handles(live().children());
    }

    /** Whether it is marked as the network's, and so is never streamed. */
    public boolean isReplicated() {
        return live().isReplicated();
    }

    /** A group with a replicated entity is detached in place of its release. */
    public void setReplicated(boolean replicated) {
        kernel.world.setReplicated(writable(), replicated);
    }

    /** Destroys it with its descendants. If it is a group's root, the store forgets the group. */
    public void destroy() {
        kernel.callbacks.refuseChangesIfBarred();
        kernel.world.destroy(live());
    }

    /** All of them, by name. */
    public Table attributes() {
        return live().attributes();
    }

    /** A {@linkplain Values stored value}, or null. */
    public @Nullable Object attribute(String key) {
        return live().attribute(key);
    }

    /** Takes what {@link Values#of} takes. Null removes the attribute. */
    public void setAttribute(String key, @Nullable Object value) {
        kernel.world.setAttribute(writable(), key, value);
    }

    /** Adds a component, or sets the given fields of the one that it has. */
    public Component addComponent(String type, Table fields) {
        kernel.world.components.add(writable(), type, fields);
        return new Component(this, type);
    }

    /** Null if it has none of that type. */
    public @Nullable Component component(String type) {
        return hasComponent(type) ? new Component(this, type) : null;
    }

    /** Refuses the name of a type that is not known. */
    public boolean hasComponent(String type) {
        return kernel.world.components.has(live(), type);
    }

    /** Returns whether it had one. */
    public boolean removeComponent(String type) {
        return kernel.world.components.remove(writable(), type);
    }

    /** Sorted. */
    public List<String> componentTypes() {
        return kernel.world.components.list(live());
    }

    /** What a record would carry: each component's fields under its type. */
    public Table componentSnapshot() {
        return kernel.world.components.snapshot(live());
    }

    /**
     * A scene node of its own, good until the entity is released. What is added to it is stored with the entity. Moving the node moves the entity, and taking it out
     * of the scene destroys the entity. Its tree is no longer drawn instanced.
     */
    public Spatial spatial() {
        return kernel.scene.spatial(live());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Entity entity
                && entity.id == id
                && entity.edition == edition
                && entity.kernel == kernel;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(id);
    }

    @Override
    public String toString() {
        LiveEntity live = kernel.world.get(id());
        return "entity " + id() + " " + (live == null ? "(not standing)" : Values.describe(live.name()));
    }

    LiveEntity live() {
        kernel.world.holder.check();
        return kernel.world.require(id());
    }

    /** The entity, unless a change to it would be lost with a proxy. */
    LiveEntity writable() {
        kernel.callbacks.refuseChangesIfBarred();
        LiveEntity live = live();
        if (live.isInProxy() && !kernel.world.hooks.isRunningFor(live.owner)) {
            throw new IllegalStateException(this + " is part of a proxy, which keeps no change: give streaming.edit"
                    + " the handle or id of the real entity, or replace the proxy with streaming.setProxy");
        }
        return live;
    }

    /** The entity with any moves of its scene node written back. */
    private LiveEntity placed() {
        LiveEntity live = live();
        kernel.scene.pullMoves(live);
        return live;
    }
}
