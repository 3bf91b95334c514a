package dev.vicinity.patches;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The manual's rules, on whole worlds in memory. */
record PlainMerge(Map<String, Thing> original, Map<String, Thing> saved, Map<String, Thing> patched) {
    /** Where each side put one thing inside the other, the manual leaves open which of several moves gives way. */
    boolean hasLoop() {
        return keys().anyMatch(key -> Stream.iterate(key, each -> each != null && isKnown(each), this::wantedParent)
                        .limit(1000)
                        .count()
                == 1000);
    }

    Map<String, Thing> result() {
        Map<String, Thing> result = new TreeMap<>();
        keys().filter(this::survives).forEach(key -> result.put(key, merged(key)));
        return result;
    }

    /** As "key path", for the values that both sides changed differently. */
    Set<String> conflicts() {
        Set<String> found = new TreeSet<>();
        for (String key : result().keySet()) {
            for (String path : isInAll(key) ? Thing.PATHS : List.<String>of()) {
                if (Stream.of(original, saved, patched)
                                .map(side -> side.get(key).values().get(path))
                                .distinct()
                                .count()
                        == 3) {
                    found.add(key + " " + path);
                }
            }
        }
        return found;
    }

    /** The things that are gone although the player had made them, moved them or given them other values. */
    Set<String> lostChanges() {
        return saved.keySet().stream()
                .filter(key -> !survives(key)
                        && (playerMoved(key)
                                || !saved.get(key)
                                        .values()
                                        .equals(original.get(key).values())))
                .collect(Collectors.toSet());
    }

    private Stream<String> keys() {
        return Stream.concat(saved.keySet().stream(), patched.keySet().stream()).filter(this::isKnown);
    }

    /** False for what the player has destroyed. */
    private boolean isKnown(String key) {
        return saved.containsKey(key) || !original.containsKey(key);
    }

    private boolean isInAll(String key) {
        return original.containsKey(key) && saved.containsKey(key) && patched.containsKey(key);
    }

    private boolean isDeleted(String key) {
        return original.containsKey(key) && !patched.containsKey(key);
    }

    private boolean playerReparented(String key) {
        Thing mine = saved.get(key);
        return mine != null
                && (!original.containsKey(key)
                        || mine.isLoose()
                        || !Objects.equals(mine.parent(), original.get(key).parent()));
    }

    private boolean playerMoved(String key) {
        return playerReparented(key)
                || (saved.containsKey(key)
                        && saved.get(key).x() != original.get(key).x());
    }

    private String wantedParent(String key) {
        return (playerReparented(key) || isDeleted(key) ? saved : patched)
                .get(key)
                .parent();
    }

    private boolean survives(String key) {
        if (!isKnown(key)) {
            return false;
        }
        String parent = wantedParent(key);
        if (parent == null || survives(parent)) {
            return !isDeleted(key) || playerMoved(key) || (parent != null && isDeleted(parent));
        }
        boolean wasBrought = playerReparented(key) && !key.startsWith("spawned");
        return wasBrought || (playerMoved(key) && !parent.equals(saved.get(key).parent()));
    }

    private Thing merged(String key) {
        Thing mine = saved.get(key);
        if (mine == null) {
            return patched.get(key);
        }
        String parent = wantedParent(key);
        boolean isSetDown = parent != null && !survives(parent);
        if (isSetDown) {
            parent = mine.root(saved).isLoose() ? mine.root(saved).key() : null;
        }
        double x = !playerMoved(key) && !isDeleted(key)
                ? patched.get(key).x()
                : Objects.equals(parent, mine.parent()) ? mine.x() : mine.worldX(saved) - worldX(parent);
        Thing merged = mine.placed(parent, x, parent != null ? null : layerOf(key));
        for (String path : isInAll(key) ? Thing.PATHS : List.<String>of()) {
            if (Objects.equals(
                    mine.values().get(path), original.get(key).values().get(path))) {
                merged = merged.with(path, patched.get(key).values().get(path));
            }
        }
        return merged;
    }

    private String layerOf(String root) {
        Thing mine = saved.get(root);
        boolean isPlayers = playerReparented(root)
                || !Objects.equals(mine.layer(), original.get(root).layer());
        return isPlayers || isDeleted(root) || patched.get(root).parent() != null
                ? mine.root(saved).layer()
                : patched.get(root).layer();
    }

    private double worldX(String key) {
        return key == null ? 0 : merged(key).x() + worldX(merged(key).parent());
    }
}
