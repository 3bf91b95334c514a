package dev.vicinity.living.internal.animation;

import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a world that animators work with.
 *
 * @param standIn draws an entity with another model than its own, or for null with its own again
 */
public record AnimationHost(World world, Assets assets, BiConsumer<LiveEntity, @Nullable String> standIn) {}
