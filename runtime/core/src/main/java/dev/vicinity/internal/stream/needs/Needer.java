package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.entity.LiveEntity;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;

/** An entity with a {@code Needs} that names something. It stands, or its group waits to land. */
final class Needer {
    final LiveEntity entity;
    final Node node;
    final LongList ids;
    final List<Target> targets;

    Needer(LiveEntity entity, Node node, LongList ids, List<Target> targets) {
        this.entity = entity;
        this.node = node;
        this.ids = ids;
        this.targets = targets;
    }
}
