package dev.vicinity.authoring;

import com.jme3.asset.AssetManager;
import dev.vicinity.internal.asset.ArtSet;
import dev.vicinity.internal.asset.ArtTrial;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Weighs and measures models outside any world, and keeps only the figures. One thread at a time uses it, and it may be any. */
public final class ArtScale implements AutoCloseable {
    /** What a {@code Model} names. */
    public record Look(String model, @Nullable String material) {}

    private final ArtTrial trial;
    private final Map<Look, ArtSet> looks = new HashMap<>();
    private final Map<String, Double> halfWidths = new HashMap<>();

    /** Art that cannot be loaded weighs nothing. */
    public ArtScale(AssetManager assets) {
        trial = new ArtTrial(assets, (trouble, name, reason, neededBy) -> {});
    }

    /** Decoded, and with each mesh and texture once. */
    public long bytes(Collection<Look> some) {
        ArtSet all = new ArtSet();
        for (Look look : some) {
            all.addAll(looks.computeIfAbsent(look, unused -> trial.look(look.model(), look.material())));
        }
        return all.bytes();
    }

    /** How far a model reaches across the ground from its origin, before it is scaled. */
    public double halfWidth(String model) {
        return halfWidths.computeIfAbsent(model, trial::halfWidth);
    }

    @Override
    public void close() {
        trial.close();
    }
}
