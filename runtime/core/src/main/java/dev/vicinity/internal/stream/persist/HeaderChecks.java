package dev.vicinity.internal.stream.persist;

import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import org.jspecify.annotations.Nullable;

/** Refuses a file whose settings could not be put in force, before anything has changed. */
public final class HeaderChecks {
    private final ScenePort scene;
    private final Manifest manifest;

    public HeaderChecks(ScenePort scene, Manifest manifest) {
        this.scene = scene;
        this.manifest = manifest;
    }

    public void check(Header header) {
        Lattice plain = header.grid();
        plain.checkPeriods("the world");
        check(header.derivationOfNewLayers(), plain);
        for (LayerHeader layer : header.layers()) {
            Lattice lattice = layer.rule().cut().over(header.grid());
            lattice.checkPeriods("the layer " + Values.describe(layer.name()));
            check(layer.derivation(), lattice);
            for (Layer present : manifest.layers(layer.name())) {
                if (present.generator() != null && lattice.isStacked()) {
                    throw new InputException("its layer " + Values.describe(layer.name())
                            + " has a cellHeight, which a layer with a generator cannot have");
                }
            }
        }
    }

    private void check(@Nullable ProxyOptions options, Lattice lattice) {
        if (options != null) {
            Derivation.checkWrap(Derivation.of(options, scene), lattice);
        }
    }
}
