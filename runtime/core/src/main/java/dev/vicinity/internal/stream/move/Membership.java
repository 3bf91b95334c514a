package dev.vicinity.internal.stream.move;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** Follows what the game does to entities, so that each is in exactly the group that it stands under. */
public final class Membership implements EntityListener {
    private final Manifest manifest;
    private final Ledger ledger;
    private final ProxyLoader proxyLoader;
    private final World world;
    private final ScenePort scene;

    /** The parent that an entity is leaving. */
    private @Nullable LiveEntity formerParent;

    /**
     * A tree that is being destroyed and holds a source of the game's own. Once it has gone, its parent may be no
     * rider.
     */
    private @Nullable LiveEntity dyingRider;

    public Membership(Manifest manifest, Ledger ledger, ProxyLoader proxyLoader, World world, ScenePort scene) {
        this.manifest = manifest;
        this.ledger = ledger;
        this.proxyLoader = proxyLoader;
        this.world = world;
        this.scene = scene;
    }

    /** Makes a tree's entities members of a group, but for riders and parts of proxies. Returns how many that is. */
    public static int assign(LiveEntity top, Group group) {
        int count = 0;
        LiveEntity each = top;
        while (each != null) {
            if (each.owner instanceof LiveProxy || each.isGone()) {
                each = each.nextSkippingChildren(top);
            } else if (Riders.isRider(each)) {
                for (LiveEntity part = each; part != null; part = part.next(each)) {
                    part.owner = part.owner == group ? null : part.owner;
                }
                each = each.nextSkippingChildren(top);
            } else {
                each.owner = group;
                count++;
                each = each.next(top);
            }
        }
        return count;
    }

    /**
     * Takes a tree's members out of their group, and counts them. A member under stored content counts as stored from
     * now on.
     */
    public static int dismiss(LiveEntity top) {
        int count = 0;
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.owner instanceof Group) {
                if (each != top && requireNonNull(each.parent()).isFromStore()) {
                    each.setFromStore(true);
                }
                each.owner = null;
                count++;
            }
        }
        return count;
    }

    /** Works out again which entities are riders in the group above an entity, if there is one. */
    public void reviewRiders(@Nullable LiveEntity entity) {
        LiveEntity root = entity;
        while (root != null && root.parent() != null) {
            root = root.parent();
        }
        Group group = Group.rootedAt(root);
        if (group == null) {
            return;
        }
        int count = assign(group.root, group);
        if (count != group.entities()) {
            ledger.resize(group, count, group.bytes());
            group.markDirty();
            group.markExchanged();
        }
        reviewParking(group);
    }

    /** Makes a group's entities ordinary ones. */
    public void dissolve(Group group) {
        noteTaken(group, group.root);
        end(group);
        scene.leaveRows(group.root);
        world.setActive(group.root, true);
    }

    @Override
    public void checkAdoption(LiveEntity parent, @Nullable LiveEntity moving, int count) {
        if (parent.owner instanceof Group group
                && (moving == null || moving.owner != group)
                && group.entities() + count > Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities().in("parent");
        }
    }

    @Override
    public void checkMove(LiveEntity entity, Transform transform) {
        if (Group.rootedAt(entity) != null) {
            manifest.grid().checkWithinIndex(transform.x(), transform.z());
        }
    }

    @Override
    public void spawned(LiveEntity top) {
        LiveEntity parent = top.parent();
        if (parent == null) {
            return;
        }
        top.markAttached();
        boolean rides = !top.isDormant() && Riders.hasOwnMainstay(top);
        if (parent.isFromStore() && !rides) {
            Riders.markFromStore(top);
        }
        join(top, groupAbove(top));
        if (rides) {
            reviewRiders(top);
        }
    }

    @Override
    public void destroying(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.owner instanceof LiveProxy liveProxy) {
                proxyLoader.damage(liveProxy, 1);
            }
        }
        dyingRider = top.parent() != null && Riders.hasOwnMainstay(top) ? top : null;
        quit(top);
    }

    @Override
    public void hidden(LiveEntity entity) {
        if (entity == dyingRider) {
            dyingRider = null;
            reviewRiders(entity.parent());
        }
    }

    @Override
    public void reparenting(LiveEntity entity) {
        formerParent = entity.parent();
    }

    @Override
    public void reparented(LiveEntity entity) {
        Group above = groupAbove(entity);
        entity.markAttached();
        if (entity.owner instanceof LiveProxy liveProxy) {
            proxyLoader.damage(liveProxy, 0);
        } else if (entity.owner == above) {
            changed(entity);
        } else {
            if (entity.owner instanceof Group left) {
                left.markExchanged();
                noteTaken(left, entity);
            }
            if (above != null) {
                above.markExchanged();
            }
            quit(entity);
            join(entity, above);
        }
        if (Riders.hasOwnMainstay(entity)) {
            reviewRiders(formerParent);
            reviewRiders(entity);
        }
        formerParent = null;
        LiveEntity parent = entity.parent();
        world.setActive(entity, parent == null || parent.isActive());
    }

    @Override
    public void moved(LiveEntity entity) {
        changed(entity);
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        changed(entity);
        if (Riders.isOwn(entity)
                && (type.equals(Builtin.SOURCE)
                        || (ModuleTypes.KEEPING_GROUP_STANDING.contains(type) && world.types.isOffered(type)))) {
            reviewRiders(entity);
        }
    }

    @Override
    public void storableChanged(LiveEntity entity) {
        changed(entity);
    }

    @Override
    public void redefined(LiveEntity entity, String type) {
        if (Riders.isOwn(entity) && ModuleTypes.KEEPING_GROUP_STANDING.contains(type)) {
            reviewRiders(entity);
        }
    }

    @Override
    public void changed(LiveEntity entity, Property property) {
        changed(entity);
    }

    private static void changed(LiveEntity entity) {
        if (!(entity.owner instanceof Group group)) {
            return;
        }
        group.markDirty();
        if (group.isParked() && group.cell().aim() != Aim.ACTIVE && (group.hasMoved() || !Releaser.mustPark(group))) {
            group.cell().setSorted(false);
        }
    }

    private static void noteTaken(Group from, LiveEntity top) {
        Layer.Generator generator = from.cell().layer().generator();
        if (generator != null) {
            generator.noteTaken(top);
        }
    }

    private static void reviewParking(Group group) {
        if (group.isParked()) {
            group.cell().setSorted(false);
        } else {
            group.cell().review();
        }
    }

    private void end(Group group) {
        group.markExchanged();
        ledger.unfile(group);
        dismiss(group.root);
    }

    private void quit(LiveEntity top) {
        if (!(top.owner instanceof Group group)) {
            return;
        }
        if (group.root == top) {
            end(group);
        } else {
            ledger.resize(group, group.entities() - dismiss(top), group.bytes());
            group.markDirty();
            // The source that kept the group parked may be what is leaving.
            reviewParking(group);
        }
    }

    private void join(LiveEntity top, @Nullable Group group) {
        if (group != null) {
            ledger.resize(group, group.entities() + assign(top, group), group.bytes());
            changed(top);
        }
    }

    private static @Nullable Group groupAbove(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return parent != null && parent.owner instanceof Group group && !Riders.isRider(entity) ? group : null;
    }
}
