package dev.vicinity;

import com.jme3.asset.AssetManager;
import com.jme3.math.Vector3f;
import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.asset.ArtWeights;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.callback.Subscribers;
import dev.vicinity.internal.clock.CatchUps;
import dev.vicinity.internal.clock.Journeys;
import dev.vicinity.internal.clock.Timers;
import dev.vicinity.internal.clock.WorldClock;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.cull.Culler;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.json.PrefabJson;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.presenting.LightPresenter;
import dev.vicinity.internal.presenting.PresenterDriver;
import dev.vicinity.internal.presenting.Stage;
import dev.vicinity.internal.query.Queries;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.internal.reference.NamedRefs;
import dev.vicinity.internal.render.Cameras;
import dev.vicinity.internal.render.Scene;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.store.Archive;
import dev.vicinity.internal.stream.agenda.Agenda;
import dev.vicinity.internal.stream.agenda.Whereabouts;
import dev.vicinity.internal.stream.aim.AimUpdater;
import dev.vicinity.internal.stream.aim.Cooldowns;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.internal.stream.avoid.Avoidance;
import dev.vicinity.internal.stream.cell.AwayGroups;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.CellEvents;
import dev.vicinity.internal.stream.cell.Ledger;
import dev.vicinity.internal.stream.cell.Manifest;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.config.Regridder;
import dev.vicinity.internal.stream.config.SourceSettings;
import dev.vicinity.internal.stream.edit.ContentAdder;
import dev.vicinity.internal.stream.edit.ContentRemover;
import dev.vicinity.internal.stream.edit.GroupEditor;
import dev.vicinity.internal.stream.edit.GroupFinder;
import dev.vicinity.internal.stream.edit.ProxyEditor;
import dev.vicinity.internal.stream.farfield.ProxyLoader;
import dev.vicinity.internal.stream.farfield.ProxyPrecomputer;
import dev.vicinity.internal.stream.farfield.ProxyReader;
import dev.vicinity.internal.stream.farfield.Pyramids;
import dev.vicinity.internal.stream.keys.KeyChecks;
import dev.vicinity.internal.stream.keys.KeyKeeper;
import dev.vicinity.internal.stream.keys.Keys;
import dev.vicinity.internal.stream.memory.MemoryLimit;
import dev.vicinity.internal.stream.move.Activator;
import dev.vicinity.internal.stream.move.CellReader;
import dev.vicinity.internal.stream.move.CellWork;
import dev.vicinity.internal.stream.move.Dependencies;
import dev.vicinity.internal.stream.move.GroundLink;
import dev.vicinity.internal.stream.move.LayerSwaps;
import dev.vicinity.internal.stream.move.Loader;
import dev.vicinity.internal.stream.move.Membership;
import dev.vicinity.internal.stream.move.Releaser;
import dev.vicinity.internal.stream.move.TreeRemover;
import dev.vicinity.internal.stream.needs.Needs;
import dev.vicinity.internal.stream.overlay.Successors;
import dev.vicinity.internal.stream.paging.PagePrefetcher;
import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.MeshPort;
import dev.vicinity.internal.stream.port.PhaseList;
import dev.vicinity.internal.stream.port.Progress;
import dev.vicinity.internal.stream.port.SlowDisk;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.internal.stream.procgen.CellMaker;
import dev.vicinity.internal.stream.procgen.GeneratedCellEvictor;
import dev.vicinity.internal.stream.procgen.GeneratorSeeds;
import dev.vicinity.internal.stream.procgen.Generators;
import dev.vicinity.internal.stream.procgen.TakenIds;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.internal.stream.report.CellOccupants;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.report.LoadMonitor;
import dev.vicinity.internal.stream.report.Readiness;
import dev.vicinity.internal.stream.report.Reports;
import dev.vicinity.internal.stream.report.StatsCounter;
import dev.vicinity.internal.stream.report.StepMeter;
import dev.vicinity.internal.stream.source.SourceProviders;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.internal.stream.step.Stepper;
import dev.vicinity.internal.stream.work.FaultReporter;
import dev.vicinity.internal.stream.work.FilingChecks;
import dev.vicinity.internal.tuning.Tuner;
import dev.vicinity.internal.why.Remark;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Builds the parts of one world. Only the public API sees this class: each part is given just the others that it uses.
 */
