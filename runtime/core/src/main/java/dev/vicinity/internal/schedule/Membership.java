package dev.vicinity.internal.schedule;

import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/** Follows what the game does to entities, so that each is in exactly the group that it stands under. */
final class Membership implements EntityListener {
    private final Manifest manifest;
    private final Ledger ledger;
    private final World world;
    private final StandIns standIns;

    Membership(Manifest manifest, Ledger ledger, StandIns standIns, World world) {
        this.world = world;
        this.manifest = manifest;
        this.ledger = ledger;
        this.standIns = standIns;
    }

    /** Marks a tree as a group's, or as no group's. Returns how many entities that is: parts of proxies are left out. */
    static int assign(LiveEntity top, @Nullable Group group) {
        int count = 0;
        LiveEntity each = top;
        while (each != null) {
            if (each.owner instanceof StandIn) {
                each = each.nextSkippingChildren(top);
            } else {
                each.owner = group;
                count++;
                each = each.next(top);
            }
        }
        return count;
    }

    /** Makes a group's entities ordinary ones. */
    void dissolve(Group group) {
        end(group);
        world.setActive(group.root, true);
    }

    @Override
    public void checkAdoption(LiveEntity parent, @Nullable LiveEntity moving, int count) {
        if (parent.owner instanceof Group group
                && (moving == null || moving.owner != group)
                && group.entities + count > Limits.GROUP_ENTITIES) {
            throw Limits.tooManyEntities().in("parent");
        }
    }

    @Override
    public void checkMove(LiveEntity entity, Transform transform) {
        if (Group.rootedAt(entity) != null) {
            CellKey.at(transform.x(), transform.z(), manifest.cellSize);
        }
    }

    @Override
    public void spawned(LiveEntity top) {
        join(top, groupAbove(top));
    }

    @Override
    public void destroying(LiveEntity top) {
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (each.owner instanceof StandIn standIn) {
                standIns.damage(standIn, 1);
            }
        }
        quit(top);
    }

    @Override
    public void reparented(LiveEntity entity) {
        Group above = groupAbove(entity);
        if (entity.owner instanceof StandIn standIn) {
            standIns.damage(standIn, 0);
        } else if (entity.owner == above) {
            changed(entity);
        } else {
            if (entity.owner instanceof Group left) {
                left.exchanged = true;
            }
            if (above != null) {
                above.exchanged = true;
            }
            quit(entity);
            join(entity, above);
        }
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
    }

    @Override
    public void changed(LiveEntity entity) {
        if (!(entity.owner instanceof Group group)) {
            return;
        }
        group.dirty = true;
        if (group.parked && group.cell.aim != Aim.ACTIVE && (group.hasMoved() || !Releaser.mustPark(group))) {
            group.cell.settled = false;
            manifest.review(group.cell);
        }
    }

    private void end(Group group) {
        group.exchanged = true;
        ledger.leave(group);
        assign(group.root, null);
    }

    private void quit(LiveEntity top) {
        if (!(top.owner instanceof Group group)) {
            return;
        }
        if (group.root == top) {
            end(group);
        } else {
            ledger.resize(group, group.entities - assign(top, null), group.bytes);
            group.dirty = true;
            // What kept it parked may be what is leaving.
            group.cell.settled &= !group.parked;
            manifest.review(group.cell);
        }
    }

    private void join(LiveEntity top, @Nullable Group group) {
        if (group != null) {
            ledger.resize(group, group.entities + assign(top, group), group.bytes);
            changed(top);
        }
    }

    private static @Nullable Group groupAbove(LiveEntity entity) {
        LiveEntity parent = entity.parent();
        return parent != null && parent.owner instanceof Group group ? group : null;
    }
}
