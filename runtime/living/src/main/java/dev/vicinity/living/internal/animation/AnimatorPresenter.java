package dev.vicinity.living.internal.animation;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs {@code Animator} components. What one poses is its entity's own art, so there is nothing to prepare but that. */
public final class AnimatorPresenter implements Presenter<Table>, EntityListener {
    public static final String TYPE = "Animator";
    public static final String ENDED = "animationEnded";
    public static final Schema FIELDS = Schema.typed(
            Table.of("time", 0, "speed", 1, "loop", true, "playing", true),
            Map.of(
                    "clip", Checks.TEXT,
                    "time", Checks.number("a number of 0 or more", n -> n >= 0 && Double.isFinite(n)),
                    "speed", Checks.number("a number", Double::isFinite),
                    "loop", Checks.FLAG,
                    "playing", Checks.FLAG),
            fields -> {});

    private static final int MOST_REPORTED = 1000;

    private final AnimationHost host;
    private final Long2ObjectMap<Playback> standing = new Long2ObjectLinkedOpenHashMap<>();

    /** A copy of those that stand, or null after a change. Moving an entity may bring others or take them away. */
    private Playback @Nullable [] inOrder;

    /** A crowd with one misspelt clip is one error. */
    private final Set<String> reported = new HashSet<>();

    /** Whether the game is setting {@code time}, which a new clip would otherwise reset. */
    private boolean timeIsGiven;

    public AnimatorPresenter(AnimationHost host) {
        this.host = host;
    }

    /** Off the frame thread, for an entity that is about to land. */
    public void preload(LiveEntity entity, Lease lease) {
        if (entity.fields(TYPE) != null && !host.world().types.isTheGames(TYPE)) {
            ImportedTree.preload(host.assets(), entity, lease);
        }
    }

    public List<String> clips(long entity) {
        Playback playback = standing.get(entity);
        return playback == null ? ClipNames.of(host.assets(), host.world().require(entity)) : playback.clips();
    }

    public void play(long entity, String clip, double fade) {
        if (!(fade >= 0 && Double.isFinite(fade))) {
            throw InputException.expected("seconds, 0 or more", fade).in("fade");
        }
        Playback playback = standing.get(entity);
        if (playback == null) {
            LiveEntity edited = host.world().require(entity);
            ClipNames.require(clip, clips(entity), edited);
            Table fields = FIELDS.snapshot(host.world().components.require(edited, TYPE));
            Playhead head = headOf(fields, Map.of());
            if (!(clip.equals(head.current.clip) && head.playing && head.loops())) {
                head = headOf(fields.with("clip", clip), ClipNames.lengthsOf(host.assets(), edited));
                head.rewind();
                host.world()
                        .components
                        .add(edited, TYPE, Table.of("clip", clip, "time", head.current.time, "playing", true));
            }
            return;
        }
        playback.require(clip);
        Playhead head = playback.head;
        if (clip.equals(head.current.clip) && head.playing && head.loops()) {
            return;
        }
        head.begin(clip, fade);
        take(playback, playback.on.fields().with("playing", true));
        head.rewind();
        playback.on.set("clip", clip);
        write(playback);
    }

    /** Does what {@link #checkFields} and {@link #change} do, for an entity that is only being edited. */
    public Table completeEdit(LiveEntity entity, Table before, Table after, Table given) {
        boolean isAnother = !Objects.equals(before.get("clip"), after.get("clip"));
        boolean resumes = Boolean.TRUE.equals(after.get("playing")) && !Boolean.TRUE.equals(before.get("playing"));
        if (!isAnother && !resumes) {
            return Table.EMPTY;
        }
        Map<String, Double> lengths = ClipNames.lengthsOf(host.assets(), entity);
        if (given.get("clip") instanceof String clip && !(lengths.isEmpty() && entity.fields(Builtin.MODEL) == null)) {
            ClipNames.require(clip, ClipNames.sorted(lengths.keySet()), entity);
        }
        Playhead head = headOf(after, lengths);
        if (given.get("time") != null || !(isAnother || head.isAtEnd())) {
            return Table.EMPTY;
        }
        head.rewind();
        return Table.of("time", head.current.time);
    }