final class Kernel {
    final Callbacks callbacks = new Callbacks();
    final World world = new World(callbacks);
    final Successors successors = new Successors();
    final SceneOrigin origin = new SceneOrigin();
    final Cameras cameras = new Cameras(world, origin);
    /** The phases of a frame and of a step. {@link Schedule} fills them. */
    final PhaseList<Frame> frame = new PhaseList<>();

    final PhaseList<Step> step = new PhaseList<>();

    /** The places in a frame and a step at which the game and the modules add work. */
    final Subscribers<DoubleConsumer> updates = new Subscribers<>(callbacks, "an onUpdate callback");

    final Subscribers<Runnable> beforeStep = new Subscribers<>(callbacks, "a route");
    final PhaseList<Frame> beforeGame = new PhaseList<>();
    final PhaseList<Frame> afterGame = new PhaseList<>();
    final PhaseList<Step> beforeRule = new PhaseList<>();
    final PhaseList<Step> afterRule = new PhaseList<>();
    final PhaseList<Frame> afterStep = new PhaseList<>();
    final PhaseList<Frame> presenters = new PhaseList<>();
    final List<Runnable> beforeClose = new ArrayList<>();
    final List<Runnable> onClose = new ArrayList<>();
    final List<Function<LiveEntity, @Nullable Remark>> remarks = new ArrayList<>();

    final Assets assets;
    final Prefabs prefabs;
    final InputChecks checksInPlay = InputChecks.inPlay(world.types, new NamedRefs());
    final ArtWeights artWeights;
    final Scene scene;
    final Queries queries;

    final WorldClock worldClock;
    final Timers timers;
    final Archive archive;
    final ArtQueue artQueue;
    final SlowDisk disk;
    final Progress progress;
    final CellEvents events;
    final Manifest manifest;
    final Ledger ledger;
    final FaultReporter faults;
    final Sources sources;
    final SourceProviders providers;
    final StepMeter meter;
    final PagePrefetcher prefetcher;

    final Pyramids pyramids;
    final ProxyLoader proxyLoader;
    final Configuration configuration;
    final SourceSettings sourceSettings;

    final GroundLink ground;
    final MemoryLimit memory;
    final CellReader cellReader;
    final CellWork work;
    final LayerSwaps swaps;
    final LoadMonitor monitor;
    final AimUpdater aimUpdater;

    final Keys keys;
    final KeyChecks keyChecks;
    final Generators generators;
    final Avoidance avoidance;
    final Needs needs;
    final GroupFinder finder;
    final ContentAdder adder;
    final ContentRemover remover;
    final GroupEditor editor;
    final Whereabouts whereabouts;
    final Agenda agenda;
    final ProxyEditor proxyEditor;

    final StoreReader reader;
    final Journeys journeys;
    final KeyKeeper keyKeeper;
    final GeneratorSeeds seeds;
    final TreeRemover treeRemover;
    final Membership membership;

    final FileParts files;
    final StoredAreas storedAreas;

    final Reports reports;
    final StatsCounter statsCounter;
    final Readiness readiness;
    final FactFinder facts;
    final CellOccupants occupants;
    final BodySupport bodySupport;
    final Stepper stepper;

    final Culler culler;
    final Tuner tuner;

    double time;
    MeshPort mesh = MeshPort.NONE;

    /** Null unless an editor fills the world. */
    Authoring.@Nullable Feed feed;

