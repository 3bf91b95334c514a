package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.proxy.Merger;
import dev.vicinity.internal.proxy.Models;
import dev.vicinity.internal.proxy.Reduction;
import dev.vicinity.internal.proxy.Silhouette;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A way to derive proxies. A merged proxy counts as one box until its size is known.
 *
 * @param formerLevels by layer, how many merged levels it had before, if that was more than this derivation gives
 */
public record Derivation(
        ProxyOptions options,
        Silhouette silhouette,
        int boxBytes,
        @Nullable Merger merger,
        ScenePort scene,
        Map<String, Integer> formerLevels) {
    public static Derivation of(ProxyOptions given, ScenePort scene) {
        // A copy, since the game may go on to change the options that it gave.
        ProxyOptions options = LayerHeader.derivation(LayerHeader.table(Merger.checked(given)));
        Silhouette silhouette = Silhouette.of(options, scene::measure);
        Merger merger = LayerHeader.merges(options) ? new Merger(options.material()) : null;
        return new Derivation(options, silhouette, silhouette.boxBytes(), merger, scene, new HashMap<>());
    }

    /** Refuses a wrapping map whose edge would cut a block of the top level in two. */
    public static void checkWrap(@Nullable Derivation derivation, Lattice cells) {
        int top = derivation == null ? 0 : derivation.options.levels() - 1;
        cells.blocks(1 << top).checkPeriods("level " + top + " of the merged proxies");
    }

    /** The number of merged levels: 0 for boxes, and for no proxies. */
    public static int mergedLevels(@Nullable ProxyOptions options) {
        return options != null && LayerHeader.merges(options) ? options.levels() : 0;
    }

    public boolean merges() {
        return merger != null;
    }

    public boolean readsModels() {
        return merges() || options.bounds() == ProxyOptions.Bounds.MESH;
    }

    long bytes(int records, int mergedBytes) {
        return merges() && mergedBytes > 0 ? mergedBytes : (long) boxBytes * records;
    }

    /** Off the frame thread: the encoded proxy of the records in a square. The lease may break the work off. */
    public byte[] derive(List<EntityRecord> records, double side, Relief relief, Lease lease) {
        List<EntityRecord> settled =
                records.stream().map(new OnGround(relief)::settled).toList();
        if (merger == null) {
            return Silhouette.encode(Silhouette.of(options, record -> scene.measure(record, lease))
                    .derive(settled, scene::isTravelling));
        }
        List<EntityRecord> staying =
                settled.stream().filter(root -> !scene.isTravelling(root)).toList();
        return Silhouette.encode(List.of(merger.merge(staying, side, new Models() {
            @Override
            public Reduction reduce(Table component) {
                return scene.reduce(component, lease);
            }

            @Override
            public void beforeSlowWork() {
                lease.beforeSlowWork();
            }
        })));
    }

    /** Notes the levels that a layer loses by changing to this derivation, for a bake to warn of. */
    public void noteLostLevels(Layer layer) {
        Derivation before = layer.derivation();
        int had = before == null
                ? 0
                : Math.max(mergedLevels(before.options), before.formerLevels.getOrDefault(layer.name, 0));
        if (had > mergedLevels(options)) {
            formerLevels.put(layer.name, had);
        }
    }
}
