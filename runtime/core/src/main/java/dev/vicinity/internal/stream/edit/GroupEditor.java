package dev.vicinity.internal.stream.edit;

import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.move.Releaser;
import java.util.Arrays;
import java.util.function.Consumer;

/** Lets the game change a group that does not stand: its entities exist, dormant, for the length of one call. */
public final class GroupEditor {
    private final World world;
    private final Ledger ledger;
    private final GroupFinder finder;
    private final Journeys journeys;
    private final Callbacks callbacks;

    public GroupEditor(World world, Ledger ledger, GroupFinder finder, Journeys journeys, Callbacks callbacks) {
        this.journeys = journeys;
        this.world = world;
        this.ledger = ledger;
        this.finder = finder;
        this.callbacks = callbacks;
    }

    /** If the change throws, a stored group stays as it was, unless entities have moved into or out of it. */
    public void edit(long id, Runnable change) {
        if (world.has(id)) {
            callbacks.enclose(change);
            return;
        }
        GroupFinder.Found found = finder.byMember(id);
        if (found == null) {
            throw new IllegalStateException("entity " + id + " is not standing, and no group in the store holds it");
        }
        edit(found, root -> change.run());
    }

    /** The same for a group that has been found, and is still as it was then. The change is given its root. */
    public void edit(GroupFinder.Found found, Consumer<LiveEntity> change) {
        Group group = Group.decode(found.group(), found.cell(), new RecordReader(), new OnGround(world.relief));
        world.stand(group.root, true);
        ledger.arriveDormant(group);
        boolean completed = false;
        try {
            ledger.away().cameBack(group);
            journeys.advance(group.root);
            world.hooks.migrate(group.root);
            callbacks.enclose(() -> change.accept(group.root));
            completed = true;
        } finally {
            if (group.exists()) {
                close(group, found.group(), completed);
            }
        }
    }

    private void close(Group group, StoredGroup before, boolean completed) {
        if (group.root.anyInTree(entity -> !entity.isDormant()) || (completed && Releaser.isReplicated(group))) {
            wake(group);
            return;
        }
        if (completed || group.isExchanged()) {
            try {
                ledger.collect(group);
                if (!group.exists()) {
                    // A store hook has destroyed it.
                    return;
                }
                if (group.hasMoved()) {
                    ledger.refile(group);
                }
                ledger.write(group);
                ledger.noteAway(group);
            } catch (OutOfMemoryError e) {
                if (!group.isStored() || group.isExchanged()) {
                    // The group's old copy no longer counts, so the group stands until it can be stored.
                    wake(group);
                    return;
                }
                undo(group, before);
                withdraw(group);
                throw e;
            }
        } else {
            undo(group, before);
        }
        withdraw(group);
    }

    private void undo(Group group, StoredGroup before) {
        ledger.revert(group, before.entry());
        Arrays.stream(before.entry().ids()).forEach(world.absences::revived);
        ledger.away().wentAway(before);
    }

    private void withdraw(Group group) {
        world.withdraw(group.root);
        ledger.depart(group);
    }

    /** A standing or replicated entity must not vanish unannounced, so its group stands and the rule decides. */
    private void wake(Group group) {
        ledger.wake(group);
        if (group.hasMoved()) {
            ledger.refile(group);
        }
        world.wake(group.root);
    }
}
