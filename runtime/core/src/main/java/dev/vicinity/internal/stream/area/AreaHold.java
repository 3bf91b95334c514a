package dev.vicinity.internal.stream.area;

import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.cell.BakedManifest;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.procgen.LayerGenerator;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the generated cells around an area made, without loading them. */
public final class AreaHold implements AutoCloseable {
    private record Held(LayerGenerator generator, CellKey key) {}

    private final Manifest manifest;
    private final World world;
    private final List<Held> held = new ArrayList<>(0);

    AreaHold(Manifest manifest, World world) {
        this.manifest = manifest;
        this.world = world;
    }

    /** Whether all its cells are made, on the ground as it is now. */
    public boolean isMade() {
        return held.stream().allMatch(this::isMade);
    }

    /** Why further steps will not make the rest, as the clause that follows "because"; null if they will. */
    public @Nullable String whyStuck() {
        for (Held each : held) {
            if (!isMade(each)) {
                Layer layer = each.generator.layer;
                if (!manifest.queues.isLoading()) {
                    return "loading is paused, so nothing is generated";
                } else if (each.generator.failed.containsKey(each.key)) {
                    return "the generator of layer " + Values.describe(layer.name) + " has failed for cell " + each.key;
                } else if (layer.pages() != null && layer.pages().unreadablePages() > 0) {
                    return "the manifest of layer " + Values.describe(layer.name) + " cannot be read";
                }
            }
        }
        return null;
    }

    @Override
    public void close() {
        held.forEach(each -> each.generator.hold(each.key, -1));
        held.clear();
    }

    void add(LayerGenerator generator, CellKey key) {
        held.add(new Held(generator, key));
        generator.hold(key, 1);
        BakedManifest pages = generator.layer.pages();
        if (pages != null && !pages.knows(key)) {
            // The pages to read are worked out along with the aims.
            manifest.setAimsStale(true);
        }
    }

    private boolean isMade(Held each) {
        return each.generator.layer.generator() != each.generator
                || (each.generator.hasMade(each.key) && each.generator.isOn(world.relief));
    }
}
