package dev.vicinity.internal.presenting;

import static java.util.Objects.requireNonNull;

import com.jme3.scene.Node;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs the steps of one presenter for the entities that have its type. */
public final class PresenterDriver<T> implements EntityListener {
    /** A thing that was made ahead of its entity's landing from some stored fields, or what making it threw. */
    private record Prepared<T>(
            Table from, @Nullable T thing, @Nullable RuntimeException failure) {}

    private record Event(LiveEntity entity, String name, List<Object> arguments) {}

    final Stage stage;
    final String type;

    private final Presenter<T> presenter;
    private final Schema schema;

    /** Whether it gives way to a type of the same name that the game defines. */
    private final boolean isBuiltIn;

    private final String updateName;
    private final Map<LiveEntity, Prepared<T>> prepared = new ConcurrentHashMap<>();
    private final Map<LiveEntity, Attachment<T>> attached = new LinkedHashMap<>();
    private final Deque<Event> events = new ArrayDeque<>();

    /** Holds the things' nodes. It is in the scene only while there are any. */
    private final Node nodes;

    public PresenterDriver(Presenter<T> presenter, Schema schema, boolean isBuiltIn, Stage stage) {
        this.presenter = presenter;
        this.schema = schema;
        this.isBuiltIn = isBuiltIn;
        this.stage = stage;
        this.type = presenter.type();
        this.updateName = type + ".update";
        this.nodes = new Node(type);
    }

    /** Off the frame thread, for an entity that is about to land. */
    public void prepare(LiveEntity entity, Lease lease) {
        Table stored = storedFields(entity);
        if (stored == null) {
            return;
        }
        Prepared<T> made;
        try {
            made = new Prepared<>(stored, make(stored, lease), null);
        } catch (CancellationException brokenOff) {
            throw brokenOff;
        } catch (RuntimeException e) {
            made = new Prepared<>(stored, null, e);
        }
        lease.onClose(() -> discard(prepared.remove(entity)));
        discard(prepared.put(entity, made));
    }

    /** Updates the presenter, and has scripts hear what it has sent. */
    public void frame(double dt) {
        if (!attached.isEmpty()) {
            stage.callbacks().run(updateName, Presenter::update, presenter, dt);
        }
        // What a script does in answer may send more, which waits for the next frame.
        for (int left = events.size(); left > 0; left--) {
            Event event = events.remove();
            stage.world().hooks.send(event.entity, event.name, event.arguments);
        }
    }

    /** After the scene's origin has moved. */
    public void moveAll() {
        attached.values().forEach(this::move);
    }

    public void close() {
        List.copyOf(attached.keySet()).forEach(this::hidden);
    }

    @Override
    public void shown(LiveEntity entity) {
        Table stored = storedFields(entity);
        Prepared<T> ahead = prepared.isEmpty() || entity.isPlain() ? null : prepared.remove(entity);
        if (ahead != null && !ahead.from.equals(stored)) {
            discard(ahead);
            ahead = null;
        }
        if (stored != null) {
            attach(entity, stored, ahead);
        }
    }

