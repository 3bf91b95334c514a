package dev.vicinity.internal.stream.cell;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.codec.ByteReader;
import dev.vicinity.internal.codec.ByteWriter;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.file.ManifestLine;
import dev.vicinity.internal.stream.port.ReadFault;
import dev.vicinity.option.Store;
import org.jspecify.annotations.Nullable;

/** All that a cell knows of its proxy. A cell that never had one has no slot. A change that bears on the cell reviews it. */
public final class ProxySlot {
    /** The proxy's entities on their way from the store. */
    public interface Read {
        void cancel();

        Lease lease();
    }

    /** What the block above has yet to learn of this proxy. */
    public enum Change {
        NONE,
        OUTDATED,
        CAME_OR_WENT
    }

    private final Cell cell;

    /** The size of the authored proxy; 0 if there is none. */
    private int authoredRecords;

    private int authoredBytes;

    /** The size of a merged proxy when it was last merged, if it has been. A block with 0 has no proxy. */
    private int mergedBytes;

    /** Whether the game asked for no proxy here, derived or not. */
    private boolean suppressed;

    /** Whether the game has authored or suppressed the proxy, in this run or in a restored one. */
    private boolean setByGame;

    /** Whether the world file has the proxy's current version. */
    private boolean inWorldFile;

    /** Counts the changes to what the proxy should be. */
    private int version = 1;

    /** The version that lies in {@link #store}. */
    private int storedVersion;

    private @Nullable Store store;

    /** The first of the ids that the proxy's entities keep while its version lasts. 0 until it is needed. */
    private long firstId;

    /** Whether a source has the proxy in far-field range, and the last pass of the rule in which one had. */
    private boolean inReach;

    private int askedInPass;

    /** Whether the proxy has been shown since it was last unwanted. If so, it stays while its cell loads. */
    private boolean covering;

    private @Nullable LiveProxy shown;

    /** Whether the game has destroyed or moved a member of the proxy that was last shown. */
    private boolean damaged;

    private @Nullable Read read;
    private @Nullable ReadFault fault;

    /** What the proxy adds to its layer's totals. 0 while the cell has no proxy. */
    private long countedBytes;

    /** Whether the block above counts this proxy, was merged from its current version, and is outdated by it. */
    private boolean inBlock;

    private boolean mergedUpward;
    private boolean outdatesBlock;

    ProxySlot(Cell cell) {
        this.cell = cell;
    }

    /** Takes the game's records. With none, the proxy is derived unless it is suppressed. */
    public void author(int records, byte[] encoded, boolean suppress, Store into) {
        reset();
        setByGame = true;
        suppressed = suppress;
        authoredRecords = records;
        authoredBytes = encoded.length;
        if (records > 0) {
            store = into;
            cell.layer().manifest.archive.replace(into, cell.proxyAddress(), encoded);
        }
        cell.review();
    }

    /** Drops the proxy, to be derived anew in the way that its layer now says. */
    public void rederive() {
        reset();
        cell.unsort();
        cell.review();
    }

    /** Outdates a block's proxy when one of its parts has changed. {@code leastBytes} is 0 if no part is left. */
    public void outdateBlock(int leastBytes) {
        outdate();
        // A changed block keeps its page from being forgotten.
        setByGame = true;
        mergedBytes = leastBytes > 0 && mergedBytes > 0 ? mergedBytes : leastBytes;
        cell.review();
    }

    /** Has the proxy built again, after the ground has changed. */
    public void rebuild() {
        dropRead();
        version++;
        cell.review();
    }

    /** Sets the store for the proxy's next version. */
    public Store storeIn(Store into) {
        if (store != into) {
            erase();
            store = into;
        }
        return into;
    }

    /** Notes that a version has been stored, unless a later one is due by now. */
    public void noteStored(int written) {
        if (written == version && store != null) {
            storedVersion = version;
        }
    }

    public void noteMerged(int written, int bytes) {
        if (!cell.isGone() && written == version && store != null) {
            storedVersion = version;
            mergedBytes = bytes;
            cell.review();
        }
    }

    /** Notes that a claim has the proxy in range in a pass of the rule. That takes effect when the pass ends. */
    public void ask(int pass) {
        askedInPass = pass;
        cell.listAsWanted();
    }

    public boolean isAskedIn(int pass) {
        return askedInPass == pass;
    }

    public void setInReach(boolean reached) {
        if (inReach != reached) {
            inReach = reached;
            cell.review();
        }
    }

    public long firstId(Ids ids) {
        if (firstId == 0) {
            firstId = ids.takeForProxy(cell.proxyRecords());
        }
        return firstId;
    }

    /** Null hands the present read over to the caller, who cancels it. */
    public void setRead(@Nullable Read newRead) {
        read = newRead;
    }

    public void dropRead() {
        if (read != null) {
            read.cancel();
            read = null;
        }
    }

    public void fail(ReadFault newFault) {
        dropRead();
        fault = newFault;
        cell.review();
    }

    /** Notes that the proxy's entities have come to stand. */
    public void show(LiveProxy live) {
        live.standing = live.members.size();
        countShown(1, live.standing);
        shown = live;
        damaged = false;
        covering = true;
        fault = null;
        noteStored(live.version);
        cell.review();
    }

    /** Stops counting the shown proxy, and returns it. The caller removes its entities and reviews the cell. */
    public @Nullable LiveProxy takeShown() {
        LiveProxy was = shown;
        if (was != null) {
            shown = null;
            countShown(-1, -was.standing);
        }
        return was;
    }

