package dev.vicinity.navigation.internal.mesh;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.file.NewFile;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.area.AreaHold;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.navigation.internal.make.TileMaker;
import dev.vicinity.navigation.internal.tile.TileCodec;
import dev.vicinity.navigation.internal.tile.TileGrid;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Makes the tiles that a world file is to hold: those with a stored collider over them. Bare terrain is quick to make again. */
final class TileBaker {
    private final TileGrid grid;
    private final Inputs inputs;
    private final TileMaker maker;
    private boolean hasWarned;

    TileBaker(TileGrid grid, Inputs inputs, TileMaker maker) {
        this.grid = grid;
        this.inputs = inputs;
        this.maker = maker;
    }

    void bake(Progress progress, BiConsumer<CellKey, byte[]> blocks) {
        LongSet under = new LongOpenHashSet();
        inputs.forEachStoredBox(box -> grid.forEachUnder(box, under::add));
        // Page by page, so that a cell is read once for most of its tiles.
        List<CellKey> tiles = under.longStream()
                .mapToObj(CellKey::unpack)
                .sorted(NewFile.ORDER)
                .toList();
        progress.begin("making the navigation mesh", tiles.size());
        for (CellKey tile : tiles) {
            TileMaker.Made made = make(tile);
            if (made != null && !made.isPlain()) {
                blocks.accept(
                        tile, TileCodec.encode(made.fingerprint(), requireNonNull(made.polygons()), made.terrain()));
            }
            progress.cellDone();
        }
    }

    /** Null if an endless generator has yet to fill the tile, or if it cannot be made. The game then makes it for itself. */
    private TileMaker.@Nullable Made make(CellKey tile) {
        try (AreaHold hold = inputs.hold(grid, tile)) {
            return hold.isMade()
                    ? new TileJob(inputs.of(grid, tile), maker, OptionalLong.empty())
                            .take()
                            .made()
                    : null;
        } catch (StoreException e) {
            if (!hasWarned) {
                hasWarned = true;
                Log.warn("a tile of the navigation mesh could not be made, and is left out of the file: "
                        + StoreException.explain(e));
            }
            return null;
        }
    }
}
