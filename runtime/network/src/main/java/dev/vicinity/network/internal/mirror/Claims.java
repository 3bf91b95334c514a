package dev.vicinity.network.internal.mirror;

import dev.vicinity.internal.codec.LogEntry;
import dev.vicinity.internal.stream.overlay.CellAddress;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where the servers say that each root is. During a handover two may both claim one, each on its own connection. The later claim
 * counts, and the other does again if that is withdrawn.
 */
final class Claims {
    /** {@code place} is a {@link CellAddress}, or for a tree what stands for its server. */
    record Claim(Object place, LogEntry entry) {
        @Nullable
        CellAddress cell() {
            return place instanceof CellAddress cell ? cell : null;
        }
    }

    private final Long2ObjectMap<List<Claim>> byRoot = new Long2ObjectOpenHashMap<>();

    void put(Object place, LogEntry entry) {
        List<Claim> claims = byRoot.computeIfAbsent(entry.rootId(), (long unused) -> new ArrayList<>(1));
        claims.removeIf(claim -> claim.place.equals(place));
        claims.add(new Claim(place, entry));
    }

    void remove(Object place, long root) {
        List<Claim> claims = byRoot.get(root);
        if (claims != null && claims.removeIf(claim -> claim.place.equals(place)) && claims.isEmpty()) {
            byRoot.remove(root);
        }
    }

    @Nullable
    Claim latest(long root) {
        List<Claim> claims = byRoot.get(root);
        return claims == null ? null : claims.get(claims.size() - 1);
    }

    /** All the cells that claim a root, if several places do. */
    List<CellAddress> rivalCells(long root) {
        List<Claim> claims = byRoot.getOrDefault(root, List.of());
        return claims.size() < 2
                ? List.of()
                : claims.stream().map(Claim::cell).filter(Objects::nonNull).toList();
    }
}
