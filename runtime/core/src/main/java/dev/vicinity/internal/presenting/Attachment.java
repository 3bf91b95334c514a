package dev.vicinity.internal.presenting;

import com.jme3.scene.Node;
import dev.vicinity.internal.asset.geometry.JmeTransforms;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.space.Placement;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import dev.vicinity.record.Values;
import java.util.Objects;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** One attached thing, and its presenter's view of the component. */
final class Attachment<T> implements Presented {
    final LiveEntity entity;
    final T thing;

    /** What the presenter was last told. */
    Presence presence = Presence.INACTIVE;

    boolean storing;

    private final PresenterDriver<T> driver;
    private @Nullable Node node;
    private boolean detached;

    /** Whether the presenter itself is setting a field. */
    private boolean setting;

    Attachment(PresenterDriver<T> driver, LiveEntity entity, T thing) {
        this.driver = driver;
        this.entity = entity;
        this.thing = thing;
    }

    @Override
    public EntityRef entity() {
        return new EntityRef(entity.id);
    }

    @Override
    public Table fields() {
        return driver.fieldsOf(entity);
    }

    @Override
    public void set(String field, @Nullable Object value) {
        requireAttached();
        if (!Objects.equals(value == null ? null : Values.of(value), driver.fieldOf(entity, field))) {
            setting = true;
            try {
                driver.stage.world().components.set(entity, driver.type, field, value);
            } finally {
                setting = false;
            }
        }
    }

    @Override
    public Presence presence() {
        return presence;
    }

    @Override
    public Vector3d worldPosition() {
        return entity.worldTransform().position();
    }

    @Override
    public com.jme3.math.Transform sceneTransform() {
        Placement place = entity.placement();
        Vector3d origin = driver.stage
                .origin()
                .forDrawing(place.transform().x(), place.transform().z(), new Vector3d());
        return JmeTransforms.facing(place, origin)
                .setScale(JmeTransforms.toJme(place.transform()).getScale().clone());
    }

    @Override
    public Node node() {
        requireAttached();
        if (node == null) {
            node = new Node(entity.name());
            placeNode();
        }
        return node;
    }

    @Override
    public Node sceneRoot() {
        return driver.stage.root();
    }

    @Override
    public void send(String event, Object... arguments) {
        driver.send(entity, event, Stream.of(arguments).map(Values::of).toList());
    }

    boolean isSetting() {
        return setting;
    }

    /** Has the node follow the entity's place and presence. */
    void placeNode() {
        if (node != null && presence == Presence.VISIBLE) {
            Transform place = entity.worldTransform();
            node.setLocalTransform(
                    JmeTransforms.toJme(place, driver.stage.origin().forDrawing(place.x(), place.z(), new Vector3d())));
            driver.attach(node);
        } else if (node != null) {
            driver.detach(node);
        }
    }

    void end() {
        presence = Presence.INACTIVE;
        placeNode();
        detached = true;
    }

    private void requireAttached() {
        if (detached) {
            throw new IllegalStateException("the " + driver.type + " of entity " + entity.id + " has been detached");
        }
    }
}
