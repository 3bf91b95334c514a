package dev.vicinity.internal.schedule;

import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import org.jspecify.annotations.Nullable;

/** Refuses a file whose settings could not be put in force, before anything has changed. */
final class HeaderChecks {
    private HeaderChecks() {}

    static void check(Header header, Parts parts) {
        Lattice plain = Cut.PLAIN.over(header.cellSize(), header.torus());
        plain.checkPeriods("the world");
        check(header.derivationOfNewLayers(), plain, parts);
        for (LayerHeader layer : header.layers()) {
            Lattice lattice = layer.rule().cut().over(header.cellSize(), header.torus());
            lattice.checkPeriods("the layer " + Values.describe(layer.name()));
            check(layer.derivation(), lattice, parts);
            for (Layer present : parts.manifest().layers(layer.name())) {
                if (present.generator() != null && lattice.isStacked()) {
                    throw new InputException("its layer " + Values.describe(layer.name())
                            + " has a cellHeight, which a layer with a generator cannot have");
                }
            }
        }
    }

    private static void check(@Nullable ProxyOptions options, Lattice lattice, Parts parts) {
        if (options != null) {
            Derivation.checkWrap(Derivation.of(options, parts.scene()), lattice);
        }
    }
}
