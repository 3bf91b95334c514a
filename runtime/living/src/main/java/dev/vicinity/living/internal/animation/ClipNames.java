package dev.vicinity.living.internal.animation;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds and checks the names of an entity's clips. */
final class ClipNames {
    private ClipNames() {}

    /** Sorted, for an entity that is only being edited and so has no spatial. */
    static List<String> of(Assets assets, LiveEntity entity) {
        return sorted(lengthsOf(assets, entity).keySet());
    }

    /** The seconds of each clip, for such an entity too. */
    static Map<String, Double> lengthsOf(Assets assets, LiveEntity entity) {
        try (Lease lease = assets.cache.lease()) {
            Map<String, Double> own = in(assets.look(entity.fields(Builtin.MODEL), lease));
            return own.isEmpty() ? in(ImportedTree.outlineOf(assets, entity, lease)) : own;
        }
    }

    /** As a dictionary has them, with no regard to case. */
    static List<String> sorted(Set<String> clips) {
        return clips.stream().sorted().sorted(String.CASE_INSENSITIVE_ORDER).toList();
    }

    static void require(String clip, List<String> clips, LiveEntity entity) {
        if (!clips.contains(clip)) {
            String model = ImportedTree.modelOf(entity);
            throw new InputException("unknown clip " + Values.describe(clip) + "; "
                    + (model.isEmpty() ? "the entity" : "the model " + Values.describe(model))
                    + (clips.isEmpty()
                            ? " has no clips"
                            : " has " + clips.stream().map(Values::describe).collect(Collectors.joining(", "))));
        }
    }

    private static Map<String, Double> in(@Nullable Look look) {
        return look == null ? Map.of() : new Tracks(look.copy(Colour.WHITE)).lengths;
    }
}
