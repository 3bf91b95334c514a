package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.option.LayerState;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Keeps what all servers have in common: the world's clock, the states of the layers, and ids that do not clash. */
final class Common {
    /** A clock that is further behind another server's than so many seconds catches up. */
    private static final double CLOCK_DRIFT = 0.25;

    private final SharedContent content;
    private final Jobs jobs;

    /** The states as the game has last seen them, and as the database was last found to have them. */
    private final Map<String, LayerState> states = new HashMap<>();

    private Map<String, LayerState> stored = Map.of();
    private long revision = -1;
    private boolean isTakingIds;

    /** The first of the next block of ids, or 0. */
    private long nextIds;

    Common(SharedContent content, Jobs jobs) {
        this.content = content;
        this.jobs = jobs;
    }

    static void useIds(World world, long first) {
        world.ids.takeFrom(first, first + Database.IDS_IN_A_BLOCK);
    }

    /** Between frames, so that no call's ids lie in two blocks. */
    void renewIds() {
        if (nextIds != 0) {
            useIds(content.world(), nextIds);
            nextIds = 0;
        } else if (!isTakingIds && content.world().ids.left() < Database.IDS_IN_A_BLOCK / 2) {
            isTakingIds = true;
            jobs.submit(
                    Database::takeIds,
                    first -> {
                        isTakingIds = false;
                        nextIds = first;
                    },
                    failure -> isTakingIds = false);
        }
    }

    /** The run has been evicted, and no answer will come. */
    void startOver() {
        isTakingIds = false;
    }

    void follow(Stream<Database.Member> members, Map<String, LayerState> read) {
        double latest =
                members.mapToDouble(member -> member.status().clock()).max().orElse(0);
        if (latest - content.clock().now() > CLOCK_DRIFT) {
            content.clock().skipTo(latest);
        }
        Map<String, LayerState> changed = new TreeMap<>(read);
        changed.entrySet().removeAll(stored.entrySet());
        stored = read;
        states.putAll(changed);
        content.shape().setStates(changed);
    }

    /** Adds the states that the game has changed. */
    void addStates(Outbox outbox) {
        if (revision != content.configuration().revision()) {
            for (String layer : content.configuration().layerNames()) {
                LayerState state = content.configuration().rule(layer).state();
                LayerState before = states.put(layer, state);
                if (revision >= 0 && state != Objects.requireNonNullElse(before, LayerState.ACTIVATED)) {
                    outbox.states.put(layer, state);
                }
            }
            revision = content.configuration().revision();
        }
    }
}
