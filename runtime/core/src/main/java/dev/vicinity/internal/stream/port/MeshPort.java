package dev.vicinity.internal.stream.port;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.FloorPolygon;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.record.InputException;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What bakes, the map and {@code diagnose} need of the navigation mesh, which another module provides. Frame thread only. */
public interface MeshPort {
    /** Of a world without that module. */
    MeshPort NONE = new MeshPort() {};

    default List<FloorPolygon> map(CellEvent.Square area) {
        return List.of();
    }

    /** What is wrong with the tiles over an area, or with any for null. Null if nothing is. */
    default GroundPort.@Nullable Trouble trouble(CellEvent.@Nullable Square area) {
        return null;
    }

    /** Gives the blocks of the tiles that a world file is to hold. With no wish, that is up to the module. */
    default void bake(@Nullable Boolean wish, Progress progress, BiConsumer<CellKey, byte[]> blocks) {
        if (Boolean.TRUE.equals(wish)) {
            throw new InputException("this world has no navigation: call Navigation.of first").in("navigation");
        }
    }
}
