package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.shard.ShardInfo;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which servers there are and which shards each has, as of the last heartbeat. */
final class Directory {
    private final Map<CellKey, Database.Shard> shards = new HashMap<>();
    private Map<Long, Database.Member> members = Map.of();
    private long revision;

    long revision() {
        return revision;
    }

    void update(List<Database.Member> all, List<Database.Shard> changed) {
        members = all.stream()
                .collect(Collectors.toMap(
                        Database.Member::run, member -> member, (one, same) -> one, LinkedHashMap::new));
        for (Database.Shard shard : changed) {
            shards.merge(shard.key(), shard, (known, read) -> known.revision() > read.revision() ? known : read);
            revision = Math.max(revision, shard.revision());
        }
    }

    /** 0 if it has none. */
    long ownerOf(CellKey shard) {
        Database.Shard known = shards.get(shard);
        return known == null ? 0 : known.owner();
    }

    Database.@Nullable Member member(long run) {
        return members.get(run);
    }

    /** Null if the shard has no owner that is known. */
    @Nullable
    String nameOfOwner(CellKey shard) {
        Database.Member owner = members.get(ownerOf(shard));
        return owner == null ? null : owner.name();
    }

    Stream<Database.Member> living() {
        return members.values().stream().filter(member -> !member.isExpired());
    }

    Collection<Database.Shard> shards() {
        return shards.values();
    }

    /** The first living server that was started for a shard; 0 if there is none. */
    static long preferring(CellKey shard, Collection<Database.Member> members) {
        return members.stream()
                .filter(member -> !member.isExpired() && member.prefers().contains(shard))
                .mapToLong(Database.Member::run)
                .findFirst()
                .orElse(0);
    }

    long preferring(CellKey shard) {
        return preferring(shard, members.values());
    }

    List<ShardInfo> list() {
        return shards.values().stream()
                .sorted(Comparator.comparing(Database.Shard::key))
                .map(shard -> new ShardInfo(shard.key().toString(), nameOfOwner(shard.key()), shard.fence()))
                .toList();
    }
}
