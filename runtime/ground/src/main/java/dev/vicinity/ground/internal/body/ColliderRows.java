package dev.vicinity.ground.internal.body;

import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowView;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The {@code Collider}s of one cell's rows, each as the sphere around it. A collider's <em>slot</em> is its place among them. */
final class ColliderRows implements RowView {
    /** The slots whose spheres meet one patch. */
    static final class Patch {
        final ColliderRows owner;
        final CellKey key;
        final IntArrayList slots = new IntArrayList();

        Patch(ColliderRows owner, CellKey key) {
            this.owner = owner;
            this.key = key;
        }
    }

    private static final int FLOATS_OF_A_SPHERE = 4;

    final Rows rows;
    final Map<CellKey, Patch> patches = new HashMap<>();

    /** Around all the spheres. */
    final Box box = new Box();

    private final RowColliders all;
    private final IntArrayList rowOfSlot = new IntArrayList();

    /** Each one's centre, measured from the anchor, and its radius. */
    private final FloatArrayList spheres = new FloatArrayList();

    private final Vector3d anchor = new Vector3d();
    private final BitSet standing = new BitSet();
    private final BitSet active = new BitSet();

    /** By slot, for the colliders that follow a mesh. Each is a user of its shape while it stands. */
    private final Int2ObjectMap<Art> shapes = new Int2ObjectOpenHashMap<>(0);

    ColliderRows(Rows rows, RowColliders all) {
        this.rows = rows;
        this.all = all;
    }

    /** While it is prepared. Rows come in ascending order. */
    void add(int row, Vector3dc centre, double radius, @Nullable Art shape) {
        int slot = rowOfSlot.size();
        if (slot == 0) {
            anchor.set(centre);
        }
        rowOfSlot.add(row);
        spheres.add((float) (centre.x() - anchor.x));
        spheres.add((float) (centre.y() - anchor.y));
        spheres.add((float) (centre.z() - anchor.z));
        spheres.add((float) radius);
        box.enclose(centre.x(), centre.y(), centre.z(), radius, radius, radius);
        Patches.around(
                centre,
                radius,
                key -> patches.computeIfAbsent(key, unused -> new Patch(this, key))
                        .slots
                        .add(slot));
        if (shape != null) {
            shapes.put(slot, shape);
        }
    }

    /** Returns whether it has any collider. */
    boolean endPreparation() {
        rowOfSlot.trim();
        spheres.trim();
        patches.values().forEach(patch -> patch.slots.trim());
        return !rowOfSlot.isEmpty();
    }

    @Override
    public void show(int first, int end, boolean isActive) {
        set(slotFrom(first), slotFrom(end), true, isActive);
    }

    @Override
    public void hide(int first, int end) {
        set(slotFrom(first), slotFrom(end), false, false);
    }

    @Override
    public void handOver(int row, LiveEntity entity) {
        int slot = slotFrom(row);
        if (standing.get(slot) && rowOfSlot.getInt(slot) == row) {
            all.handOver(entity);
            setBits(slot, slot + 1, false, false);
        }
    }

    int rowOf(int slot) {
        return rowOfSlot.getInt(slot);
    }

    Vector3d centre(int slot) {
        int at = slot * FLOATS_OF_A_SPHERE;
        return new Vector3d(anchor).add(spheres.getFloat(at), spheres.getFloat(at + 1), spheres.getFloat(at + 2));
    }

    double radius(int slot) {
        return spheres.getFloat(slot * FLOATS_OF_A_SPHERE + 3);
    }

    /** Whether a slot's collider is active and lies within a radius of a segment, across the ground. */
    boolean isNear(int slot, Vector3dc from, Vector3dc to, double radius) {
        int at = slot * FLOATS_OF_A_SPHERE;
        return active.get(slot)
                && Patches.distance(anchor.x + spheres.getFloat(at), anchor.z + spheres.getFloat(at + 2), from, to)
                        <= radius + radius(slot) + Patches.SLACK;
    }

    private void set(int first, int end, boolean stand, boolean isActive) {
        if (first < end) {
            boolean anyWasActive = active.nextSetBit(first) >= 0 && active.nextSetBit(first) < end;
            setBits(first, end, stand, isActive);
            if (isActive || anyWasActive) {
                all.changed(this, first, end);
            }
        }
    }

    private void setBits(int first, int end, boolean stand, boolean isActive) {
        for (int slot = first; slot < end && !shapes.isEmpty(); slot++) {
            Art shape = standing.get(slot) == stand ? null : shapes.get(slot);
            if (shape != null && stand) {
                shape.use();
            } else if (shape != null) {
                shape.endUse();
            }
        }
        boolean wasActive = !active.isEmpty();
        standing.set(first, end, stand);
        active.set(first, end, isActive);

        if (wasActive == active.isEmpty()) {
            all.setFiled(this, !wasActive);
        }
    }

    private int slotFrom(int row) {
        int found = Arrays.binarySearch(rowOfSlot.elements(), 0, rowOfSlot.size(), row);
        return found < 0 ? -found - 1 : found;
    }
}
