package dev.vicinity;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Vector3f;
import com.jme3.renderer.Camera;
import com.jme3.scene.Spatial;
import dev.vicinity.info.Added;
import dev.vicinity.info.Baked;
import dev.vicinity.info.Captured;
import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.Config;
import dev.vicinity.info.Derived;
import dev.vicinity.info.Explanation;
import dev.vicinity.info.Finding;
import dev.vicinity.info.FloorPolygon;
import dev.vicinity.info.GroundTile;
import dev.vicinity.info.LayerInfo;
import dev.vicinity.info.LayerStats;
import dev.vicinity.info.Location;
import dev.vicinity.info.MapCell;
import dev.vicinity.info.ProxyInfo;
import dev.vicinity.info.SourceInfo;
import dev.vicinity.info.Stats;
import dev.vicinity.info.StepInfo;
import dev.vicinity.info.TuningOrigins;
import dev.vicinity.internal.file.ContentFile;
import dev.vicinity.internal.file.FileKind;
import dev.vicinity.internal.scatter.Scattering;
import dev.vicinity.internal.stream.bake.BakeRequest;
import dev.vicinity.internal.stream.config.EditedConfig;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.procgen.Sieve;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.internal.why.Diagnosis;
import dev.vicinity.internal.why.Explainer;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.PulledSource;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Scatter;
import dev.vicinity.option.Settings;
import dev.vicinity.option.Tuning;
import dev.vicinity.patch.Restored;
import dev.vicinity.patch.SaveInfo;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** The streaming of one world: what is stored, around what it stands, and what stands in for the rest. */
public final class Streaming {
    private static final Pattern CELL_KEY = Pattern.compile("-?\\d+(:-?\\d+){1,2}");

    final Kernel kernel;

