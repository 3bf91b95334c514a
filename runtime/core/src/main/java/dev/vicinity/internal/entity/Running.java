package dev.vicinity.internal.entity;

import org.jspecify.annotations.Nullable;

/** A script component on a standing entity. */
public final class Running {
    static final int UNLISTED = -1;

    private final LiveEntity entity;
    private final ScriptType type;

    /** The game's own state for it, which is not stored. */
    public @Nullable Object local;

    /** What the game's hooks are given for it, made once. */
    public @Nullable Object handle;

    /** Made when a field is first read or written. */
    @Nullable
    FieldSlots slots;

    /** Its index in the {@link UpdateList}. */
    int place = UNLISTED;

    boolean started;
    boolean removed;

    /** Whether it has yet to start for the first time. */
    boolean fresh = true;

    /** Whether its {@code deactivate} is running on the way to a stop, so that it is not to be activated again. */
    boolean stopping;

    /** What its hooks were last told. */
    boolean toldActive;

    boolean toldCulled;

    Running(LiveEntity entity, ScriptType type) {
        this.entity = entity;
        this.type = type;
    }

    public LiveEntity entity() {
        return entity;
    }

    public ScriptType type() {
        return type;
    }

    public boolean hasEverStarted() {
        return !fresh;
    }

    boolean isListed() {
        return place != UNLISTED;
    }
}
