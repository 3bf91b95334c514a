package dev.vicinity.internal.cull;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.WeakHashMap;
import org.joml.Matrix4x3d;
import org.jspecify.annotations.Nullable;

/** Measures trees of entities. */
final class Bounds {
    private final Assets assets;

    /** By a captured spatial's stored form, which is slow to read. */
    private final Map<Blob, Box> captured = new WeakHashMap<>();

    Bounds(Assets assets) {
        this.assets = assets;
    }

    /** Around a tree's meshes, and the places of its entities that have none, with a margin on every side. */
    Box of(LiveEntity top, double margin) {
        Box box = new Box();
        for (LiveEntity each = top; each != null; each = each.next(top)) {
            if (!each.isDormant()) {
                Matrix4x3d place = each.worldMatrix();
                boolean hasModel = enclose(box, assets.extents(each.fields(Builtin.MODEL)), place);
                if (!enclose(box, capturedMeshes(each), place) && !hasModel) {
                    box.enclose(place.m30(), place.m31(), place.m32(), 0, 0, 0);
                }
            }
        }
        return box.widen(margin);
    }

    private @Nullable Box capturedMeshes(LiveEntity entity) {
        Table fields = entity.isPlain() ? null : entity.fields(Builtin.SPATIAL);
        return fields != null && fields.get("data") instanceof Blob data
                ? captured.computeIfAbsent(data, this::measure)
                : null;
    }

    private Box measure(Blob data) {
        try {
            return Look.measure(assets.spatials().read(data));
        } catch (InputException | UncheckedIOException e) {
            // The scene has warned of it, and does not draw it.
            return new Box();
        }
    }

    private static boolean enclose(Box box, @Nullable Box meshes, Matrix4x3d place) {
        if (meshes == null || meshes.isEmpty()) {
            return false;
        }
        box.enclose(meshes, place);
        return true;
    }
}
