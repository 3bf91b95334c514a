package dev.vicinity.network.internal.client;

import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.stream.overlay.Overlay;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What one server has said of the cells of one shard, for as long as it has had that. */
final class ShardCopy {
    final ServerLink link;
    final Map<CellAddress, Overlay> cells = new LinkedHashMap<>();
    final Set<CellAddress> far = new HashSet<>();

    /** Both -1 until the server has sent all of a view. */
    long fence = -1;

    long view = -1;

    ShardCopy(ServerLink link) {
        this.link = link;
    }
}
