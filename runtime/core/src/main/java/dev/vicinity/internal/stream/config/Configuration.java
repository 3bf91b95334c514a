package dev.vicinity.internal.stream.config;

import dev.vicinity.info.Config;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.file.Header;
import dev.vicinity.internal.file.LayerHeader;
import dev.vicinity.internal.residency.Band;
import dev.vicinity.internal.residency.LayerRule;
import dev.vicinity.internal.residency.Rulebook;
import dev.vicinity.internal.residency.Source;
import dev.vicinity.internal.residency.WorldRule;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Layer;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.cell.WorkQueues;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.internal.upload.Uploads;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.LayerState;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Side;
import dev.vicinity.option.Store;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of the world and of its layers. */
public final class Configuration {
    /** How a world is cut into cells. */
    public record Shape(Lattice grid, Map<String, Cut> cuts) {}

    private final Archive archive;
    private final ArtCache art;
    private final Uploads uploads;
    private final Manifest manifest;
    private final Sources sources;
    private final Regridder regridder;

    /** Whether the rule must be applied again. */
    private boolean rulesChanged;

    /** Counts the changes to rules and budgets. */
    private long revision;

    private Rulebook rules = Rulebook.DEFAULT;

    /** The layers whose settings came from a file, and not from the game. */
    private final Set<String> setByFile = new HashSet<>();

    private long budget = 256;
    private double budgetMs = 2;
    private int shardSize = 16;
    private Store store = Store.MEMORY;
    private Path directory;
    private boolean warnedOfUnusedRadii;

    public Configuration(
            Archive archive,
            ArtCache art,
            Uploads uploads,
            Manifest manifest,
            Sources sources,
            Regridder regridder,
            Path directory) {
        this.archive = archive;
        this.art = art;
        this.uploads = uploads;
        this.manifest = manifest;
        this.sources = sources;
        this.regridder = regridder;
        this.directory = directory;
    }

    public void configure(Settings settings) {
        configure(settings, settings);
    }

    /** Takes the radii, the cooldown and the wrap from {@code ofRule}, and the rest from {@code settings}. */
    public void configure(Settings settings, Settings ofRule) {
        WorldRule changed = rules.world().changedBy(ofRule);
        int newShardSize = Objects.requireNonNullElse(settings.shardSize(), shardSize);
        if (newShardSize != shardSize) {
            manifest.authority().beforeReset("a change of shardSize");
        }
        Lattice before = manifest.grid();
        Lattice grid = before.withSize(Objects.requireNonNullElse(settings.cellSize(), before.size()))
                .withOrigin(
                        Objects.requireNonNullElse(settings.gridOriginX(), before.originX()),
                        Objects.requireNonNullElse(settings.gridOriginZ(), before.originZ()));
        Path oldDirectory = directory;
        moveTo(settings.directory());
        try {
            apply(rules.with(changed), grid);
        } catch (InputException | StoreException e) {
            moveTo(oldDirectory);
            String setting = !changed.torus().hasPeriodsOf(before.torus())
                    ? "wrap"
                    : grid.size() != before.size() ? "cellSize" : "gridOrigin";
            throw e instanceof InputException refusal ? refusal.in(setting) : e;
        }
        long newBudget = Objects.requireNonNullElse(settings.budget(), budget);
        double newBudgetMs = Objects.requireNonNullElse(settings.budgetMs(), budgetMs);
        revision += newBudget == budget && newBudgetMs == budgetMs ? 0 : 1;
        revision += settings.memoryLimit() == null || settings.memoryLimit() == art.limit.bytes() ? 0 : 1;
        shardSize = newShardSize;
        budget = newBudget;
        budgetMs = newBudgetMs;
        store = Objects.requireNonNullElse(settings.store(), store);
        Optional.ofNullable(settings.artCache()).ifPresent(art::setCapacity);
        Optional.ofNullable(settings.memoryLimit()).ifPresent(art.limit::setBytes);
        Optional.ofNullable(settings.uploadBytes()).ifPresent(uploads::setLimit);
        WorkQueues queues = manifest.queues;
        queues.allow(
                Objects.requireNonNullElse(settings.loading(), queues.isLoading()),
                Objects.requireNonNullElse(settings.unloading(), queues.isUnloading()));
        if (ofRule.radii().namesAny()) {
            warnIfRadiiAreUnused();
        }
    }