    public Change takeChange() {
        Change change = exists() != inBlock ? Change.CAME_OR_WENT : outdatesBlock ? Change.OUTDATED : Change.NONE;
        inBlock = exists();
        outdatesBlock = false;
        return change;
    }

    public void markMergedUpward() {
        mergedUpward = true;
    }

    /** Makes the block above count this proxy as a new part. */
    public void leaveBlock() {
        inBlock = false;
        cell.review();
    }

    public boolean exists() {
        return countedBytes > 0;
    }

    boolean isAuthored() {
        return authoredRecords > 0;
    }

    public boolean isStored() {
        return storedVersion == version;
    }

    /** Whether the proxy's latest version is shown. */
    boolean isCurrent() {
        return shown != null && shown.version == version;
    }

    int authoredRecords() {
        return authoredRecords;
    }

    int authoredBytes() {
        return authoredBytes;
    }

    int mergedBytes() {
        return mergedBytes;
    }

    boolean isSuppressed() {
        return suppressed;
    }

    boolean isSetByGame() {
        return setByGame;
    }

    public boolean isInWorldFile() {
        return inWorldFile;
    }

    public int version() {
        return version;
    }

    public @Nullable Store store() {
        return store;
    }

    public boolean isInReach() {
        return inReach;
    }

    boolean isCovering() {
        return covering;
    }

    public @Nullable LiveProxy shown() {
        return shown;
    }

    public @Nullable Read read() {
        return read;
    }

    public @Nullable ReadFault fault() {
        return fault;
    }

    // The methods below do not review the cell: their callers in this package do.

    ManifestLine addTo(ManifestLine line) {
        return line.withProxy(
                authoredRecords, cell.derivation() == null ? authoredBytes : mergedBytes, suppressed, inWorldFile);
    }

    /** Takes a line of the world file, whose proxy of that size is in the totals and in the block above already. */
    void takeFrom(ManifestLine line, long counted) {
        authoredRecords = line.authoredRecords();
        authoredBytes = line.authoredBytes() - line.mergedBytes();
        mergedBytes = line.mergedBytes();
        suppressed = line.suppressed();
        inWorldFile = line.proxyStored();
        countedBytes = counted;
        mergedUpward = cell.layer().pyramid != null;
        inBlock = mergedUpward && exists();
    }

    /** Puts the proxy's size into its layer's totals. A new proxy's reach follows from the outlook history. */
    void count(long bytes) {
        Layer layer = cell.layer();
        if ((bytes > 0) != exists()) {
            layer.proxies += bytes == 0 ? -1 : 1;
            inReach = bytes > 0 && layer.proxyLevel == 0 && layer.manifest.outlooks.wantsProxy(layer.name, cell);
        }
        layer.proxyBytes += bytes - countedBytes;
        countedBytes = bytes;
    }

    /** Returns whether the proxy was undamaged until now. */
    boolean markDamaged() {
        boolean isFirst = !damaged;
        damaged = true;
        return isFirst;
    }

    void countShown(int proxies, int entities) {
        cell.layer().manifest.shownProxies.add(proxies, entities, 0);
        cell.layer().shownProxies.add(proxies, entities, 0);
    }

    boolean isDamaged() {
        return damaged;
    }

    void markUnwanted() {
        dropRead();
        fault = null;
        covering = shown != null;
    }

    void outdate() {
        outdatesBlock |= mergedUpward;
        mergedUpward = false;
        version++;
        inWorldFile = false;
        firstId = 0;
    }

    /** Removes the proxy from its store. */
    void erase() {
        if (store != null) {
            cell.layer().manifest.archive.replace(store, cell.proxyAddress(), new byte[0]);
            store = null;
            storedVersion = 0;
        }
    }

    /** Writes all that must outlast the packing of the cell. */
    void pack(ByteWriter out) {
        out.unsigned(PackedCell.flags(
                store == Store.MEMORY,
                store == Store.VFS,
                suppressed,
                setByGame,
                inBlock,
                mergedUpward,
                outdatesBlock));
        out.unsigned(authoredRecords);
        out.unsigned(authoredBytes);
        out.unsigned(mergedBytes);
        out.unsigned(version);
        out.unsigned(storedVersion);
        out.unsigned(firstId);
        out.unsigned(countedBytes);
    }

    void unpack(ByteReader in) {
        long flags = in.unsigned();
        store = PackedCell.isSet(flags, 0) ? Store.MEMORY : PackedCell.isSet(flags, 1) ? Store.VFS : null;
        suppressed = PackedCell.isSet(flags, 2);
        setByGame = PackedCell.isSet(flags, 3);
        inBlock = PackedCell.isSet(flags, 4);
        mergedUpward = PackedCell.isSet(flags, 5);
        outdatesBlock = PackedCell.isSet(flags, 6);
        authoredRecords = (int) in.unsigned();
        authoredBytes = (int) in.unsigned();
        mergedBytes = (int) in.unsigned();
        version = (int) in.unsigned();
        storedVersion = (int) in.unsigned();
        firstId = in.unsigned();
        countedBytes = in.unsigned();
    }

    private void reset() {
        erase();
        dropRead();
        outdate();
        fault = null;
        suppressed = false;
        authoredRecords = 0;
        authoredBytes = 0;
        mergedBytes = 0;
    }
}
