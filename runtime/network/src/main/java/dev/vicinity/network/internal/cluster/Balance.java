package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Database;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides which shards a server gives away: to the servers that were started for them, and to even out the players. */
final class Balance {
    /** A gift shows in the others' heartbeats well within so many seconds. */
    private static final double BETWEEN_GIFTS = 3;

    private final Directory directory;
    private final List<CellKey> prefers;
    private double gaveAt = Double.NEGATIVE_INFINITY;

    Balance(Directory directory, List<CellKey> prefers) {
        this.directory = directory;
        this.prefers = prefers;
    }

    /** Returns the run that is to have each. {@code players} has the shard of each of this server's. */
    Map<CellKey, Long> gifts(long run, Set<CellKey> open, List<CellKey> players, double now) {
        Map<CellKey, Long> gifts = new LinkedHashMap<>();
        directory
                .living()
                .filter(member -> member.run() != run)
                .forEach(member -> member.prefers().stream()
                        .filter(shard -> open.contains(shard) && !prefers.contains(shard))
                        .forEach(shard -> gifts.putIfAbsent(shard, member.run())));
        Database.Member idlest = directory
                .living()
                .filter(member -> member.run() != run && member.prefers().isEmpty())
                .min(Comparator.comparingInt(member -> member.status().players()))
                .orElse(null);
        if (idlest != null && gifts.isEmpty() && now - gaveAt >= BETWEEN_GIFTS) {
            int excess = players.size() - idlest.status().players();
            // A quarter more players is worth a move. Less would have shards go to and fro as players walk.
            boolean isWorthIt = excess > players.size() / 4;
            players.stream()
                    .collect(Collectors.groupingBy(shard -> shard, TreeMap::new, Collectors.counting()))
                    .entrySet()
                    .stream()
                    .filter(each -> isWorthIt
                            && 2 * each.getValue() <= excess
                            && open.contains(each.getKey())
                            && !prefers.contains(each.getKey()))
                    .max(Map.Entry.comparingByValue())
                    .ifPresent(each -> gifts.put(each.getKey(), idlest.run()));
        }
        gaveAt = gifts.isEmpty() ? gaveAt : now;
        return gifts;
    }
}
