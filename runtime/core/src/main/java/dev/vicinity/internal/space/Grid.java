package dev.vicinity.internal.space;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjDoubleConsumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Items by square. A search costs by the smaller of its area and what the grid holds. */
public final class Grid<T> {
    private static final int LAST = Span.PAGE_SIDE - 1;

    /** The bit of the first square in each of a page's rows. */
    private static final long FIRST_OF_EACH_ROW = 0x0101010101010101L;

    /** A bit for each of a page's 64 squares that is filled, and their items in the order of the bits. */
    private static final class Page<T> {
        final List<T> items;
        final CellKey at;
        long filled;

        Page(CellKey at, List<T> items) {
            this.at = at;
            this.items = items;
        }

        int place(long bit) {
            return Long.bitCount(filled & (bit - 1));
        }

        void visit(long squares, Consumer<T> visitor) {
            for (long rest = squares & filled; rest != 0; rest &= rest - 1) {
                visitor.accept(items.get(place(Long.lowestOneBit(rest))));
            }
        }
    }

    private final Lattice lattice;
    private final Long2ObjectOpenHashMap<Page<T>> pages = new Long2ObjectOpenHashMap<>();

    public Grid(Lattice lattice) {
        this.lattice = lattice;
    }

    public @Nullable T get(CellKey key) {
        Page<T> page = pages.get(Span.pageOf(key).packed());
        return page == null || (page.filled & bit(key)) == 0 ? null : page.items.get(page.place(bit(key)));
    }

    /** Fills an empty square. */
    public void put(CellKey key, T item) {
        Page<T> page = pages.computeIfAbsent(
                Span.pageOf(key).packed(), packed -> new Page<>(CellKey.unpack(packed), new ArrayList<>(2)));
        page.items.add(page.place(bit(key)), item);
        page.filled |= bit(key);
    }

    /** Fills empty squares of one page, and returns a bit for each. The items are in the order of their squares. */
    public <I extends T> long putAll(CellKey pageKey, List<I> items, Function<I, CellKey> square) {
        long squares = 0;
        for (int i = 0; i < items.size(); i++) {
            squares |= bit(square.apply(items.get(i)));
        }
        if (items.isEmpty() || pages.containsKey(pageKey.packed())) {
            items.forEach(item -> put(square.apply(item), item));
        } else {
            Page<T> page = new Page<>(pageKey, new ArrayList<>(items));
            page.filled = squares;
            pages.put(pageKey.packed(), page);
        }
        return squares;
    }

    /** Gives a filled square another item. A visitor may do so. */
    public void replace(CellKey key, T item) {
        Page<T> page = requireNonNull(pages.get(Span.pageOf(key).packed()));
        page.items.set(page.place(bit(key)), item);
    }

    /** Empties those of the squares that {@link #putAll} returned which are still filled. It touches none of their items. */
    public void removeAll(CellKey pageKey, long squares) {
        Page<T> page = pages.get(pageKey.packed());
        if (page == null || (page.filled & ~squares) == 0) {
            pages.remove(pageKey.packed());
            return;
        }
        for (long rest = squares & page.filled; rest != 0; rest &= rest - 1) {
            page.items.remove(page.place(Long.lowestOneBit(rest)));
            page.filled &= ~Long.lowestOneBit(rest);
        }
    }

    /** Empties a filled square. */
    public void remove(CellKey key) {
        Page<T> page = requireNonNull(pages.get(Span.pageOf(key).packed()));
        page.items.remove(page.place(bit(key)));
        page.filled &= ~bit(key);
        if (page.filled == 0) {
            pages.remove(Span.pageOf(key).packed());
        }
    }

    /** A copy, in no order. */
    public List<T> all() {
        List<T> all = new ArrayList<>();
        pages.values().forEach(page -> all.addAll(page.items));
        return all;
    }

    /** Visits every item of the pages in a span. The visitor must not change the grid. */
    public void within(Span span, Consumer<T> visitor) {
        search(
                span.minX() * Span.PAGE_SIDE,
                span.minZ() * Span.PAGE_SIDE,
                span.maxX() * Span.PAGE_SIDE + LAST,
                span.maxZ() * Span.PAGE_SIDE + LAST,
                (page, squares) -> page.visit(squares, visitor));
    }

    /** Visits every item within a radius, and some beyond it. The visitor must not change the grid. */
    public void around(double x, double z, double radius, Consumer<T> visitor) {
        search(x, z, radius, (page, squares) -> page.visit(squares, visitor));
    }

    /**
     * Visits the items whose squares are within a radius, each with that distance. It touches no other item, which spares
     * the processor's cache. The visitor must not change the grid.
     */
    public void near(double x, double z, double radius, ObjDoubleConsumer<T> visitor) {
        search(x, z, radius, (page, squares) -> {
            for (long rest = squares & page.filled; rest != 0; rest &= rest - 1) {
                int square = Long.numberOfTrailingZeros(rest);
                CellKey key = new CellKey(
                        page.at.x() * Span.PAGE_SIDE + square / Span.PAGE_SIDE,
                        page.at.z() * Span.PAGE_SIDE + square % Span.PAGE_SIDE);
                double distance = lattice.distance(key, x, z);
                if (distance <= radius) {
                    visitor.accept(page.items.get(page.place(1L << square)), distance);
                }
            }
        });
    }

    private void search(double x, double z, double radius, ObjLongConsumer<Page<T>> visitor) {
        // A little more takes in the squares that only touch the radius, whatever the rounding.
        double reach = radius + lattice.size() / 64;
        search(
                lattice.column(x - reach),
                lattice.row(z - reach),
                lattice.column(x + reach),
                lattice.row(z + reach),
                visitor);
    }

    private void search(int minX, int minZ, int maxX, int maxZ, ObjLongConsumer<Page<T>> visitor) {
        CellKey first = Span.pageOf(new CellKey(minX, minZ));
        CellKey last = Span.pageOf(new CellKey(maxX, maxZ));
        if ((last.x() - first.x() + 1L) * (last.z() - first.z() + 1L) > 2L * pages.size() + 16) {
            for (Page<T> page : pages.values()) {
                visitor.accept(page, squares(page.at.x(), page.at.z(), minX, minZ, maxX, maxZ));
            }
            return;
        }
        for (int x = first.x(); x <= last.x(); x++) {
            for (int z = first.z(); z <= last.z(); z++) {
                Page<T> page = pages.get(CellKey.pack(x, z));
                if (page != null) {
                    visitor.accept(page, squares(x, z, minX, minZ, maxX, maxZ));
                }
            }
        }
    }

    /** The bits of a page's squares that lie in a rectangle of squares. */
    private static long squares(int pageX, int pageZ, long minX, long minZ, long maxX, long maxZ) {
        long x = (long) pageX * Span.PAGE_SIDE;
        long z = (long) pageZ * Span.PAGE_SIDE;
        long rows = bits(Math.max(minX - x, 0) * Span.PAGE_SIDE, Math.min(maxX - x, LAST) * Span.PAGE_SIDE + LAST);
        return rows & (bits(Math.max(minZ - z, 0), Math.min(maxZ - z, LAST)) * FIRST_OF_EACH_ROW);
    }

    private static long bits(long from, long to) {
        return from > to ? 0 : (-1L << from) & (-1L >>> (Long.SIZE - 1 - to));
    }

    private static long bit(CellKey key) {
        return 1L << ((key.x() & LAST) * Span.PAGE_SIDE + (key.z() & LAST));
    }
}
