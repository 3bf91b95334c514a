package dev.vicinity.network.internal.database;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.overlay.CellAddress;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.wire.ToClient;
import dev.vicinity.option.LayerState;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One connection to the database of a shared world. One thread at a time uses it. Each method is one transaction, which waits, and
 * throws a {@link DatabaseException} if it fails. It may have been stored all the same.
 *
 * <p>A <em>run</em> is one server's time under one lease. Once a run has been evicted, nothing that it sends is stored.
 */
public interface Database extends AutoCloseable {
    double LEASE_SECONDS = 5;
    long IDS_IN_A_BLOCK = 1 << 24;

    /** {@code secret} signs the tickets. */
    record World(String contentHash, int shardSize, ToClient.Shape shape, Blob secret, double clock) {}

    /** What a server says of itself with each heartbeat. */
    record Status(int players, double tickMs, boolean hasAlwaysRelevant, double clock) {}

    /** The clock in its status has been brought up to now. */
    record Member(long run, String name, String address, List<CellKey> prefers, Status status, boolean isExpired) {}

    /** {@code owner} is a run, or 0. {@code revision} rises with each change of any shard's owner, in the order in which those were stored. */
    record Shard(CellKey key, long owner, long fence, long revision) {}

    /** Where a player's avatar is; or if there is none, the run that is admitting the player. */
    record Whereabouts(long avatar, @Nullable CellKey shard, long joining) {}

    /**
     * All of the world at one moment.
     *
     * @param origins the root of each tree that a level's set-up has made; 0 if that is not known
     * @param nextId is above every id that a server has used
     */
    record Snapshot(World world, Content content, List<Mail> mail, Map<String, Long> origins, long nextId) {}

    /** The first of a block of ids that no server has had. The first call makes the schema. */
    long takeIds();

    /** Null until a world has been founded. */
    @Nullable
    World world();

    /**
     * Stores a world, unless there is one. With {@code replaces} it takes that one's place, unless a server is running. Returns whether it
     * has stored it. Each shard with rows is left for a server to take, since none knows of those rows until it has read them.
     */
    boolean found(Snapshot first, boolean replaces);

    /** Posts the trees, by origin, that no server's set-up has made before. Returns the root that counts for each origin, or 0. */
    Map<String, Long> introduce(Map<String, Mail> trees);

    @Nullable
    Snapshot snapshot();

    /** Begins a run. Returns 0 if another has that name. */
    long register(String name, String address, List<CellKey> prefers, Status status);

    /** Returns false if the run has been evicted. A lease that has only run out is renewed. */
    boolean renew(long run, Status status);

    /** Ends a run, and leaves its shards with no owner. With {@code onlyIfExpired} it first breaks off what that run has under way. */
    void evict(long run, boolean onlyIfExpired);

    List<Member> members();

    List<Shard> shardsSince(long revision);

    /** Some of the shards that have no owner, and have had one or have mail. This also finds shards for the tells that have none, and drops old ones. */
    List<CellKey> orphans();

    /** Takes those of some shards that have no owner. */
    void claim(long run, Collection<CellKey> shards);

    /** Returns false, and stores nothing, if the run has been evicted or a fence is not the shard's. */
    boolean commit(Batch batch);

    /** A shard's cells and trees. */
    Content load(CellKey shard);

    /** The overlays of some cells, and the trees of some shards whose bytes hold one of some words. */
    Content peek(Collection<CellAddress> cells, Collection<CellKey> shards, List<String> words);

    /** For each of some shards, a number that rises with each write to it. */
    Map<CellKey, Long> writes(Collection<CellKey> shards);

    /** The oldest mail for a run's shards. It stays until a batch has handled it. */
    List<Mail> mail(long run);

    Map<String, LayerState> states();

    /** All that captured spatials share. */
    Map<String, Blob> parts();

    /** The shard that has an entity or is about to get it; null if it is as in the world file, or gone. */
    @Nullable
    CellKey locate(long entity);

    /** The entities that have a key in the whole world, but for those that are as in the world file. */
    List<Long> holdersOf(String key);

    /** If the player has no avatar and no other run is admitting the player, this one is from now on. */
    Whereabouts findAvatar(long run, String player);

    /** A run has not admitted a player after all. */
    void forgetJoin(long run, String player);

    /** Leaves messages for all other runs. */
    void announce(long run, List<Blob> messages);

    /** Takes those that were left for a run. */
    List<Blob> takeAnnouncements(long run);

    /** Calls back, on any thread, soon after there may be mail or an announcement for a run, or another owner of a shard. It ends the last such watch. */
    void watch(long run, Runnable onMail, Runnable onShards);

    @Override
    void close();
}
