package dev.vicinity.ground.internal.bullet;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Shares the shapes in use, on the frame thread. A primitive goes with its last user, and a model's to the art cache. */
public final class Shapes {
    private final Assets assets;
    private final Map<Form, Shape> primitives = new HashMap<>();

    public Shapes(Assets assets) {
        this.assets = assets;
    }

    public PlacedForm place(LiveEntity entity, Table collider, @Nullable LiveEntity carrier) {
        try (Lease lease = assets.cache.lease()) {
            return PlacedForm.of(entity, collider, carrier, assets, lease);
        }
    }

    /** It stays until it is {@linkplain #release released}. A model's is only built here if it was not prepared. */
    public Shape take(Form form) {
        if (form.model() == null) {
            Shape shape = primitives.computeIfAbsent(form, Primitives::make);
            shape.users++;
            return shape;
        }
        try (Lease lease = assets.cache.lease()) {
            Shape shape = ModelShapes.get(form, assets, lease);
            requireNonNull(shape.art).use();
            return shape;
        }
    }

    /** Once the body that had it has been {@linkplain ShapedBody#retire retired}. */
    public void release(Shape shape) {
        if (shape.art != null) {
            shape.art.endUse();
        } else if (--shape.users == 0) {
            primitives.remove(shape.form);
            shape.free();
        }
    }
}