    public void setWorld(WorldRule rule) {
        apply(rules.with(rule), manifest.grid());
    }

    public void setSide(Side side) {
        apply(new Rulebook(rules.world(), rules.layers(), side), manifest.grid());
    }

    public Config config() {
        WorldRule world = world();
        Band content = world.content();
        Band far = world.far(content);
        Band active = world.active(new Source(0, 0, Radii.NONE, false), LayerRule.DEFAULT, content);
        return new Config(
                manifest.cellSize(),
                new Config.GridOrigin(manifest.grid().originX(), manifest.grid().originZ()),
                content.inner(),
                content.outer(),
                world.unloadFactor(),
                budget,
                budgetMs,
                far.inner(),
                far.outer(),
                store,
                directory,
                active == null ? null : active.inner(),
                active == null ? null : active.outer(),
                world.cooldown(),
                manifest.queues.isLoading(),
                manifest.queues.isUnloading(),
                world.torus().wraps()
                        ? new Config.Wrap(world.torus().x(), world.torus().z())
                        : null,
                art.capacity(),
                art.limit.bytes(),
                uploads.limit(),
                shardSize);
    }

    public void setLayer(String name, LayerSettings settings) {
        LayerRule changed = rule(Manifest.layerName(name)).changedBy(settings);
        Rulebook next = rules.with(name, changed);
        changed.cut().over(manifest.grid()).checkPeriods("the layer " + Values.describe(name));
        Layer.Generator generator = manifest.layer(name).generator();
        if (generator != null) {
            generator.check(changed);
        }
        apply(changed.equals(rule(name)) ? rules : next, manifest.grid());
        setByFile.remove(name);
    }

    /** Sets a checked rule that keeps the layer's cells. Settings from a file still count as the file's. */
    public void adjustLayer(String name, LayerRule rule) {
        if (!rules.layers().containsKey(name)) {
            setByFile.add(name);
        }
        apply(rules.with(name, rule), manifest.grid());
    }

    /** Counts a layer's settings as the game's own, which a world file does not replace. */
    public void keepOverFiles(String name) {
        setByFile.remove(name);
    }

    public long revision() {
        return revision;
    }

    public Set<String> layerNames() {
        return manifest.layerNames();
    }

    public List<String> namesOfGamesLayers() {
        return manifest.namesOfGamesLayers();
    }

    public Rulebook rules() {
        return rules;
    }

    public WorldRule world() {
        return rules.world();
    }

    public LayerRule rule(String layer) {
        return rules.layer(layer);
    }

    /** Changes a layer's state. Settings that came from a file still count as the file's. */
    public void setState(String name, LayerState state) {
        adjustLayer(name, rule(name).with(state, rule(name).cut()));
    }

    /**
     * Takes the settings of a world file into an empty store. What the game has set for a layer stays, but for the size
     * of its cells.
     */
    public void adopt(Header header) {
        Set<String> taken = new HashSet<>();
        apply(adopted(header, taken), header.grid());
        setByFile.addAll(taken);
    }

    /** The same for one layer. */
    public void adopt(String name, LayerRule ofFile) {
        Set<String> taken = new HashSet<>();
        apply(rules.with(Manifest.layerName(name), adopted(name, ofFile, taken)), manifest.grid());
        setByFile.addAll(taken);
    }

    /** Refuses what {@link #adopt(Header)} would refuse of an empty store. */
    public void checkAdoption(Header header) {
        checkCells(adopted(header, new HashSet<>()), header.grid());
    }

    public boolean haveRulesChanged() {
        return rulesChanged;
    }

    public void noteRulesApplied() {
        rulesChanged = false;
    }

