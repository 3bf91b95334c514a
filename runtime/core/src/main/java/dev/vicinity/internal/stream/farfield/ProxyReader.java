package dev.vicinity.internal.stream.farfield;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.art.ArtCache;
import dev.vicinity.internal.codec.DamagedDataException;
import dev.vicinity.internal.codec.RecordReader;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.OnGround;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.store.Shelves;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.cell.Derivation;
import dev.vicinity.internal.stream.cell.LiveProxy;
import dev.vicinity.internal.stream.cell.ProxySlot;
import dev.vicinity.internal.stream.port.Budget;
import dev.vicinity.internal.stream.port.PreparedRead;
import dev.vicinity.internal.stream.port.ScenePort;
import dev.vicinity.internal.stream.port.StoreReader;
import dev.vicinity.option.Store;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Has the worker read or derive a cell's proxy, and load its art. */
public final class ProxyReader {
    private final World world;
    private final ScenePort scene;
    private final StoreReader reader;
    private final ArtCache art;

    /** Whether the present step waits for the worker, so that nothing is gained by loading models elsewhere. */
    private boolean stepWaits;

    public ProxyReader(World world, ScenePort scene, StoreReader reader, ArtCache art) {
        this.world = world;
        this.scene = scene;
        this.reader = reader;
        this.art = art;
    }

    void setStepWaits(boolean waits) {
        stepWaits = waits;
    }

    ProxyRead completed(LiveProxy built) {
        return new ProxyRead(reader.completed(Optional.of(built)), null, null);
    }

    /** Whether the read of a cell's proxy can be taken in this step. A deferred read is submitted again. */
    boolean isRead(Cell cell, Budget budget) {
        ProxyRead read = request(cell);
        while (budget.canTake(read.result)) {
            if (!read.wasDeferred()) {
                return true;
            }
            read.recordMerged();
            cell.proxySlot().dropRead();
            read = read(cell, requireNonNull(read.deferred));
        }
        return false;
    }

    /** The read that is under way, or a new one. */
    ProxyRead request(Cell cell) {
        return cell.proxySlot().read() instanceof ProxyRead current
                ? current
                : read(cell, new DeferredDerivations(art));
    }

    private ProxyRead read(Cell cell, DeferredDerivations deferred) {
        deferred.mayDefer = !stepWaits;
        Derivation derivation = cell.derivation();
        Function<byte[], LiveProxy> build = builder(cell);
        MergeJob merge = derivation != null && derivation.merges() ? new MergeJob(cell, world, deferred) : null;
        Function<Shelves, byte[]> fetch = merge != null ? merge::fetch : fetcher(cell, deferred);
        PreparedRead<Optional<LiveProxy>> result = reader.readAndPrepare(
                cell.priority(),
                cell.distance(),
                shelves -> {
                    try {
                        return Optional.of(build.apply(fetch.apply(shelves)));
                    } catch (DeferredDerivations.Deferral untilModelsAreLoaded) {
                        return Optional.empty();
                    }
                },
                (built, lease) -> built.ifPresentOrElse(
                        proxy -> proxy.members.forEach(scene.preparer(lease)), () -> deferred.runPending(lease)));
        ProxyRead read = new ProxyRead(result, deferred, merge);
        cell.proxySlot().setRead(read);
        return read;
    }

    /** The function with which the worker builds a proxy from its encoded records. */
    private Function<byte[], LiveProxy> builder(Cell cell) {
        int version = cell.proxySlot().version();
        long firstId = cell.proxySlot().firstId(world.ids);
        int expected = cell.proxyRecords();
        OnGround onGround = new OnGround(world.relief);
        return encoded -> {
            LiveProxy built = new LiveProxy(cell, version, new RecordReader().records(encoded), firstId);
            if (built.members.size() > expected || built.members.isEmpty()) {
                throw new DamagedDataException("found " + built.members.size() + " records in place of " + expected);
            }
            if (built.members.stream().anyMatch(LiveEntity::isSource)) {
                throw new DamagedDataException("a proxy holds a source");
            }
            built.roots.forEach(onGround::settle);
            return built;
        };
    }

    /** The job that gives a proxy's encoded records: from the store, unless they must be derived again. */
    private Function<Shelves, byte[]> fetcher(Cell cell, DeferredDerivations deferred) {
        ProxySlot proxy = cell.proxySlot();
        Address address = cell.proxyAddress();
        Derivation derivation = cell.derivation();

        if (proxy.isInWorldFile()) {
            return shelves -> shelves.readBase(address);
        }
        if (derivation == null || proxy.isStored()) {
            Store store = requireNonNull(proxy.store());
            return shelves -> shelves.read(store, address);
        }
        DeriveJob job = DeriveJob.of(cell, derivation, world.relief);
        return shelves -> {
            byte[] boxes = job.derive(shelves, deferred);
            shelves.replace(job.store(), Map.of(address, boxes));
            return boxes;
        };
    }
}
