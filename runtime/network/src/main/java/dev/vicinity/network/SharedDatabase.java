package dev.vicinity.network;

import dev.vicinity.Vicinity;
import dev.vicinity.network.internal.cluster.Founding;
import dev.vicinity.network.internal.database.Database;
import dev.vicinity.network.internal.postgres.DatabaseUrl;
import dev.vicinity.network.internal.postgres.Postgres;
import dev.vicinity.network.shard.ServerInfo;
import dev.vicinity.network.shard.ShardInfo;
import dev.vicinity.record.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks at the database that servers share, and converts its content to a save and back. Each call waits for the database. */
public final class SharedDatabase implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 600;

    private final Database database;
    private final String name;

    /** The password comes from {@code PGPASSWORD} or {@code .pgpass}. */
    public SharedDatabase(String url) {
        this(DatabaseUrl.parse(url));
    }

    private SharedDatabase(DatabaseUrl url) {
        this(new Postgres(url, PATIENCE_SECONDS), url.toString());
    }

    SharedDatabase(Database database, String name) {
        this.database = database;
        this.name = name;
    }

    /** The servers that are running, or have not been missed yet. */
    public List<ServerInfo> servers() {
        requireWorld(database.world());
        return database.members().stream()
                .map(member -> new ServerInfo(
                        member.name(),
                        member.address(),
                        member.status().players(),
                        member.status().tickMs(),
                        !member.isExpired()))
                .toList();
    }

    /** The shards that any server has had, by key. */
    public List<ShardInfo> shards() {
        requireWorld(database.world());
        List<Database.Shard> shards = database.shardsSince(0);
        Map<Long, String> names =
                database.members().stream().collect(Collectors.toMap(Database.Member::run, Database.Member::name));
        return shards.stream()
                .sorted(Comparator.comparing(Database.Shard::key))
                .map(shard -> new ShardInfo(shard.key().toString(), names.get(shard.owner()), shard.fence()))
                .toList();
    }

    /**
     * Writes its content as of one moment as a server's save, even while servers run. The world must be a server that has been set up by the
     * same level and not started, and is of no further use.
     */
    public void toSave(Vicinity world, Path file) {
        new Founding(Network.of(world).unstarted()).toSave(requireWorld(database.snapshot()), file);
    }

    /**
     * Stores a server's save, which may be of an earlier release of the level's world. The world is as for {@link #toSave}. A database that has
     * a world is refused unless {@code replaces} is set, and always while a server is running.
     */
    public void fromSave(Vicinity world, Path file, boolean replaces) {
        if (!Files.isRegularFile(file)) {
            throw new InputException("there is no file " + file);
        }
        if (!new Founding(Network.of(world).unstarted()).fromSave(file, world.streaming(), database, replaces)) {
            throw new InputException(
                    replaces
                            ? "servers are running on the database at " + name + ": stop them first"
                            : "the database at " + name + " has a world already, which only --replace writes over");
        }
    }

    @Override
    public void close() {
        database.close();
    }

    private <T> T requireWorld(@Nullable T read) {
        if (read == null) {
            throw new InputException("the database at " + name + " has no world yet: no server has run on it");
        }
        return read;
    }
}
