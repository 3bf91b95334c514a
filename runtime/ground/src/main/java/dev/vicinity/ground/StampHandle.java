package dev.vicinity.ground;

import dev.vicinity.ground.internal.shape.Landscape;
import dev.vicinity.ground.internal.tile.TerrainKeeper;
import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.record.Limits;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of the terrain's stamps. It follows that through a restore, and leads to no other once it is gone. */
public final class StampHandle {
    private final StampBook book;
    private final StampBook.Claim claim;
    private final TerrainKeeper keeper;

    StampHandle(StampBook book, StampBook.Claim claim, TerrainKeeper keeper) {
        this.book = book;
        this.claim = claim;
        this.keeper = keeper;
    }

    /** What world files, exports and saves know it by. */
    public String id() {
        return claim.id;
    }

    /** False once it has been removed. Then all but {@link #id} and {@link #remove} throw an {@link IllegalStateException}. */
    public boolean exists() {
        return book.get(claim) != null;
    }

    /** With its id and its place in the order. */
    public StoredStamp stored() {
        StoredStamp stored = book.get(claim);
        if (stored == null) {
            throw new IllegalStateException("the stamp has been removed");
        }
        return stored;
    }

    /** As it was given. */
    public Stamp stamp() {
        return stored().stamp();
    }

    /** The same with the heights that it leaves to the ground filled in, if there is a terrain. */
    public Stamp settled() {
        Stamp given = stamp();
        return Objects.requireNonNullElse(keeper.settled(claim.id), given);
    }

    /** The ground's height as the stamps before this one leave it, in a hole too. Null off the landscape. */
    public @Nullable Double heightUnder(double x, double z) {
        Limits.coordinates(x, 0, z, "position");
        Landscape landscape = keeper.landscape();
        return landscape == null || !landscape.contains(x, z) ? null : landscape.heightBefore(stored(), x, z);
    }

    /** Puts another stamp in its place in the order. */
    public void set(Stamp stamp) {
        book.set(stored().id(), stamp);
    }

    /** Gives the ground back its shape. Returns false if the stamp was gone already. */
    public boolean remove() {
        boolean existed = exists();
        if (existed) {
            book.remove(claim.id);
        }
        return existed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StampHandle handle
                && handle.book.equals(book)
                && handle.id().equals(id());
    }

    @Override
    public int hashCode() {
        return id().hashCode();
    }
}
