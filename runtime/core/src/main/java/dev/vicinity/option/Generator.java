package dev.vicinity.option;

import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Makes a cell's content when a source first nears it. It must depend on nothing but the cell that it is given. */
@FunctionalInterface
public interface Generator {
    /** A cell to fill. {@code random} gives numbers from 0 up to 1, the same ones for the same seed, layer and key. */
    record Plot(String key, double minX, double minZ, double size, DoubleSupplier random) {}

    /** The records are in world space. */
    List<EntityRecord> generate(Plot cell);
}