    Streaming(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Returns all settings as they are now in force. A change of cell size passes over the whole store. */
    public Config configure(Settings settings) {
        if (EditedConfig.looksCopied(settings)) {
            return configure(settings, config());
        }
        kernel().tuner.precedence.configure(settings, settings);
        return config();
    }

    /** The same for settings that were copied from a config and then edited. A radius that was not edited is not pinned. */
    public Config configure(Settings edited, Config copied) {
        kernel().tuner.precedence.configure(edited, new EditedConfig(edited, copied, config()).ofRule());
        return config();
    }

    /** The settings that are in force. */
    public Config config() {
        return kernel().configuration.config();
    }

    /** Makes a group of each entity with its descendants. They stay standing until the rule lets their cell go. */
    public Captured capture(Collection<Entity> entities, Filing filing) {
        return kernel().adder.capture(entities.stream().map(kernel()::live).toList(), filing);
    }

    /** Makes a group of one entity with its descendants, in the default layer. */
    public Captured capture(Entity entity) {
        return capture(List.of(entity), new Filing());
    }

    /**
     * Streams objects of the game's own, with their user data, materials and savable controls. Each moves under the
     * {@linkplain Vicinity#sceneRoot scene root} as the spatial of a new entity of its name, and returns as a copy.
     */
    public Captured captureSpatials(Collection<? extends Spatial> spatials, Filing filing) {
        return SpatialCapture.capture(kernel(), spatials, filing);
    }

    /** As {@link #captureSpatials}, for one spatial. */
    public Captured capture(Spatial spatial, Filing filing) {
        return captureSpatials(List.of(spatial), filing);
    }

    /** As {@link #captureSpatials}, for one spatial and in the default layer. */
    public Captured capture(Spatial spatial) {
        return capture(spatial, new Filing());
    }

    /** Stores a group for each record, and spawns nothing by itself. */
    public Added add(List<EntityRecord> records, Filing filing) {
        return kernel().adder.add(List.copyOf(records), filing);
    }

    /** Stores a group for each record in the default layer, and spawns nothing by itself. */
    public Added add(List<EntityRecord> records) {
        return add(records, new Filing());
    }

    /** Calls back with the handle usable, even if its group is away, and stores the change. It may wait for the disk. */
    public void edit(Entity entity, Consumer<Entity> change) {
        checkChange(kernel().own(entity));
        kernel().editor.edit(kernel().own(entity), () -> change.accept(entity));
    }

    /** Makes ordinary entities again of the groups with these roots. Returns how many groups that was. */
    public int detach(Collection<Entity> roots) {
        return kernel().remover.detach(roots.stream().map(kernel()::live).toList());
    }

    /** Drops the group with this root, destroying it if it stands. Returns whether there was one. */
    public boolean remove(long id) {
        checkChange(id);
        return kernel().remover.remove(id);
    }

    /** Drops all content, proxies and generators, destroying what stands. Radii are kept. */
    public void clear() {
        authority().beforeReset("clear");
        kernel().files.lock.barCallsDuring("clear", () -> kernel().remover.clear(null));
    }

    /** As {@link #clear()}, for one layer. */
    public void clear(String layer) {
        authority().beforeClear(requireNonNull(layer, "layer"));
        kernel().files.lock.barCallsDuring("clear", () -> kernel().remover.clear(layer));
    }

    /** Changes the settings that are given, and makes the layer if it is new. */
    public void setLayer(String name, LayerSettings settings) {
        kernel().tuner.precedence.setLayer(requireNonNull(name, "name"), settings);
    }

    /**
     * Unloads one layer and activates another. In each square the two change places in one step, once all that is to be shown
     * there is at hand. The layers under each go with it.
     */
    public void swapLayers(String from, String to) {
        kernel().swaps.swap(from, to);
    }

    /** Has a layer's cells made as sources near them. One that stays unchanged is stored nowhere, and is made again. */
    public void generate(String layer, Generator generator, GeneratorOptions options) {
        kernel().generators.add(layer, requireNonNull(generator, "generator"), Sieve.NONE, options);
    }

    /** The same with a ready generator. */
    public void scatter(String layer, Scatter scatter, GeneratorOptions options) {
        Scattering.checkRecords(scatter, kernel().world.types::check);
        Scattering scattering = new Scattering(
                layer,
                scatter,
                options,
                new Scattering.Site(() -> kernel.world.relief, kernel.manifest::torus, kernel.assets::open));
        scattering.check(config().cellSize()
                * (1 << kernel.configuration.rule(layer).cut().level()));
        kernel.avoidance.addScatter(layer, scattering, scatter, options);
    }

    /** Asks for sources at the start of every step. Returns what cancels it, and takes them away. */
    public Runnable addSourceProvider(Supplier<List<PulledSource>> provider) {
        return kernel().providers.add(requireNonNull(provider, "provider"));
    }

    /** By name. */
    public List<LayerInfo> layers() {
        return kernel().reports.layers();
    }

    /** Adds a fixed point. */
    public StreamingPoint addSource(Vector3dc position, Radii radii) {
        return addSource("", radii, source -> source.setPosition(position));
    }

    /** Adds a fixed point with any of the fields of a {@code StreamingSource}, such as {@code mode}. */
    public StreamingPoint addSource(Vector3dc position, Table fields) {
        return addSource("", Radii.NONE, source -> {
            source.setPosition(position);
            source.setFields(fields);
        });
    }

    /** Adds a source that follows a camera. */
    public StreamingPoint addSource(Camera camera, Radii radii) {
        StreamingPoint point = following(camera.getName(), radii, camera::getLocation);
        point.source.seeThrough(() -> kernel().cameras.viewOf(camera));
        return point;
    }

    /** Adds a source that follows a spatial. */
    public StreamingPoint addSource(Spatial spatial, Radii radii) {
        return following(spatial.getName(), radii, spatial::getWorldTranslation);
    }

    /** All of them, {@code StreamingSource} components too, in the order in which they came. */
    public List<SourceInfo> sources() {
        return kernel().reports.sources();
    }

    /** Gives cells bounding boxes as proxies, and keeps them true as content changes. Passes over the whole store. */
    public Derived deriveProxies(ProxyOptions options) {
        authority().beforeProxiesChange();
        return kernel().proxyEditor.derive(options);
    }

    /** The records are in world space. With none, the cell has no proxy. */
    public void setProxy(String key, List<EntityRecord> records, @Nullable String layer) {
        authority().beforeProxiesChange();
        kernel().proxyEditor.set(key, List.copyOf(records), layer);
    }

    /** As {@link #setProxy(String, List, String)}, in the default layer. */
    public void setProxy(String key, List<EntityRecord> records) {
        setProxy(key, records, null);
    }

    /** By layer and key. */
    public List<ProxyInfo> proxies() {
        return kernel().reports.proxies();
    }

    /** Cells that hold a group, by layer and key. */
    public List<CellInfo> cells(CellQuery query) {
        return kernel().reports.cells(query);
    }

    /** The key of the cell that a place is in, as one layer is cut. */
    public String cellAt(Vector3dc position, String layer) {
        return kernel().reports.cellAt(position, layer);
    }

    /** The key of the cell that a place is in, in the default layer. */
    public String cellAt(Vector3dc position) {
        return cellAt(position, Filing.DEFAULT_LAYER);
    }

    /** Null unless the id is a group's root. It may wait for the disk. */
    public @Nullable Location locate(long id) {
        return kernel().finder.locate(id);
    }

    /** Writes all that the store knows, standing groups as they are now, as one world file: whole or not at all. */
    public Baked bake(Path path) {
        return bake(path, new BakeOptions());
    }

    /** As {@link #bake(Path)}. With a previous release, entities keep the ids that they had there. */
    public Baked bake(Path path, BakeOptions options) {
        kernel().tuner.putOnEarlyTuning();
        return kernel().files
                .lock
                .call(
                        "bake",
                        () -> kernel().files
                                .baker
                                .bake(new BakeRequest(path, options.previous, kernel().mesh, options.navigation)));
    }

    /**
     * Mounts a world file, read-only, into an empty store. It costs the same at any size, but one on another file system, such
     * as a zip's, is first copied to the temporary folder, until it is closed. An exported folder is first baked there, with
     * the types of component that are defined so far.
     */
    public void open(Path path) {
        Authoring.Feed feed = kernel().feed;
        if (feed != null) {
            feed.opened(path);
        } else if (path.getFileSystem().isOpen() && Files.isDirectory(path)) {
            new FolderWorld(kernel(), path, System::nanoTime).open();
        } else {
            kernel().files.opener.open(() -> new ContentFile(path, FileKind.WORLD));
        }
    }

    /** As {@link #open(Path)}, for what {@link Class#getResource} gives. Its null, for no such resource, is refused. */
    public void open(@Nullable URL resource) {
        if (resource == null) {
            throw new InputException("there is no such resource: a name from the root of the class path begins with /");
        }

        kernel().files.opener.open(() -> ContentFile.of(resource, FileKind.WORLD));
    }

    /** If a world file is open, empties the store and lets go of the file. */
    public void close() {

        kernel().files.opener.close();
    }

    /** The SHA-256 of the open world's content, in hexadecimal; null if none is open. */
    public @Nullable String contentHash() {
        return kernel().files.openWorld.contentHash();
    }

    /** Writes all that differs from the open world, or everything if none is open: whole or not at all. */
    public void save(Path path, SaveOptions options) {
        kernel().files
                .saver
                .save(
                        path,
                        options.data,
                        options.included.stream().map(kernel()::live).toList());
    }

    /** Writes a save with no data of the game's own, and no included entity. */
    public void save(Path path) {
        save(path, new SaveOptions());
    }

    /** Puts the store back to a save of the open world or of an earlier release of it, and returns the game's own data from it. */
    public @Nullable Table restore(Path path) {
        return restoreWithReport(path).data();
    }

    /** As {@link #restore}, and says where a save of an earlier release was at odds with the open world. */
    public Restored restoreWithReport(Path path) {

        return kernel().files.restorer.restore(() -> new ContentFile(path, FileKind.SAVE));
    }

    /** Reads what a menu of slots needs of a save, and changes nothing. A file that is no save, or is damaged, is refused. */
    public SaveInfo inspect(Path path) {
        try (ContentFile file = new ContentFile(path, FileKind.SAVE)) {
            return kernel().files.saveReader.inspect(file);
        }
    }

    /** One budgeted step that waits for what it needs. No update runs and no time passes. */
    public void step() {
        kernel().tuner.putOnEarlyTuning();
        kernel().stepper.step();
    }

    /** Steps until nothing is due. Throws if callbacks keep it from settling. */
    public void flush() {
        kernel().tuner.putOnEarlyTuning();
        kernel().stepper.flush();
    }

    /** Whether all that a source there with that load radius would hold is standing. It loads nothing. */
    public boolean isReady(Vector3dc position, double radius) {
        return kernel().readiness.isReady(position, radius);
    }

    /** Calls back after the step in which it happened. Returns what cancels it. */
    public Runnable on(CellEvent.Kind kind, Consumer<CellEvent> callback) {
        return kernel().events.on(kind, callback);
    }

    /** Its cost does not grow with the world. */
    public Stats stats() {
        return kernel().statsCounter.stats();
    }

    /** The share of each layer in {@link #stats}, by name. */
    public List<LayerStats> layerStats() {
        return kernel().statsCounter.byLayer();
    }

    /** Calls back after each step, which is only measured while there is a callback. Returns what cancels it. */
    public Runnable onStep(Consumer<StepInfo> callback) {
        return kernel().meter.on(callback);
    }

    /** Why a cell is as it is. With no layer: in the default one, or else the first with content there. It may wait for the disk. */
    public Explanation explain(String key, @Nullable String layer) {
        long id = layer == null && !CELL_KEY.matcher(key).matches()
                ? kernel().keys.idOf(key)
                : 0;
        return id == 0 ? explainer().cell(key, layer) : explain(id);
    }

    /** Why an entity stands or does not. It may wait for the disk. */
    public Explanation explain(long id) {
        return explainer().entity(id);
    }

    /** What is probably wrong with the world; empty if nothing is. Its cost does not grow with the world. */
    public List<Finding> diagnose() {
        return Diagnosis.of(
                kernel().mesh,
                kernel().sources,
                kernel().configuration,
                kernel().ground,
                kernel().monitor,
                kernel().facts,
                kernel().reports,
                kernel().statsCounter,
                kernel().needs.facts);
    }

    /**
     * Puts a tuning in force, whole or not at all. A radius or a pin that it passes and does not name is carried along.
     * Sources that come later get the numbers of their name. A layer that the world lacks is refused.
     *
     * @return the tuning, with what was carried along
     */
    public Tuning applyTuning(Tuning tuning) {
        return kernel().tuner.apply(tuning);
    }

    /** The same for a {@linkplain TuningFile file}, but a layer that the world lacks is warned of, and tuned if it comes. */
    public Tuning applyTuning(Path file) {
        return kernel().tuner.apply(file);
    }

    /** Runs a level's set-up and then applies a tuning file, which is also in force for each step and bake of the set-up. */
    public Tuning setUpUnder(Path tuningFile, Runnable setUp) {
        return kernel().tuner.applyThroughout(tuningFile, setUp);
    }

    /** Where the numbers of {@link #tuning} came from. */
    public TuningOrigins tuningOrigins() {
        return kernel().tuner.origins();
    }

    /**
     * Takes tunings off some numbers, so that the game's own are in force again. Tuned numbers that then no longer fit go too.
     *
     * @return the knobs, with those that went too
     */
    public Set<Tuning.Knob> untune(Set<Tuning.Knob> knobs) {
        return kernel().tuner.untune(Set.copyOf(knobs));
    }

    /** Every number that is named now, by a script or a tuning, as against inherited. */
    public Tuning tuning() {
        return kernel().tuner.named();
    }

    /**
     * The cells that lie in an area or have a repeat there, of one layer or of all, in no order. It costs by the area,
     * or across a seam by the period, and never waits, so cells of an open world that no source is near appear in a later call.
     */
    public List<MapCell> map(CellEvent.Square area, @Nullable String layer) {
        return kernel().facts.map(area, layer);
    }

    /** The tiles of terrain in an area that collide or are about to, in no order. */
    public List<GroundTile> groundMap(CellEvent.Square area) {
        return kernel().ground.map(area);
    }

    /** The terrain's height at a place, whether or not its tiles are built. Not a number where there is no terrain. */
    public double groundHeight(double x, double z) {
        return kernel().world.relief.heightAt(x, z);
    }

    /** The polygons of the navigation mesh that lie in an area, for a map. On a map that wraps, each repeat has them. */
    public List<FloorPolygon> navigationMap(CellEvent.Square area) {
        return kernel().mesh.map(area);
    }

    /** Keeps the cells that an area overlaps loaded, in every layer that is on. No save holds it. Returns what lets go. */
    public Runnable hold(CellEvent.Square area) {
        return kernel().sources.hold(area);
    }

    private Authority authority() {
        return kernel().manifest.authority();
    }

    private void checkChange(long id) {
        if (!kernel().world.has(id)) {
            authority().checkChange(id);
        }
    }

    private Explainer explainer() {
        return new Explainer(
                kernel().mesh,
                kernel().sources,
                kernel().configuration,
                kernel().facts,
                kernel().statsCounter,
                kernel().bodySupport,
                kernel().needs.facts,
                kernel().world,
                kernel().remarks,
                authority());
    }

    private StreamingPoint following(@Nullable String name, Radii radii, Supplier<Vector3f> position) {
        return addSource(
                Objects.requireNonNullElse(name, ""),
                radii,
                source -> source.follow(into -> kernel().origin.toWorld(position.get(), into)));
    }

    private StreamingPoint addSource(String name, Radii radii, Consumer<LiveSource> place) {
        return new StreamingPoint(
                kernel().sources.add(source -> {
                    source.setName(name);
                    source.setRadii(radii);
                    place.accept(source);
                }),
                kernel.world.holder);
    }

    private Kernel kernel() {
        kernel.world.holder.check();
        return kernel;
    }
}
