package dev.vicinity.living.internal.sound;

import com.jme3.math.Vector3f;
import dev.vicinity.builtin.BuiltinAssets;
import dev.vicinity.builtin.BuiltinSounds;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.presenting.LeasedPreparation;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs {@code Sound} components. Culling does not silence one. */
public final class SoundPresenter implements Presenter<Emitter> {
    public static final String TYPE = "Sound";
    public static final Schema FIELDS = Schema.typed(
            Table.of("volume", 1, "pitch", 1, "loop", false, "playing", true)
                    .with("radius", 30.0)
                    .with("time", 0.0),
            Map.of(
                    "file", Checks.TEXT.andThen(SoundPresenter::checkName),
                    "volume", finite(),
                    "pitch", Checks.number("a number above 0", n -> n > 0 && Double.isFinite(n)),
                    "loop", Checks.FLAG,
                    "playing", Checks.FLAG,
                    "radius", finite(),
                    "time", finite()),
            fields -> {});

    private final World world;
    private final Assets assets;
    private final Supplier<Vector3f> ear;
    private final Voices voices = new Voices();

    /** Those that are active and play. */
    private final Map<Emitter, Presented> playing = new LinkedHashMap<>();

    /** Why each file could not be read. None is tried twice, and each is one error, however many name it. */
    private final Map<String, String> faults = new ConcurrentHashMap<>();

    private final Set<String> reported = new HashSet<>();

    /** {@code ear} gives the listener's place in the scene. */
    public SoundPresenter(World world, Assets assets, Supplier<Vector3f> ear) {
        this.world = world;
        this.assets = assets;
        this.ear = ear;
    }

    /** Starts another file afresh as {@link #change} does, for an entity that is only being edited. */
    public static Table completeEdit(Table before, Table after, Table given) {
        return given.get("time") == null && !Objects.equals(before.get("file"), after.get("file"))
                ? Table.of("time", 0)
                : Table.EMPTY;
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public Table defaults() {
        return FIELDS.snapshot(Table.EMPTY);
    }

    @Override
    public Emitter prepare(Table fields, Preparation preparation) {
        if (!(fields.get("file") instanceof String file)) {
            return new Emitter(fields, null, null);
        }
        if (!faults.containsKey(file)) {
            try {
                Lease lease = ((LeasedPreparation) preparation).lease();
                return new Emitter(fields, Clip.load(file, hasAPlace(fields), assets, lease), null);
            } catch (InputException e) {
                faults.put(file, "cannot play the sound " + Values.describe(file) + ": " + e.getMessage());
            }
        }
        return new Emitter(fields, null, faults.get(file));
    }

    @Override
    public void attach(Emitter emitter, Presented on) {
        if (emitter.clip != null) {
            emitter.clip.art.use();
        } else if (emitter.fault != null && reported.add(emitter.fault)) {
            // Throwing would leave it unattached, and so never let it end.
            long id = on.entity().id();
            world.errors.report(
                    emitter.fault + " (in the Sound of entity " + id + " "
                            + Values.describe(world.require(id).name()) + ")",
                    new InputException(emitter.fault));
        }
    }

    @Override
    public void setPresence(Emitter emitter, Presented on) {
        if (on.presence() != Presence.INACTIVE && emitter.playing && (emitter.clip != null || emitter.endsAtOnce())) {
            playing.put(emitter, on);
        } else {
            playing.remove(emitter);
            if (on.presence() == Presence.INACTIVE || !emitter.hasEnded) {
                voices.stop(emitter);
            }
        }
    }

    @Override
    public void move(Emitter emitter, Presented on) {
        emitter.place.set(on.sceneTransform().getTranslation());
    }

    @Override
    public boolean change(Emitter emitter, Presented on) {
        Table fields = on.fields();
        if (!Objects.equals(fields.get("file"), emitter.file)) {
            if (!emitter.isTimeGiven(fields)) {
                on.set("time", 0);
            }
            return false;
        }
        if (hasAPlace(fields) != (emitter.radius > 0)) {
            return false;
        }
        emitter.take(fields);
        setPresence(emitter, on);
        return true;
    }

    @Override
    public void store(Emitter emitter, Presented on) {
        emitter.store(on);
    }

    @Override
    public void detach(Emitter emitter, Presented on) {
        playing.remove(emitter);
        voices.stop(emitter);
        if (emitter.clip != null) {
            emitter.clip.art.endUse();
        }
    }

    @Override
    public void update(double dt) {
        // Voices start before time passes, so that no sound loses its beginning.
        if (voices.connect()) {
            voices.assign(playing.keySet(), ear.get(), dt);
        }
        for (var each = playing.entrySet().iterator(); each.hasNext(); ) {
            Map.Entry<Emitter, Presented> entry = each.next();
            if (entry.getKey().advance(dt)) {
                entry.getKey().store(entry.getValue());
                each.remove();
            }
        }
    }

    private static boolean hasAPlace(Table fields) {
        return Emitter.number(fields, "radius") > 0;
    }

    private static Consumer<Object> finite() {
        return Checks.number("a number of 0 or more", n -> n >= 0 && Double.isFinite(n));
    }

    private static void checkName(Object file) {
        if (file instanceof String name && name.startsWith(BuiltinAssets.PREFIX)) {
            Checks.oneOf("built-in sound", BuiltinSounds.names()).accept(name);
        }
    }
}
