package dev.vicinity.network.internal.client;

import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.record.Table;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Keeps a client's clock from being behind anything that its server has said. So a timer rings here before the server's word of it
 * comes, and rings once on each side.
 */
final class ServerClock {
    /** The clock is set back if it is further ahead than so many seconds. */
    private static final double MOST_AHEAD = 2;

    private final World world;
    private final WorldClock clock;
    private final Timers timers;
    private boolean isSet;

    ServerClock(SharedContent content) {
        world = content.world();
        clock = content.clock();
        timers = content.timers();
    }

    /** The next time that is heard may be of another clock. */
    void reset() {
        isSet = false;
    }

    void hear(double time) {
        if (isSet && clock.now() - time <= MOST_AHEAD) {
            clock.skipTo(time);
            return;
        }
        isSet = true;
        // The client's own timers keep the time that they have left, but the server's are by its clock already.
        Map<LiveEntity, Table> servers = new LinkedHashMap<>();
        for (LiveEntity entity : world.all()) {
            Table due = entity.fields(Builtin.TIMERS);
            if (entity.id >= Protocol.FIRST_SERVER_ID && due != null) {
                servers.put(entity, due);
            }
        }
        clock.set(time);
        servers.forEach(timers::replace);
    }
}
