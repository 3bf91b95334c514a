package dev.vicinity.navigation.internal.make;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.navigation.internal.obstacle.Obstacle;
import dev.vicinity.navigation.internal.obstacle.StoredObstacles;
import dev.vicinity.navigation.internal.tile.TileGrid;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.concurrent.Future;

/**
 * All that a tile is made from, as the frame thread saw it at one moment.
 *
 * @param live the obstacles over it that the store does not have as they are
 * @param takenOver the roots of the stored groups that do not count
 */
public record TileInput(
        TileGrid grid,
        CellKey key,
        StoredObstacles stored,
        List<Obstacle> live,
        LongSet takenOver,
        Future<StoredAreas.Found> found) {}
