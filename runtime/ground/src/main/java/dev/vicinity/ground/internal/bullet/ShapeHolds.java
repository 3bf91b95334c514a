package dev.vicinity.ground.internal.bullet;

import dev.vicinity.ground.internal.component.BodyFields;
import dev.vicinity.ground.internal.component.BodyTypes;
import dev.vicinity.ground.internal.geometry.ColliderBox;
import dev.vicinity.ground.internal.geometry.Form;
import dev.vicinity.ground.internal.geometry.PlacedForm;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.Table;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Loads the shape of a mesh collider before its entity lands, and holds it while that stands. A body cannot: it only
 * comes with the next frame, and goes while the entity is not active.
 */
public final class ShapeHolds {
    private final Assets assets;
    private final BodyTypes types;
    private final Map<LiveEntity, Art> held = new HashMap<>();
    private volatile boolean lacksMinie;

    public ShapeHolds(Assets assets, BodyTypes types) {
        this.assets = assets;
        this.types = types;
    }

    /** Off the frame thread. */
    public void prepare(LiveEntity entity, Lease lease) {
        Table collider = colliderOfModel(entity);
        if (collider != null) {
            // The model is held first, or it could be dropped and loaded again between the shape and the visual.
            assets.look(entity.fields(Builtin.MODEL), lease);
            artOf(entity, collider, lease);
        }
    }

    /** Holds the shape that an entity needs now, if that is loaded, in place of any other. */
    public void refresh(LiveEntity entity) {
        Table collider = colliderOfModel(entity);
        Art before = held.isEmpty() ? null : held.remove(entity);
        if (collider != null) {
            try (Lease lease = assets.cache.lease()) {
                lease.workIfAtHand(() -> {
                    Art art = artOf(entity, collider, lease);
                    if (art != null) {
                        art.use();
                        held.put(entity, art);
                    }
                });
            }
        }
        if (before != null) {
            before.endUse();
        }
    }

    public void release(LiveEntity entity) {
        Art art = held.isEmpty() ? null : held.remove(entity);
        if (art != null) {
            art.endUse();
        }
    }

    private @Nullable Table colliderOfModel(LiveEntity entity) {
        Table unchecked = entity.isPlain() ? null : entity.fields(BodyFields.COLLIDER);
        return unchecked == null || !ColliderBox.followsModel(unchecked) || entity.isInProxy() || lacksMinie
                ? null
                : types.collider(entity);
    }

    private @Nullable Art artOf(LiveEntity entity, Table collider, Lease lease) {
        LiveEntity carrier = types.carrierOf(entity);
        if (carrier != null && carrier != entity && types.walks(carrier)) {
            return null;
        }
        return artOf(PlacedForm.of(entity, collider, carrier, assets, lease).form(), lease);
    }

    /** On any thread: loads the shape of a form that is made from a model. Null for any other. */
    public @Nullable Art artOf(Form form, Lease lease) {
        try {
            return form.model() == null || lacksMinie ? null : ModelShapes.get(form, assets, lease).art;
        } catch (LinkageError | UncheckedIOException warnedOfWhenPhysicsStarts) {
            lacksMinie = true;
            return null;
        }
    }
}
