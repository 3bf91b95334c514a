package dev.vicinity.ground.internal.shape;

import dev.vicinity.ground.internal.stamp.Imprint;
import dev.vicinity.ground.internal.stamp.Imprints;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Keeps one landscape under a world's stamps, and gives those that leave their heights to the ground the ones that it has. */
public final class Shaper {
    private final StampBook book;
    private final Map<String, Imprint> imprints = new HashMap<>();

    /** The stamps that are left out, since a height of the ground under them could not be had. */
    private final Set<String> failed = new HashSet<>();

    private Landscape landscape;

    public Shaper(Landscape bare, StampBook book) {
        this.book = book;
        this.landscape = bare;
        follow(book.all().stream().map(StoredStamp::id).toList());
    }

    public Landscape landscape() {
        return landscape;
    }

    /** A stamp with all its heights; null if it is not on the landscape. */
    public @Nullable Stamp settled(String id) {
        Imprint imprint = imprints.get(id);
        return imprint == null ? null : imprint.settled;
    }

    public boolean hasFailures() {
        return !failed.isEmpty();
    }

    public void retry() {
        follow(List.copyOf(failed));
    }

    /** Takes in the changes to some stamps, and then to the later ones that take a height from the ground under those. */
    public void follow(Collection<String> ids) {
        NavigableSet<StoredStamp> due = new TreeSet<>();
        for (String id : ids) {
            failed.remove(id);
            StoredStamp stored = book.get(id);
            Imprint old = imprints.get(id);
            if (old != null && (stored == null || stored.order() != old.stored.order())) {
                replace(old, null, due);
            }
            if (stored != null && (old == null || !stored.equals(old.stored))) {
                due.add(stored);
            }
        }
        for (StoredStamp next = due.pollFirst(); next != null; next = due.pollFirst()) {
            lay(next, due);
        }
    }

    private void lay(StoredStamp stored, Set<StoredStamp> due) {
        Imprint old = imprints.get(stored.id());
        Stamp settled;
        try {
            settled = settle(stored);
        } catch (RuntimeException reportedForItsTile) {
            failed.add(stored.id());
            replace(old, null, due);
            return;
        }
        if (old == null || !old.settled.equals(settled) || !old.stored.equals(stored)) {
            replace(old, Imprint.of(stored, settled, landscape.spacing), due);
        }
    }

    private void replace(@Nullable Imprint old, @Nullable Imprint next, Set<StoredStamp> due) {
        if (old != null) {
            imprints.remove(old.stored.id());
            landscape = landscape.under(landscape.stamps.without(old));
            addFollowers(old, due);
        }
        if (next != null) {
            imprints.put(next.stored.id(), next);
            landscape = landscape.under(landscape.stamps.with(next));
            addFollowers(next, due);
        }
    }

    private void addFollowers(Imprint changed, Set<StoredStamp> due) {
        landscape.stamps.forEachAfter(changed, later -> {
            if (takesHeightFrom(later.stored.stamp(), changed)) {
                Optional.ofNullable(book.get(later.stored.id())).ifPresent(due::add);
            }
        });
    }

    private static boolean takesHeightFrom(Stamp stamp, GroundArea area) {
        if (stamp instanceof Stamp.Road road) {
            return road.points().stream().anyMatch(point -> point.y() == null && isUnder(area, point.x(), point.z()));
        }
        return stamp instanceof Stamp.Flatten flatten
                && flatten.height() == null
                && isUnder(area, flatten.outline().x(), flatten.outline().z());
    }

    private static boolean isUnder(GroundArea area, double x, double z) {
        return area.meets(x, z, x, z);
    }

    private Stamp settle(StoredStamp stored) {
        if (stored.stamp() instanceof Stamp.Flatten flatten && flatten.height() == null) {
            Stamp.Outline outline = flatten.outline();
            return new Stamp.Flatten(
                    outline, heightUnder(stored, outline.x(), outline.z()), flatten.falloff(), flatten.color());
        }
        if (stored.stamp() instanceof Stamp.Road road) {
            List<Stamp.Point> points = road.points().stream()
                    .map(point -> point.y() == null
                            ? new Stamp.Point(point.x(), heightUnder(stored, point.x(), point.z()), point.z())
                            : point)
                    .toList();
            return new Stamp.Road(points, road.width(), road.falloff(), road.color());
        }
        return stored.stamp();
    }

    /** A middle that lies off the landscape takes the bare edge's, since no stamp near it would tell it of a change. */
    private double heightUnder(StoredStamp stored, double x, double z) {
        Landscape ground = landscape.contains(x, z) ? landscape : landscape.under(Imprints.NONE);
        return Math.max(-Stamp.HIGHEST, Math.min(ground.heightBefore(stored, x, z), Stamp.HIGHEST));
    }
}
