package dev.vicinity.internal.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A rectangle of pages, both ends included. A page is 8 by 8 squares, and its key is theirs divided by 8. */
public record Span(int minX, int minZ, int maxX, int maxZ) {
    /** Part of the world file's format. */
    private static final int PAGE_SHIFT = 3;

    public static final int PAGE_SIDE = 1 << PAGE_SHIFT;
    public static final Span ALL = between(
            new CellKey(Integer.MIN_VALUE, Integer.MIN_VALUE), new CellKey(Integer.MAX_VALUE, Integer.MAX_VALUE));

    /** Takes in the squares from one corner to the other. */
    public static Span between(CellKey min, CellKey max) {
        return new Span(
                pageOf(min).x(), pageOf(min).z(), pageOf(max).x(), pageOf(max).z());
    }

    public static CellKey pageOf(CellKey square) {
        return new CellKey(square.x() >> PAGE_SHIFT, square.z() >> PAGE_SHIFT);
    }

    public boolean contains(CellKey page) {
        return page.x() >= minX && page.x() <= maxX && page.z() >= minZ && page.z() <= maxZ;
    }

    public boolean contains(Span other) {
        return other.minX >= minX && other.maxX <= maxX && other.minZ >= minZ && other.maxZ <= maxZ;
    }

    /** How many pages it takes in. */
    public long size() {
        return (maxX - minX + 1L) * (maxZ - minZ + 1L);
    }

    /** The keys of all those pages, in order. */
    public List<CellKey> pages() {
        List<CellKey> keys = new ArrayList<>();
        for (int x = minX; x <= maxX; x++) {
            for (int z = minZ; z <= maxZ; z++) {
                keys.add(new CellKey(x, z));
            }
        }
        return keys;
    }

    /** Up to four spans that together hold the pages of this one that the other lacks. */
    public List<Span> without(Span other) {
        int fromX = Math.max(minX, other.minX);
        int toX = Math.min(maxX, other.maxX);
        if (fromX > toX || other.minZ > maxZ || other.maxZ < minZ) {
            return List.of(this);
        }
        List<Span> rest = new ArrayList<>(2);
        if (minX < fromX) {
            rest.add(new Span(minX, minZ, fromX - 1, maxZ));
        }
        if (maxX > toX) {
            rest.add(new Span(toX + 1, minZ, maxX, maxZ));
        }
        if (minZ < other.minZ) {
            rest.add(new Span(fromX, minZ, toX, other.minZ - 1));
        }
        if (maxZ > other.maxZ) {
            rest.add(new Span(fromX, other.maxZ + 1, toX, maxZ));
        }
        return rest;
    }

    /** Written out, since each step compares the sources' spans and a record's own method is slow to inline. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Span span
                && minX == span.minX
                && minZ == span.minZ
                && maxX == span.maxX
                && maxZ == span.maxZ;
    }

    @Override
    public int hashCode() {
        return Objects.hash(minX, minZ, maxX, maxZ);
    }
}