    @Override
    public void hidden(LiveEntity entity) {
        Attachment<T> on = attached.isEmpty() ? null : attached.remove(entity);
        if (on != null) {
            run("detach", on.entity, () -> presenter.detach(on.thing, on));
            on.end();
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String changed) {
        if (!changed.equals(type) || entity.isDormant()) {
            return;
        }
        Attachment<T> on = attached.get(entity);
        boolean[] taken = {on != null && on.isSetting()};
        if (on != null && !taken[0] && storedFields(entity) != null) {
            run("change", entity, () -> taken[0] = presenter.change(on.thing, on));
        }
        if (!taken[0]) {
            hidden(entity);
            shown(entity);
        }
    }

    @Override
    public void redefined(LiveEntity entity, String name) {
        if (name.equals(type) && storedFields(entity) == null) {
            hidden(entity);
        }
    }

    @Override
    public void presenceChanged(LiveEntity entity) {
        Attachment<T> on = attached.isEmpty() ? null : attached.get(entity);
        if (on != null && on.presence != presenceOf(entity)) {
            on.presence = presenceOf(entity);
            tellPresence(on);
        }
    }

    @Override
    public void cullingChanged(LiveEntity entity) {
        presenceChanged(entity);
    }

    @Override
    public void moved(LiveEntity entity) {
        for (LiveEntity each = entity; each != null && !attached.isEmpty(); each = each.nextBuilt(entity)) {
            Attachment<T> on = each.isPlain() ? null : attached.get(each);
            if (on != null) {
                move(on);
            }
        }
    }

    @Override
    public void reparented(LiveEntity entity) {
        moved(entity);
    }

    @Override
    public void storing(LiveEntity entity) {
        Attachment<T> on = attached.isEmpty() ? null : attached.get(entity);
        // A step that sets a field comes back here.
        if (on != null && !on.storing && !on.isSetting()) {
            on.storing = true;
            run("store", entity, () -> presenter.store(on.thing, on));
            on.storing = false;
        }
    }

    Table fieldsOf(LiveEntity entity) {
        return schema.snapshot(Objects.requireNonNullElse(entity.fields(type), Table.EMPTY));
    }

    @Nullable
    Object fieldOf(LiveEntity entity, String field) {
        return schema.get(Objects.requireNonNullElse(entity.fields(type), Table.EMPTY), field);
    }

    void send(LiveEntity entity, String event, List<Object> arguments) {
        events.add(new Event(entity, event, arguments));
    }

    void attach(Node node) {
        nodes.attachChild(node);
        stage.root().attachChild(nodes);
    }

    void detach(Node node) {
        nodes.detachChild(node);
        if (nodes.getQuantity() == 0) {
            nodes.removeFromParent();
        }
    }

    /** Null unless the entity has a component that this presenter is to show. Any thread may ask. */
    private @Nullable Table storedFields(LiveEntity entity) {
        Table stored = entity.isPlain() ? null : entity.fields(type);
        return stored == null || (isBuiltIn && stage.world().types.isTheGames(type)) ? null : stored;
    }

    private void attach(LiveEntity entity, Table stored, @Nullable Prepared<T> ahead) {
        run("attach", entity, () -> {
            if (ahead != null && ahead.failure != null) {
                throw ahead.failure;
            }
            // The lease outlasts the attaching, so that what the thing was made of can be taken into use.
            try (Lease lease = stage.assets().cache.lease()) {
                Attachment<T> on = new Attachment<>(
                        this, entity, ahead == null ? make(stored, lease) : requireNonNull(ahead.thing));
                on.presence = presenceOf(entity);
                // It is listed first, so that it is detached even if it is attached only in part.
                attached.put(entity, on);
                presenter.attach(on.thing, on);
            } catch (RuntimeException | Error e) {
                hidden(entity);
                throw e;
            }
        });
        Attachment<T> on = attached.get(entity);
        if (on != null) {
            tellPresence(on);
            move(on);
        }
    }

    /** Fields from a file have not been checked. */
    private T make(Table stored, Lease lease) {
        schema.check(stored.with(Versions.FIELD, null).with(false, null));
        return requireNonNull(
                presenter.prepare(schema.snapshot(stored), new LeasedPreparation(stage.assets(), lease)),
                "prepare returned null");
    }

    private void discard(@Nullable Prepared<T> unused) {
        try {
            if (unused != null && unused.thing != null) {
                presenter.discard(unused.thing);
            }
        } catch (RuntimeException e) {
            Log.warn(type + ".discard failed: " + e);
        }
    }

    private void tellPresence(Attachment<T> on) {
        on.placeNode();
        run("setPresence", on.entity, () -> presenter.setPresence(on.thing, on));
    }

    private void move(Attachment<T> on) {
        on.placeNode();
        run("move", on.entity, () -> presenter.move(on.thing, on));
    }

    private void run(String step, LiveEntity entity, Runnable work) {
        stage.callbacks()
                .runWithoutChanges(
                        () -> "the " + step + " of the " + type + " of entity " + entity.id + " "
                                + Values.describe(entity.name()),
                        work);
    }

    private static Presence presenceOf(LiveEntity entity) {
        return !entity.isActive() ? Presence.INACTIVE : entity.isDrawn() ? Presence.VISIBLE : Presence.ACTIVE;
    }
}
