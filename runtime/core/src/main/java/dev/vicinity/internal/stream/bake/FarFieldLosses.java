package dev.vicinity.internal.stream.bake;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Warns, once a bake has succeeded, of each layer with less of a far field than was asked for, or than it had. */
final class FarFieldLosses {
    private final Path target;

    /** The layers of the file that the bake replaces. */
    private final List<LayerHeader> before;

    /** By layer: how many proxies were not stored, for each cause, and the first art that was missing. */
    private final Map<String, Integer> withoutTerrain = new TreeMap<>();

    private final Map<String, Integer> withoutArt = new TreeMap<>();
    private final Map<String, String> firstMissing = new TreeMap<>();

    FarFieldLosses(Path target) {
        this.target = target;
        this.before = layersOf(target);
    }

    void noteMissingTerrain(String layer) {
        withoutTerrain.merge(layer, 1, Integer::sum);
    }

    void noteMissingArt(String layer, String name) {
        withoutArt.merge(layer, 1, Integer::sum);
        firstMissing.putIfAbsent(layer, name);
    }

    void warn(List<Layer> layers) {
        withoutTerrain.forEach((layer, count) -> Log.warn(notStored(layer, count)
                + "content there is onGround, and the bake has no terrain. Set the terrain up before the bake;"
                + " for vicinity bake, give a script that does so as an input"));
        withoutArt.forEach((layer, count) -> Log.warn(notStored(layer, count)
                + Values.describe(firstMissing.get(layer))
                + " could not be loaded. Bake again when all its art is in the project folder"));
        Set<String> seen = new HashSet<>();
        for (Layer layer : layers) {
            if (layer.groups() > 0 && seen.add(layer.name)) {
                warnIfReduced(
                        layer, layers.stream().anyMatch(each -> each.name.equals(layer.name) && each.proxies() > 0));
            }
        }
    }

    private void warnIfReduced(Layer layer, boolean hasProxies) {
        Derivation now = layer.derivation();
        int levels = Derivation.mergedLevels(now == null ? null : now.options());
        int had = now == null ? 0 : now.formerLevels().getOrDefault(layer.name, 0);
        String where = had > levels
                ? ""
                : " in the " + Values.describe(String.valueOf(target.getFileName())) + " that this bake replaced";
        boolean hadProxies = false;
        for (LayerHeader old : before) {
            if (old.name().equals(layer.name) && old.totals().proxies() > 0) {
                had = Math.max(had, Derivation.mergedLevels(old.derivation()));
                hadProxies = true;
            }
        }
        String lost = "the layer " + Values.describe(layer.name) + " loses its far field: it had ";
        if (had > levels) {
            Log.warn(lost + merged(had) + where + ", and now has "
                    + (levels > 0 ? merged(levels) : now == null ? "none" : "boxes")
                    + ". To keep them, bake with --proxies merged --levels " + had + ", or call deriveProxies so");
        } else if (hadProxies && !hasProxies) {
            Log.warn(lost + "proxies" + where
                    + ", and now has none. To keep them, bake with --proxies, or call deriveProxies or setProxy");
        }
    }

    private static String merged(int levels) {
        return levels + (levels == 1 ? " level" : " levels") + " of merged proxies";
    }

    private static String notStored(String layer, int proxies) {
        return "the far field of the layer " + Values.describe(layer) + " is not all stored, so the game must derive "
                + proxies + " of its proxies and the levels above them as it runs: ";
    }

    private static List<LayerHeader> layersOf(Path path) {
        if (!Files.exists(path)) {
            return List.of();
        }
        try (ContentFile file = new ContentFile(path, FileKind.WORLD)) {
            return file.header().layers();
        } catch (InputException | StoreException emptyOrDamaged) {
            return List.of();
        }
    }
}