    Kernel(AssetManager assetManager, Environment environment) {
        assets = new Assets(assetManager, new ArtCache(environment.artThreads()));
        prefabs = new Prefabs(assetManager, new PrefabJson());
        artWeights = new ArtWeights(assets);
        scene = new Scene(world, assets, origin, cameras, this::viewpoint, callbacks);
        queries = new Queries(world, scene, origin);
        DoubleSupplier clock = () -> time;
        // Sets the heap's reserve aside now, so that no frame pays for it.
        Headroom.checkToGrow(0);

        // The stores, and the manifest of what is in them.
        archive = new Archive(environment.worker(), environment.backends(), Log::warn);
        artQueue = new ArtQueue(environment.artThreads());
        disk = new SlowDisk(clock);
        reader = new StoreReader(archive, disk, assets.cache, artQueue, assets.uploads);
        progress = new Progress();
        events = new CellEvents(callbacks);
        manifest = new Manifest(archive, events, world);
        worldClock = new WorldClock(clock);
        timers = new Timers(world, worldClock);
        journeys = new Journeys(world, worldClock, manifest::torus);
        ledger = new Ledger(manifest, archive, world, scene, journeys, this::awayGroups);
        faults = new FaultReporter(manifest, clock, assets.cache);
        sources = new Sources(manifest, world, scene);
        providers = new SourceProviders(callbacks, sources);
        meter = new StepMeter(callbacks, sources, environment.nanoClock());
        prefetcher = new PagePrefetcher(manifest, clock);

        // The far field and the settings.
        pyramids = new Pyramids(manifest, archive);
        ProxyReader proxyReader = new ProxyReader(world, scene, reader, assets.cache);
        proxyLoader = new ProxyLoader(world, faults, proxyReader);
        Regridder regridder = new Regridder(world, scene, archive, manifest, ledger, proxyLoader);
        configuration = new Configuration(
                archive, assets.cache, assets.uploads, manifest, sources, regridder, environment.directory());
        sourceSettings = new SourceSettings(sources, configuration);
        FilingChecks filingChecks = new FilingChecks(world, manifest);

        // What lands and releases groups.
        membership = new Membership(manifest, ledger, proxyLoader, world, scene);
        treeRemover = new TreeRemover(world, scene, membership);
        Releaser releaser = new Releaser(world, scene, ledger, membership, proxyLoader, journeys, this::dependencies);
        ground = new GroundLink(world, manifest, ledger, releaser, clock);
        cellReader = new CellReader(world, scene, reader, assets.cache, ledger.rows);
        Loader loader = new Loader(
                world,
                manifest.queues,
                ledger,
                faults,
                cellReader,
                ground,
                proxyLoader,
                releaser,
                meter,
                this::dependencies);
        Activator activator = new Activator(world, ledger, proxyLoader, releaser, meter);
        memory = new MemoryLimit(
                manifest,
                sources,
                configuration,
                assets.cache,
                clock,
                this::neededBy,
                () -> dependencies().awaitedToLeave());
        work = new CellWork(
                manifest.queues, memory.guard(loader), releaser, proxyLoader, pyramids, activator, this::dependencies);
        swaps = new LayerSwaps(world, manifest, ledger, configuration, proxyLoader);
        Cooldowns cooldowns = new Cooldowns(clock);
        monitor = new LoadMonitor(manifest, sources, configuration, work, meter, clock);
        aimUpdater = new AimUpdater(manifest, sources, configuration, monitor, cooldowns, pyramids, memory::isCut);

        // Generators, and the calls that change the store.
        keys = new Keys(world, archive, manifest, this::groupHolding);
        keyChecks = new KeyChecks(keys);
        keyKeeper = new KeyKeeper(world, keys);
        seeds = new GeneratorSeeds(manifest, new TakenIds(world, archive, manifest));
        GeneratedCellEvictor evictor =
                new GeneratedCellEvictor(world, archive, manifest, ledger, proxyLoader, releaser);
        CellMaker maker =
                new CellMaker(world, manifest, ledger, treeRemover, filingChecks, keyChecks, seeds, callbacks);
        generators = new Generators(world, manifest, maker, configuration, seeds, evictor, callbacks, clock);
        avoidance = new Avoidance(world, scene, archive, manifest, ledger, generators, maker, evictor, clock);
        needs = new Needs(
                world,
                scene,
                archive,
                reader,
                manifest,
                ledger,
                faults,
                ground,
                loader,
                activator,
                generators,
                journeys,
                callbacks,
                memory.neededReads,
                clock);
        finder = new GroupFinder(world, scene, archive, manifest, generators, journeys);
        adder = new ContentAdder(
                world, scene, archive, manifest, ledger, filingChecks, keyChecks, membership, configuration);
        remover = new ContentRemover(
                world, archive, manifest, ledger, treeRemover, seeds, membership, proxyLoader, finder, generators);
        editor = new GroupEditor(world, ledger, finder, journeys, callbacks);
        whereabouts = new Whereabouts(world, archive, manifest, ledger, finder, journeys);
        agenda = new Agenda(
                world, archive, manifest, configuration, worldClock, clock, timers, journeys, editor, whereabouts);
        ProxyPrecomputer precomputer = new ProxyPrecomputer(world, archive, assets.cache, manifest, progress);
        proxyEditor = new ProxyEditor(
                world, scene, archive, manifest, ledger, pyramids, precomputer, proxyLoader, configuration, generators);

        files = new FileParts(this);
        storedAreas = new StoredAreas(manifest, configuration, archive, world, files.openWorld::file);

        // What answers questions, and what runs the steps.
        reports = new Reports(manifest, sources, configuration, memory);
        statsCounter = new StatsCounter(assets.cache, manifest, ledger, sources, step);
        readiness = new Readiness(manifest, sources, configuration, ground, memory, needs.facts);
        facts = new FactFinder(
                world,
                scene,
                manifest,
                sources,
                configuration,
                ground,
                cooldowns,
                memory,
                finder,
                timers,
                journeys,
                callbacks);
        occupants = new CellOccupants(manifest, world);
        bodySupport = new BodySupport(manifest, clock, memory);
        stepper =
                new Stepper(step, manifest, configuration, generators, scene, disk, callbacks, environment.nanoClock());

        scene.setGrid(manifest.grid());
        manifest.listen(pyramids);
        world.listen(membership);
        world.listen(sources);
        world.listen(sourceSettings);
        world.listen(files.componentHistory);
        world.listen(keyKeeper);
        CatchUps catchUps = new CatchUps(world, worldClock);
        world.hooks.beforeFirstStart(catchUps::beforeStart);
        world.listen(catchUps);
        world.listen(timers);
        world.listen(journeys);
        culler = new Culler(world, assets, scene, cameras, origin, callbacks);
        tuner = new Tuner(sources, configuration);
        present(new LightPresenter(scene.lamps), Builtin.LIGHT_FIELDS, true);
    }

