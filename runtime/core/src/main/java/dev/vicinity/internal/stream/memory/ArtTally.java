package dev.vicinity.internal.stream.memory;

import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.art.Weight;
import dev.vicinity.internal.stream.cell.LoadHistory;
import dev.vicinity.internal.stream.port.PreparedRead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up art over one plan, with each piece counted once however many cells share it. */
final class ArtTally {
    private final Map<Art.Key, ArtPiece> pieces = new HashMap<>();
    private List<ArtPiece> held = List.of();

    /** What is held and would stay if every cell gave way. */
    private List<ArtPiece> fixed = List.of();

    private long plan;

    /** Starts a plan, and forgets the pieces that the last one did not meet. */
    void begin(Map<Art.Key, Long> heldNow) {
        pieces.values().removeIf(piece -> piece.knownIn != plan);
        plan++;
        held = piecesOf(heldNow);
        held.forEach(piece -> piece.heldIn = plan);
    }

    /** Brings up to date what a cell is known to need: from its read while it has one, and else from its history. */
    void learn(Candidate candidate) {
        PreparedRead<?> read = candidate.read();
        LoadHistory history = candidate.cell.history();
        if (read != null) {
            Lease lease = read.lease();
            boolean isWhole = read.isPrepared();
            if (candidate.artFrom != read) {
                List<ArtPiece> known =
                        isWhole ? piecesOf(Weight.byKey(history.art())) : both(candidate.art, piecesOf(lease.wanted()));
                candidate.art = both(known, piecesOf(Weight.byKey(lease.weights())));
                candidate.artFrom = isWhole ? read : null;
            }
        } else if (candidate.stands() && !candidate.cut && !history.art().isEmpty()) {
            if (!isSame(candidate.artFrom, history.art())) {
                candidate.art = piecesOf(Weight.byKey(history.art()));
                candidate.artFrom = history.art();
            }
        } else {
            candidate.artFrom = null;
        }
        if (candidate.cell.isWhole() && !candidate.art.stream().allMatch(this::isHeld)) {
            // The entities that needed the rest have gone, or have another model now.
            candidate.art = candidate.art.stream().filter(this::isHeld).toList();
        }
        if (!isSame(candidate.proxyArtFrom, history.proxyArt())) {
            candidate.proxyArt = piecesOf(Weight.byKey(history.proxyArt()));
            candidate.proxyArtFrom = history.proxyArt();
        }
        keep(candidate.art);
        keep(candidate.surplus);
        keep(candidate.neededArt);
        keep(candidate.proxyArt);
        for (ArtPiece piece : candidate.proxyArt) {
            piece.proxies = piece.proxiesIn == plan ? piece.proxies + 1 : 1;
            piece.proxiesIn = plan;
        }
    }

    /** Notes that a cell's art goes with the cell, unless something else needs it too. */
    void own(Candidate candidate) {
        candidate.art.forEach(piece -> piece.ownedIn = plan);
        candidate.surplus.forEach(piece -> piece.ownedIn = plan);
    }

    /** The same for the art that a read holds. */
    void own(Lease lease) {
        piecesOf(Weight.byKey(lease.weights())).forEach(piece -> piece.ownedIn = plan);
    }

    /** All that a read holds, or is known to want. */
    List<ArtPiece> piecesOf(Lease lease) {
        return both(piecesOf(lease.wanted()), piecesOf(Weight.byKey(lease.weights())));
    }

    long uncounted(List<ArtPiece> some) {
        return some.stream()
                .filter(piece -> piece.countedIn != plan)
                .mapToLong(piece -> piece.bytes)
                .sum();
    }

    /** Counts what is held by no cell that can give way: by proxies, by loose entities and by the terrain. */
    long countFixed() {
        fixed = held.stream().filter(piece -> piece.ownedIn != plan).toList();
        return count(fixed);
    }

    /** The bytes of the pieces that this plan has not counted yet. */
    long count(List<ArtPiece> some) {
        long bytes = 0;
        for (int i = 0; i < some.size(); i++) {
            ArtPiece piece = some.get(i);
            bytes += piece.countedIn == plan ? 0 : piece.bytes;
            piece.countedIn = plan;
        }
        return bytes;
    }

    /** What a cell's proxy needs that no other proxy does. Call it once all cells have been learnt. */
    long ownBytesOfProxy(Candidate candidate) {
        long bytes = 0;
        for (ArtPiece piece : candidate.proxyArt) {
            bytes += piece.proxies == 1 ? piece.bytes : 0;
        }
        return bytes;
    }

    /** Those of the plan's fixed pieces that are held no longer. */
    List<ArtPiece> fixedThatWent(Map<Art.Key, Long> heldNow) {
        Set<ArtPiece> still = new HashSet<>(piecesOf(heldNow));
        return fixed.stream().filter(piece -> !still.contains(piece)).toList();
    }

    List<ArtPiece> piecesOf(Map<Art.Key, Long> weights) {
        List<ArtPiece> found = new ArrayList<>(weights.size());
        weights.forEach((key, bytes) -> {
            ArtPiece piece = pieces.computeIfAbsent(key, unused -> new ArtPiece());
            piece.bytes = Math.max(piece.bytes, bytes);
            piece.knownIn = plan;
            found.add(piece);
        });
        return found;
    }

    static List<ArtPiece> both(List<ArtPiece> some, List<ArtPiece> others) {
        return some.isEmpty()
                ? others
                : Stream.concat(some.stream(), others.stream()).distinct().toList();
    }

    private boolean isHeld(ArtPiece piece) {
        return piece.heldIn == plan;
    }

    private void keep(List<ArtPiece> some) {
        for (int i = 0; i < some.size(); i++) {
            some.get(i).knownIn = plan;
        }
    }

    @SuppressWarnings("ReferenceEquality") // A history replaces its lists, and never changes one.
    private static boolean isSame(@Nullable Object source, Object list) {
        return source == list;
    }
}