    private static Playhead headOf(Table fields, Map<String, Double> lengths) {
        Playhead head = new Playhead();
        String clip = (String) fields.get("clip");
        head.begin(clip, 0);
        set(head, fields);
        head.current.length = clip == null ? Double.NaN : lengths.getOrDefault(clip, Double.NaN);
        return head;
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
    public Table prepare(Table fields, Preparation preparation) {
        return fields;
    }

    @Override
    public void attach(Table fields, Presented on) {
        Playback playback = new Playback(host, on);
        playback.head.begin((String) fields.get("clip"), 0);
        take(playback, fields);
        standing.put(on.entity().id(), playback);
        inOrder = null;
    }

    @Override
    public void checkFields(@Nullable LiveEntity entity, String type, Table given) {
        Playback playback = entity == null || !type.equals(TYPE) ? null : standing.get(entity.id);
        if (playback != null) {
            playback.bind();
            // An entity may be given its model after its animator.
            if (given.get("clip") instanceof String clip
                    && !(playback.clips().isEmpty() && playback.entity.fields(Builtin.MODEL) == null)) {
                playback.require(clip);
            }
            timeIsGiven = given.get("time") != null;
        }
    }

    @Override
    public void componentChanged(LiveEntity entity, String type) {
        Playback playback = type.equals(Builtin.MODEL) ? standing.get(entity.id) : null;
        if (playback != null) {
            playback.release();
        }
    }

    @Override
    public boolean change(Table prepared, Presented on) {
        Playback playback = playbackOf(on.entity().id());
        Playhead head = playback.head;
        Table fields = on.fields();
        boolean isAnother = !Objects.equals(fields.get("clip"), head.current.clip);
        boolean wasPlaying = head.playing;
        if (isAnother) {
            head.begin((String) fields.get("clip"), 0);
        }
        take(playback, fields);
        if (!timeIsGiven && (isAnother || (head.playing && !wasPlaying && head.isAtEnd()))) {
            head.rewind();
        }
        timeIsGiven = false;
        return true;
    }

    @Override
    public void store(Table prepared, Presented on) {
        Playback playback = playbackOf(on.entity().id());
        on.set("time", playback.head.current.time);
    }

    @Override
    public void detach(Table prepared, Presented on) {
        Playback playback = standing.remove(on.entity().id());
        inOrder = null;
        if (playback != null) {
            playback.release();
        }
    }

    @Override
    public void update(double dt) {
        if (inOrder == null) {
            inOrder = standing.values().toArray(Playback[]::new);
        }
        RuntimeException failure = null;
        for (Playback playback : inOrder) {
            try {
                update(playback, dt);
                if (playback.isUnchecked && failure == null) {
                    check(playback);
                }
            } catch (RuntimeException e) {
                String cause = e instanceof InputException ? String.valueOf(e.getMessage()) : e.toString();
                if (failure == null && reported.size() < MOST_REPORTED && reported.add(cause)) {
                    failure = new InputException("entity " + playback.entity.id + " "
                            + Values.describe(playback.entity.name()) + ": " + cause);
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private static void update(Playback playback, double dt) {
        if (playback.on.presence() == Presence.INACTIVE) {
            return;
        }
        playback.bind();
        if (playback.head.advance(dt)) {
            write(playback);
            playback.on.send(ENDED, requireNonNull(playback.head.current.clip));
        }
        playback.pose();
    }

    private static void check(Playback playback) {
        Playhead.Layer current = playback.head.current;
        if (playback.on.presence() != Presence.INACTIVE) {
            try {
                if (current.clip != null && Double.isNaN(current.length)) {
                    playback.require(current.clip);
                }
            } finally {
                playback.isUnchecked = false;
            }
        }
    }

    private static void take(Playback playback, Table fields) {
        set(playback.head, fields);
        playback.measure();
        playback.isUnchecked = true;
    }

    private static void set(Playhead head, Table fields) {
        head.set(
                (Double) requireNonNull(fields.get("time")),
                (Double) requireNonNull(fields.get("speed")),
                Boolean.TRUE.equals(fields.get("loop")),
                Boolean.TRUE.equals(fields.get("playing")));
    }

    private static void write(Playback playback) {
        playback.on.set("time", playback.head.current.time);
        playback.on.set("playing", playback.head.playing);
    }

    private Playback playbackOf(long entity) {
        Playback playback = standing.get(entity);
        if (playback == null) {
            throw new IllegalStateException("entity " + entity + " has no built-in Animator that stands");
        }
        return playback;
    }
}