    public Shape shape() {
        Map<String, Cut> cuts = new HashMap<>();
        rules.layers().forEach((name, rule) -> cuts.put(name, rule.cut()));
        cuts.values().removeIf(Cut.PLAIN::equals);
        return new Shape(manifest.grid(), cuts);
    }

    /** A layer that the shape lacks gets plain cells. */
    public void reshape(Shape shape) {
        Rulebook next = rules.with(world().with(shape.grid().torus()));
        shape.cuts().keySet().forEach(manifest::layer);
        for (String name : layerNames()) {
            Cut cut = shape.cuts().getOrDefault(name, Cut.PLAIN);
            next = cut.equals(rule(name).cut())
                    ? next
                    : next.with(name, rule(name).with(rule(name).state(), cut));
        }
        apply(next, shape.grid());
    }

    public long budget() {
        return budget;
    }

    public double budgetMs() {
        return budgetMs;
    }

    public Store storeOr(@Nullable Store named) {
        return named == null ? store : named;
    }

    /** Refuses rules whose cells do not fit the map or the terrain, whatever the store holds. */
    private void checkCells(Rulebook next, Lattice grid) {
        checkWrap(grid.torus());
        grid.checkPeriods("the world");
        next.layers().forEach((name, rule) -> rule.cut().over(grid).checkPeriods("the layer " + Values.describe(name)));
    }

    private void checkWrap(Torus torus) {
        if (torus.wraps() && manifest.hasGround()) {
            throw new InputException("a world with terrain cannot wrap, since a landscape does not repeat");
        }
    }

    private Rulebook adopted(Header header, Set<String> taken) {
        Rulebook next = rules.with(world().with(header.torus()));
        for (LayerHeader layer : header.layers()) {
            next = next.with(layer.name(), adopted(layer.name(), layer.rule(), taken));
        }
        return next;
    }

    private LayerRule adopted(String name, LayerRule ofFile, Set<String> taken) {
        if (!rules.layers().containsKey(name) || setByFile.contains(name)) {
            taken.add(name);
            return ofFile;
        }
        LayerRule own = rule(name);
        return new LayerRule(own.radii(), true)
                .changedBy(ofFile.further())
                .changedBy(own.further())
                .with(own.state(), ofFile.cut());
    }

    /** The periods of the map are those of the rules, and it begins at the origin of the squares. */
    private void apply(Rulebook asked, Lattice squares) {
        Lattice grid = squares.on(asked.world().torus());
        Rulebook next = asked.with(asked.world().with(grid.torus()));
        if (next.equals(rules) && grid.equals(manifest.grid())) {
            return;
        }
        checkWrap(next.world().torus());
        Runnable takeEffect = () -> {
            rules = next;
            rulesChanged = true;
            revision++;
            sources.heedHeight(next.heedsHeight());
        };
        next.layers().forEach((name, rule) -> next.lineage(name).forEach(manifest::layer));
        boolean sameCells = grid.equals(manifest.grid())
                && layerNames().stream()
                        .allMatch(
                                name -> next.layer(name).cut().equals(rule(name).cut()));
        if (sameCells) {
            takeEffect.run();
        } else {
            regridder.regrid(grid, next, takeEffect);
        }
    }

    private void moveTo(@Nullable Path newDirectory) {
        if (newDirectory != null && !newDirectory.equals(directory)) {
            try {
                archive.moveTo(newDirectory);
            } catch (StoreException e) {
                throw new InputException(StoreException.explain(e)).in("directory");
            }
            directory = newDirectory;
        }
    }

    private void warnIfRadiiAreUnused() {
        List<LiveSource> all = sources.all();
        if (!warnedOfUnusedRadii
                && !all.isEmpty()
                && all.stream().allMatch(source -> source.radii().namesAny())) {
            warnedOfUnusedRadii = true;
            Log.warn(
                    "configure: every source names its own radii, which come before the world's loadRadius and unloadRadius");
        }
    }
}
