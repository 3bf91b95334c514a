package dev.vicinity.ground.internal.tile;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.shape.Shaper;
import dev.vicinity.ground.internal.stamp.Imprints;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.GroundTile;
import dev.vicinity.internal.asset.ArtTrial.Trouble;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.residency.Reach;
import dev.vicinity.internal.space.GroundArea;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.internal.store.Backoff;
import dev.vicinity.internal.stream.port.GroundPort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the tiles of one landscape, as streaming sees them. */
final class Tiling implements GroundPort {
    final Shaper shaper;
    private final SolidTiles solid;
    private final Runnable reshaped;

    private final Allowance allowance = new Allowance();
    private final Stall stall = new Stall();
    private @Nullable DrawnTiles drawn;
    private TerrainFields fields;

    /** What the tiles were last aimed by; null once the fields have changed. */
    private @Nullable Outlook outlook;

    /** The ground that the tiles have been told of. */
    private Landscape followed;

    private @Nullable Backoff retry;

    Tiling(Shaper shaper, SolidTiles solid, TerrainFields fields, Runnable reshaped) {
        this.reshaped = reshaped;
        this.followed = shaper.landscape();
        this.shaper = shaper;
        this.solid = solid;
        this.fields = fields;
    }

    @Nullable
    DrawnTiles drawn() {
        return drawn;
    }

    Landscape landscape() {
        return shaper.landscape();
    }

    void setDrawn(@Nullable DrawnTiles tiles) {
        if (drawn != null) {
            drawn.clear();
        }
        drawn = tiles;
        outlook = null;
    }

    void setFields(TerrainFields changed) {
        fields = changed;
        outlook = null;
    }

    @Nullable
    String whyNotSolid(CellEvent.Square square) {
        catchUp();
        return solid.whyNotSolid(square);
    }

    TileTally tally() {
        catchUp();
        return drawn == null
                ? new TileTally(solid.count(), solid.count(), solid.pending(), solid.bytes())
                : new TileTally(
                        solid.count() + drawn.count(),
                        solid.count(),
                        solid.pending() + drawn.pending(),
                        solid.bytes() + drawn.bytes());
    }

    void clear() {
        solid.clear();
        setDrawn(null);
    }

    @Override
    public Relief relief() {
        return shaper.landscape();
    }

    @Override
    public Relief reliefUnder(StampBook others) {
        return new Shaper(landscape().under(Imprints.NONE), others).landscape();
    }

    @Override
    public void pin(CellEvent.Square square, int change) {
        solid.pin(square, change);
    }

    @Override
    public boolean isSolid(CellEvent.Square square) {
        return solid.isSolid(square);
    }

    @Override
    public @Nullable String fault(CellEvent.Square square) {
        return solid.fault(square);
    }

    @Override
    public boolean isReady(double x, double z, double radius) {
        catchUp();
        Double own = fields.rule("collisionRadius").radii().load();
        return solid.isSolidWithin(x, z, own == null ? radius : Math.min(own, radius));
    }

    @Override
    public int step(Outlook now, boolean waits, double time) {
        retryStamps(time);
        catchUp();
        allowance.begin(fields, waits, time);
        if (now != outlook) {
            outlook = now;
            solid.aim(now.reaches(fields.rule("collisionRadius")));
            if (drawn != null) {
                LayerRule rule = fields.rule("drawRadius");
                drawn.aim(
                        rule.radii().namesAny()
                                ? now.reaches(rule).stream()
                                        .filter(Reach::isSource)
                                        .toList()
                                : now.farFields());
            }
        }
        solid.advance(allowance);
        if (drawn != null) {
            drawn.advance(allowance);
        }
        stall.note(solid.finished() + (drawn == null ? 0 : drawn.finished()), pending() > 0, time);
        return allowance.spent;
    }

    @Override
    public @Nullable Trouble trouble() {
        long stalled = stall.seconds();
        if (stalled > 0) {
            return new Trouble(
                    "ground-stalled",
                    "the terrain has stalled: no tile was built for " + stalled + " s, and " + pending()
                            + " wait, as do the cells and the bodies that are held over them: make the height"
                            + " function, or the heightmap's disk, answer sooner");
        }
        String fault = solid.anyFault();
        return fault == null
                ? null
                : new Trouble(
                        "ground-failed",
                        "a tile of the terrain cannot be built, so the bodies over it are held while it is tried"
                                + " again: mend " + fault);
    }

    /** Orders the tiles under the stamps that have changed. Many changes in a frame cost the tiles one look. */
    private void catchUp() {
        if (followed != landscape()) {
            GroundArea change = landscape().changesSince(followed);
            followed = landscape();
            solid.redo(change);
            if (drawn != null) {
                drawn.redo(change);
            }
        }
    }

    private void retryStamps(double now) {
        if (!shaper.hasFailures()) {
            retry = null;
        } else if (retry == null || now >= retry.dueAt()) {
            retry = Backoff.after(retry, now);
            shaper.retry();
            reshaped.run();
        }
    }

    private long pending() {
        return solid.pending() + (drawn == null ? 0 : drawn.pending());
    }

    @Override
    public boolean isBusy() {
        catchUp();
        return outlook == null || solid.isBusy() || (drawn != null && drawn.pending() > 0);
    }

    @Override
    public List<GroundTile> map(CellEvent.Square area) {
        return solid.map(area);
    }
}
