package dev.vicinity.internal.schedule;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.art.ArtQueue;
import dev.vicinity.internal.art.Headroom;
import dev.vicinity.internal.callback.Callbacks;
import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Archive;
import java.util.function.DoubleSupplier;

/** Puts the parts of streaming together. */
public final class Streamer {
    public final CellEvents events;
    public final Sources sources;
    public final Configuration configuration;
    public final ContentAdder adder;
    public final GroupFinder finder;
    public final ContentRemover remover;
    public final GroupEditor editor;
    public final ProxyEditor proxyEditor;
    public final Reports reports;
    public final Stepper stepper;
    public final WorldOpener opener;
    public final Baker baker;
    public final Progress progress = new Progress();
    public final Saver saver;
    public final Restorer restorer;

    public final FactFinder facts;
    public final CellOccupants occupants;
    public final LoadMonitor monitor;
    public final StepMeter meter;
    public final SlowDisk disk;
    public final GroundLink ground;
    public final SourceProviders providers;
    public final Generators generators;
    public final BodySupport bodySupport;
    public final LayerSwaps swaps;

    final Callbacks callbacks;
    final DoubleSupplier time;
final Pyramids pyramids;
final Manifest manifest;
    final ProxyLoader proxyLoader;
    final Loader loader;
    final Releaser releaser;
    final AimUpdater aimUpdater;
    final Cooldowns cooldowns;
    final PagePrefetcher prefetcher;
    final SourceSettings sourceSettings;

    private final Archive archive;
    private final ArtQueue artQueue;

    /** {@code time} is engine time in seconds, by which retries are paced. */
    public Streamer(
            World world, ScenePort scene, ArtCache art, Callbacks callbacks, DoubleSupplier time, Environment environment) {
        // Held back from the start, so that no frame pays for it.
        Headroom.checkToGrow(0);
        this.callbacks = callbacks;
        this.time = time;
        events = new CellEvents(callbacks);
        archive = new Archive(environment.worker(), environment.backends(), Log::warn);
        manifest = new Manifest(archive, events, world);
pyramids = new Pyramids(manifest, archive);
manifest.listen(pyramids);
        Ledger ledger = new Ledger(manifest, archive, world, scene);
        disk = new SlowDisk(time);
        ground = new GroundLink(world, manifest);
        bodySupport = new BodySupport(manifest, time);
        artQueue = new ArtQueue(environment.artThreads());
        Parts parts = new Parts(
                world,
                scene,
                archive,
                manifest,
                ledger,
                new FaultReporter(manifest, events, time, art),
                disk,
                ground,
                art, artQueue, pyramids);

        proxyLoader = new ProxyLoader(parts);
        Membership membership = new Membership(manifest, ledger, proxyLoader, world);
        sources = new Sources(manifest, world, scene);
        providers = new SourceProviders(callbacks, sources);
        cooldowns = new Cooldowns(time);
        generators = new Generators(parts, this);
        swaps = new LayerSwaps(parts, this);
        meter = new StepMeter(callbacks, sources, environment.nanoClock());
        monitor = new LoadMonitor(this);
        configuration = new Configuration(parts, sources, new Regridder(parts, proxyLoader), environment.directory());
        sourceSettings = new SourceSettings(sources, configuration);
        aimUpdater = new AimUpdater(manifest, sources, configuration, monitor, cooldowns, pyramids);
        loader = new Loader(parts, proxyLoader, meter);
        releaser = new Releaser(parts, membership, proxyLoader);
        adder = new ContentAdder(parts, membership, configuration);
        finder = new GroupFinder(parts, generators);
        remover = new ContentRemover(parts, membership, proxyLoader, finder, generators);
        editor = new GroupEditor(parts, finder, callbacks);
        proxyEditor = new ProxyEditor(parts, proxyLoader, configuration, generators, progress);
        prefetcher = new PagePrefetcher(manifest, time);
        opener = new WorldOpener(parts, configuration, remover);
        baker = new Baker(parts, configuration, generators, finder, progress);
        saver = new Saver(parts, configuration, opener, generators.seeds);
        restorer = new Restorer(parts, this);
        reports = new Reports(parts, this);
        facts = new FactFinder(parts, this);
        occupants = new CellOccupants(manifest, world);
        stepper = new Stepper(parts, this, environment.nanoClock());

        scene.setGrid(manifest.cellSize(), manifest.torus());
        world.listen(membership);
        world.listen(sources);
        world.listen(sourceSettings);
    }

    public static boolean isInProxy(LiveEntity entity) {
        return entity.owner instanceof LiveProxy;
    }

    public void close() {
        archive.close();
        artQueue.close();
        opener.releaseFile();
    }
}