    /** Has a presenter show its type, which has that schema, on all that stands now or later. */
    <T> void present(Presenter<T> presenter, Schema schema, boolean isBuiltIn) {
        PresenterDriver<T> driver = new PresenterDriver<>(
                presenter, schema, isBuiltIn, new Stage(world, scene.root(), origin, assets, callbacks));
        scene.prepareWith(driver::prepare);
        origin.onRedraw(driver::moveAll);
        presenters.add(frame -> driver.frame(frame.dt()));
        onClose.add(driver::close);
        world.listen(driver);
        world.components.refreshWith(presenter.type(), driver::storing);
        world.all().stream().filter(entity -> !entity.isDormant()).forEach(driver::shown);
    }

    /** In the scene: at the camera, or with none at the first source. */
    Vector3f viewpoint() {
        Vector3d place = new Vector3d();
        if (!cameras.findEye(place) && !sources.placeOfFirst(place)) {
            return new Vector3f();
        }
        place.add(origin.towardViewer(place.x, place.z));
        return origin.toScene(place.x, place.y, place.z);
    }

    Entity handle(LiveEntity entity) {
        return new Entity(this, entity.id);
    }

    List<Entity> handles(List<LiveEntity> entities) {
        return entities.stream().map(this::handle).toList();
    }

    /** The standing entity of a handle of this world. */
    LiveEntity live(Entity handle) {
        return world.require(own(handle));
    }

    long own(Entity handle) {
        if (handle.kernel != this) {
            throw new InputException("entity " + handle.id() + " belongs to another world");
        }
        return handle.id();
    }

    /** The finder is built later than the keys, since it needs the generators, which check keys. */
    private Keys.@Nullable Stored groupHolding(long id, boolean generate) {
        return finder.holding(id, generate);
    }

    private MemoryLimit.Needed neededBy(Cell cell) {
        return needs.facts.neededBy(cell);
    }

    private Dependencies dependencies() {
        return needs;
    }

    private AwayGroups awayGroups() {
        return agenda;
    }

    void close() {
        beforeClose.forEach(Runnable::run);
        assets.cache.stopLoading();

        archive.close();
        artQueue.close();
        files.openWorld.releaseFile();
        onClose.forEach(Runnable::run);
        scene.close();
        assets.cache.close();
    }
}
