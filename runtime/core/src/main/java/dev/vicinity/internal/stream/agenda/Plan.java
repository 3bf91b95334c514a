package dev.vicinity.internal.stream.agenda;

import dev.vicinity.internal.clock.Journey;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.clock.Stamps;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.StoredGroup;
import dev.vicinity.internal.stream.cell.Group;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import org.jspecify.annotations.Nullable;

/**
 * What is to happen to a group that is away.
 *
 * @param due the time of its first timer or its arrival
 * @param target the entity that it is going to, if any
 */
record Plan(
        Address address,
        long root,
        double due,
        @Nullable Journey journey,
        @Nullable EntityRef target) {

    /** Null if nothing is. Any thread may ask. */
    static @Nullable Plan of(StoredGroup group, Journeys journeys, Torus torus) {
        if (!Stamps.mayBeDue(group.entry())) {
            return null;
        }
        EntityRecord root = new RecordReader().group(group.entry());
        return of(
                group.address(),
                group.entry().rootId(),
                root.transform(),
                root.components(),
                firstTimer(root),
                journeys,
                torus);
    }

    static @Nullable Plan of(Group group, Journeys journeys, Torus torus) {
        LiveEntity root = group.root;
        double firstTimer = root.builtTree()
                .mapToDouble(each -> Stamps.firstTimer(each.components()))
                .min()
                .orElseThrow();
        return of(group.cell().address(), root.id, root.transform(), root.components(), firstTimer, journeys, torus);
    }

    private static @Nullable Plan of(
            Address address,
            long root,
            Transform place,
            Table components,
            double firstTimer,
            Journeys journeys,
            Torus torus) {
        Journey journey = journeys.of(place, components, torus);
        double due = journey == null ? firstTimer : Math.min(firstTimer, journey.arrival());
        return due == Double.POSITIVE_INFINITY
                ? null
                : new Plan(address, root, due, journey, journeys.targetOf(components));
    }

    private static double firstTimer(EntityRecord record) {
        double first = Stamps.firstTimer(record.components());
        for (EntityRecord child : record.children()) {
            first = Math.min(first, firstTimer(child));
        }
        return first;
    }
}
