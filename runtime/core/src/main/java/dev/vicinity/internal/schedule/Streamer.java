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
    public final Events events;
    public final Sources sources;
    public final Configuration configuration;
    public final Intake intake;
    public final Finder finder;
    public final Removal removal;
    public final Editor editor;
    public final Proxies proxies;
    public final Reports reports;
    public final Stepper stepper;
    public final Mounting mounting;
    public final Baker baker;
    public final Progress progress = new Progress();
    public final Saver saver;
    public final Restorer restorer;

    public final Inquiry inquiry;
    public final Occupants occupants;
    public final Symptoms symptoms;
    public final Gauge gauge;
    public final SlowDisk disk;
    public final Grounding grounding;
    public final Providers providers;
    public final Generation generation;
    public final Supports supports;
    public final Swaps swaps;

    final Callbacks callbacks;
    final DoubleSupplier time;
    final StandIns standIns;
    final Loader loader;
    final Releaser releaser;
    final Aims aims;
    final Cooldowns cooldowns;
    final Pager pager;
    final SourceSettings sourceSettings;

    private final Archive archive;
    private final ArtQueue artQueue;

    /** {@code time} is engine time in seconds, by which retries are paced. */
    public Streamer(
            World world, Stage stage, ArtCache art, Callbacks callbacks, DoubleSupplier time, Machinery machinery) {
        // Held back from the start, so that no frame pays for it.
        Headroom.checkToGrow(0);
        this.callbacks = callbacks;
        this.time = time;
        events = new Events(callbacks);
        archive = new Archive(machinery.worker(), machinery.backends(), Log::warn);
        Manifest manifest = new Manifest(archive, events, world);
        Ledger ledger = new Ledger(manifest, archive, world, stage);
        disk = new SlowDisk(time);
        grounding = new Grounding(world, manifest);
        supports = new Supports(manifest, time);
        artQueue = new ArtQueue(machinery.artThreads());
        Parts parts = new Parts(
                world,
                stage,
                archive,
                manifest,
                ledger,
                new Faults(manifest, events, time, art),
                disk,
                grounding,
                art,
                artQueue);

        standIns = new StandIns(parts);
        Membership membership = new Membership(manifest, ledger, standIns, world);
        sources = new Sources(manifest, world, stage);
        providers = new Providers(callbacks, sources);
        cooldowns = new Cooldowns(time);
        generation = new Generation(parts, this);
        swaps = new Swaps(parts, this);
        gauge = new Gauge(callbacks, sources, machinery.nanoClock());
        symptoms = new Symptoms(this);
        configuration = new Configuration(parts, sources, new Regrid(parts, standIns), machinery.directory());
        sourceSettings = new SourceSettings(sources, configuration);
        aims = new Aims(manifest, sources, configuration, symptoms, cooldowns);
        loader = new Loader(parts, standIns, gauge);
        releaser = new Releaser(parts, membership, standIns);
        intake = new Intake(parts, membership, configuration);
        finder = new Finder(parts, generation);
        removal = new Removal(parts, membership, standIns, finder, generation);
        editor = new Editor(parts, finder, callbacks);
        proxies = new Proxies(parts, standIns, configuration, generation, progress);
        pager = new Pager(manifest, time);
        mounting = new Mounting(parts, configuration, removal);
        baker = new Baker(parts, configuration, generation, finder, progress);
        saver = new Saver(parts, configuration, mounting, generation.seeds);
        restorer = new Restorer(parts, this);
        reports = new Reports(parts, this);
        inquiry = new Inquiry(parts, this);
        occupants = new Occupants(manifest, world);
        stepper = new Stepper(parts, this, machinery.nanoClock());

        stage.setGrid(manifest.cellSize, manifest.torus);
        world.listen(membership);
        world.listen(sources);
        world.listen(sourceSettings);
    }

    public static boolean isInProxy(LiveEntity entity) {
        return entity.owner instanceof StandIn;
    }

    public void close() {
        archive.close();
        artQueue.close();
        mounting.releaseFile();
    }
}
