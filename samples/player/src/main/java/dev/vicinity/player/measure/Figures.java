package dev.vicinity.player.measure;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import dev.vicinity.info.ArtFile;
import dev.vicinity.info.CellArt;
import dev.vicinity.info.Finding;
import dev.vicinity.record.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run came to, as the JSON report gives it. Nothing here comes from the clock on the wall. */
public record Figures(
        long frames,
        double seconds,
        double readLatencyMs,
        PopIn popIn,
        List<LayerPopIn> layers,
        Unavoidable unavoidable,
        Outrun outrun,
        Peak peak,
        Memory memory,
        Art art,
        Loads loads,
        List<Finding> diagnose) {
    static final String FORMAT = "vicinity-report";
    private static final int VERSION = 1;

    /** Where and when content was seen to land, or to be missing, and how far from which source. The name is the group's, or the cell's. */
    public record Spot(double metres, double seconds, double x, double z, String layer, String source, String name) {
        String whereAndWhen() {
            return "at " + Units.place(x, z) + ", " + Units.seconds(seconds) + " in, in the layer "
                    + Values.describe(layer) + ", " + Units.metres(metres) + " from the source "
                    + Values.describe(source);
        }
    }

    /** All but the count are null if nothing landed. */
    public record PopIn(
            long groups,
            @Nullable Double nearestMetres,
            @Nullable Double fifthPercentileMetres,
            @Nullable Spot nearest) {}

    public record LayerPopIn(String layer, PopIn popIn) {}

    /** The landings that follow a source's arrival, and how long the slowest such fill took. */
    public record Unavoidable(long arrivals, long groups, double longestSeconds) {}

    /** Steps after which a source stood in a cell that had not loaded. */
    public record Outrun(long steps, @Nullable Spot first) {}

    /** The time is that of the resident bytes. */
    public record Peak(
            long residentBytes, double seconds, @Nullable Holder heaviest, long standingEntities, long pendingCells) {}

    /** The source, and its place, and the layer in which it held most as memory came within 2% of its peak. */
    public record Holder(String layer, String source, double x, double z) {}

    /**
     * The most that standing content and the art in use took together, and the two parts of that.
     *
     * @param heaviestCell one that stood then, and had the most art as memory came within 2% of its peak
     */
    public record Memory(
            long bytes,
            long contentBytes,
            long artBytes,
            double seconds,
            @Nullable CellArt heaviestCell) {
        /** As in "80 MB (79 MB of art)". */
        String describe() {
            return Units.bytes((double) bytes)
                    + (artBytes == 0 ? "" : " (" + Units.bytes((double) artBytes) + " of art)");
        }
    }

    /** The most art that was in use at once, and the heaviest that stood at any time. */
    public record Art(long peakBytes, List<ArtFile> heaviestFiles, List<CellArt> heaviestCells) {}

    public record Loads(long groups, long wasted) {}

    public String toJson() {
        var gson = new GsonBuilder().serializeNulls().setPrettyPrinting().create();
        JsonObject report = new JsonObject();
        report.addProperty("format", FORMAT);
        report.addProperty("version", VERSION);
        report.asMap().putAll(gson.toJsonTree(this).getAsJsonObject().asMap());
        return gson.toJson(report) + "\n";
    }

    /** Whether two runs played alike, but for a read that the rounding of times put into the next frame. */
    public boolean resembles(Figures other) {
        return frames == other.frames
                && isClose((double) peak.residentBytes, (double) other.peak.residentBytes)
                && isClose((double) memory.bytes, (double) other.memory.bytes)
                && isClose((double) loads.groups, (double) other.loads.groups)
                && isClose(
                        requireNonNullElse(popIn.nearestMetres, 0.0),
                        requireNonNullElse(other.popIn.nearestMetres, 0.0));
    }

    /** For the terminal. */
    public String summary() {
        return "pop-in: nearest " + Units.metres(popIn.nearestMetres) + ", 5th percentile "
                + Units.metres(popIn.fifthPercentileMetres) + "; peak memory "
                + memory.describe() + "; "
                + Units.count(loads.wasted, "wasted load", "wasted loads");
    }

    private static boolean isClose(double one, double other) {
        return Math.abs(one - other) <= 0.02 * Math.max(one, other);
    }
}
