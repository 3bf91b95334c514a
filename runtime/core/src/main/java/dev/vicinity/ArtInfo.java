package dev.vicinity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.ModelBounds;
import dev.vicinity.internal.render.EntityArt;
import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.stream.report.CellOccupants.CellName;
import dev.vicinity.internal.stream.report.CellOccupants.Occupants;
import dev.vicinity.record.Limits;
import java.util.List;
import org.joml.Vector3d;

/**
 * Answers questions about a world's models and textures. Weights are those of a world that is drawn: a texture that is
 * not decoded counts as its header says it would. What they cost to find follows what stands.
 */
public final class ArtInfo {
    private final Kernel kernel;

    ArtInfo(Kernel kernel) {
        this.kernel = kernel;
    }

    /**
     * The box around a model, in the pose that its file gives it. The first call for a name loads its meshes. One that
     * cannot be loaded is refused.
     */
    public ModelBounds bounds(String model) {
        Box box = kernel().assets.bounds(requireNonNull(model, "model"));
        return new ModelBounds(new Vector3d(box.min()), new Vector3d(box.max()));
    }

    /** The art that standing entities and the terrain need, each piece once. The cache is left out. */
    public long bytesInUse() {
        return kernel().artWeights.inUse().bytes();
    }

    /** The files that most of {@link #bytesInUse} comes from, heaviest first. */
    public List<ArtFile> heaviestFiles(int most) {
        return kernel().artWeights.inUse().heaviestFiles(checked(most));
    }

    /** The cells in which the most art stands, heaviest first. */
    public List<CellArt> heaviestCells(int most) {
        return kernel().occupants.byCell().entrySet().stream()
                .map(cell -> weigh(cell.getKey(), cell.getValue()))
                .filter(cell -> cell.bytes() > 0)
                .sorted(CellArt.HEAVIEST_FIRST)
                .limit(checked(most))
                .toList();
    }

    /** The art of what stands in one cell now, as content or as its proxy. */
    public CellArt cell(String key, String layer) {
        CellName cell = new CellName(requireNonNull(key, "key"), requireNonNull(layer, "layer"));
        return weigh(cell, kernel().occupants.of(cell));
    }

    private CellArt weigh(CellName cell, Occupants occupants) {
        return kernel().artWeights
                .of(EntityArt.of(occupants.built(), occupants.rows()))
                .inCell(cell.key(), cell.layer());
    }

    private static int checked(int most) {
        Limits.notNegative(most, "most");
        return most;
    }

    private Kernel kernel() {
        kernel.world.holder.check();
        return kernel;
    }
}
