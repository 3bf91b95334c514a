package dev.vicinity.internal.schedule;

import dev.vicinity.info.Config;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Store;
import dev.vicinity.record.InputException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of the world and of its layers. */
public final class Configuration {
    static final double DEFAULT_CELL_SIZE = 64;

    private final Parts parts;
    private final Sources sources;
    private final Regrid regrid;

    /** Whether the rule must be applied again. */
    boolean rulesChanged;

    /** Counts the changes to rules and budgets. */
    long revision;

    private WorldRule world = WorldRule.DEFAULT;
    private Map<String, LayerRule> layerRules = Map.of();
    private final Set<String> offered = new HashSet<>();
    private long budget = 256;
    private double budgetMs = 2;
    private Store store = Store.MEMORY;
    private Path directory;
    private boolean warnedOfUnusedRadii;

    Configuration(Parts parts, Sources sources, Regrid regrid, Path directory) {
        this.parts = parts;
        this.sources = sources;
        this.regrid = regrid;
        this.directory = directory;
    }

    public void configure(Settings settings) {
        WorldRule changed = world.changedBy(settings);
        Path oldDirectory = directory;
        moveTo(settings.directory());
        Double cellSize = settings.cellSize();
        try {
            if (cellSize != null && cellSize != parts.manifest().cellSize) {
                regrid.to(cellSize);
            }
        } catch (InputException | StoreException e) {
            moveTo(oldDirectory);
            throw e;
        }
        setWorld(changed);
        long newBudget = Objects.requireNonNullElse(settings.budget(), budget);
        double newBudgetMs = Objects.requireNonNullElse(settings.budgetMs(), budgetMs);
        revision += newBudget == budget && newBudgetMs == budgetMs ? 0 : 1;
        budget = newBudget;
        budgetMs = newBudgetMs;
        store = Objects.requireNonNullElse(settings.store(), store);
        if (settings.radii().namesAny()) {
            warnIfRadiiAreUnused();
        }
    }

    public void setWorld(WorldRule rule) {
        if (!rule.equals(world)) {
            world = rule;
            rulesChanged = true;
            revision++;
        }
    }

    public Config config() {
        Band content = world.content();
        Band far = world.far(content);
        return new Config(
                parts.manifest().cellSize,
                content.inner(),
                content.outer(),
                world.unloadFactor(),
                budget,
                budgetMs,
                far.inner(),
                far.outer(),
                store,
                directory);
    }

    public void setLayer(String name, LayerSettings settings) {
        LayerRule changed = rule(Manifest.layerName(name)).changedBy(settings);
        parts.manifest().layer(name);
        offered.remove(name);
        if (!changed.equals(rule(name))) {
            // Copied, since the trail keeps the rules as they were.
            layerRules = new HashMap<>(layerRules);
            layerRules.put(name, changed);
            rulesChanged = true;
            revision++;
        }
    }

    public void setLayerRadii(String name, Radii radii) {
        setLayer(name, naming(radii));
    }

    public Set<String> layerNames() {
        return parts.manifest().layerNames();
    }

    /** Takes a layer's settings from a file, unless the game has given it its own. */
    void offerLayer(String name, LayerRule rule) {
        if (!layerRules.containsKey(name) || offered.contains(name)) {
            setLayer(name, naming(rule.radii()).enabled(rule.enabled()));
            offered.add(name);
        }
    }

    public WorldRule world() {
        return world;
    }

    Map<String, LayerRule> layerRules() {
        return layerRules;
    }

    public LayerRule rule(String layer) {
        return layerRules.getOrDefault(layer, LayerRule.DEFAULT);
    }

    long budget() {
        return budget;
    }

    double budgetMs() {
        return budgetMs;
    }

    Store storeOr(@Nullable Store named) {
        return named == null ? store : named;
    }

    private static LayerSettings naming(Radii radii) {
        return new LayerSettings()
                .loadRadius(Objects.requireNonNullElse(radii.load(), 0.0))
                .unloadRadius(Objects.requireNonNullElse(radii.unload(), 0.0));
    }

    private void moveTo(@Nullable Path newDirectory) {
        if (newDirectory != null && !newDirectory.equals(directory)) {
            try {
                parts.archive().moveTo(newDirectory);
            } catch (StoreException e) {
                throw new InputException(StoreException.explain(e)).in("directory");
            }
            directory = newDirectory;
        }
    }

    private void warnIfRadiiAreUnused() {
        List<Anchor> all = sources.all();
        if (!warnedOfUnusedRadii
                && !all.isEmpty()
                && all.stream().allMatch(anchor -> anchor.radii().namesAny())) {
            warnedOfUnusedRadii = true;
            Log.warn(
                    "configure: every source names its own radii, which come before the world's loadRadius and unloadRadius");
        }
    }
}
