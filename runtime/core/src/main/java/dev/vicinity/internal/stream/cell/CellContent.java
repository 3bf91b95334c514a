package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.space.Box;
import dev.vicinity.option.Store;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the manifest knows of one cell's groups, whether they stand or not. Only {@link Ledger} and its helpers change it. */
public final class CellContent {
    long groups;
    long entities;
    long bytes;

    /** The cell's line in the open world file, if it has one. */
    @Nullable
    ManifestLine bakedLine;

    boolean inMemory;
    boolean inVfs;

    /** Counts the writes to the cell's log. */
    int writes;

    /** Whether a generator has filled the cell, and whether the cell still holds exactly what was generated. */
    boolean generated;

    boolean pristine;

    /** In a measured layer, the box around all the cell's content. */
    @Nullable
    Box bounds;

    /** The box around all the colliders that the cell has ever held. */
    @Nullable
    Box footprint;

    /** The stores in which the cell has a log. */
    public Set<Store> stores() {
        Set<Store> stores = EnumSet.noneOf(Store.class);
        if (inMemory) {
            stores.add(Store.MEMORY);
        }
        if (inVfs) {
            stores.add(Store.VFS);
        }
        return stores;
    }

    void noteWrite(Store store) {
        inMemory |= store == Store.MEMORY;
        inVfs |= store == Store.VFS;
        writes++;
    }

    /** Whether the content differs from the world file. */
    boolean isChanged() {
        boolean newlyGenerated =
                generated && (bakedLine == null || !bakedLine.notes().generated());
        return !pristine && (inMemory || inVfs || newlyGenerated);
    }

    ManifestLine.Notes notes() {
        return generated || bounds != null || footprint != null
                ? new ManifestLine.Notes(generated, bounds, footprint)
                : ManifestLine.Notes.NONE;
    }

    public @Nullable ManifestLine bakedLine() {
        return bakedLine;
    }

    public boolean isInWorldFile() {
        return bakedLine != null;
    }

    public boolean isInVfs() {
        return inVfs;
    }

    public int writes() {
        return writes;
    }

    public boolean isGenerated() {
        return generated;
    }

    public boolean isPristine() {
        return pristine;
    }

    public @Nullable Box footprint() {
        return footprint;
    }
}
