package dev.vicinity.internal.render;

import com.jme3.renderer.Camera;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Notices, without allocating, a change in anything that {@link Cameras#view} is made from, or in the map's period. */
public final class ViewWatch {
    private final Cameras cameras;
    private final SceneOrigin origin;
    private final List<@Nullable Object> values = new ArrayList<>();
    private final DoubleArrayList numbers = new DoubleArrayList();
    private int valueCount;
    private int numberCount;
    private boolean changed;

    public ViewWatch(Cameras cameras, SceneOrigin origin) {
        this.cameras = cameras;
        this.origin = origin;
    }

    /** Since the last call. The first says yes. */
    public boolean hasChanged() {
        changed = false;
        valueCount = 0;
        numberCount = 0;
        LiveEntity entity = cameras.current();
        Camera camera = cameras.lastAimed();
        noteValue(origin.torus());
        noteValue(entity == null ? null : entity.fields(Builtin.CAMERA));
        for (LiveEntity each = entity; each != null; each = each.parent()) {
            noteValue(each.transform());
        }
        noteValue(null);
        if (camera != null) {
            note(camera.getWidth(), camera.getHeight(), camera.isParallelProjection() ? 1 : 0);
        }
        if (camera != null && entity == null) {
            note(origin.at().x(), origin.at().y(), origin.at().z());
            note(camera.getLocation().x, camera.getLocation().y, camera.getLocation().z);
            note(
                    camera.getRotation().getX(),
                    camera.getRotation().getY(),
                    camera.getRotation().getZ());
            note(camera.getRotation().getW(), camera.getFrustumNear(), camera.getFrustumFar());
            note(camera.getFrustumLeft(), camera.getFrustumRight(), camera.getFrustumTop());
            note(camera.getFrustumBottom());
        }
        return changed;
    }

    private void noteValue(@Nullable Object value) {
        if (valueCount == values.size()) {
            values.add(value);
            changed = true;
        }
        changed |= !Objects.equals(values.set(valueCount++, value), value);
    }

    private void note(double first, double second, double third) {
        note(first);
        note(second);
        note(third);
    }

    private void note(double number) {
        if (numberCount == numbers.size()) {
            numbers.add(Double.NaN);
        }
        changed |= numbers.set(numberCount++, number) != number;
    }
}
