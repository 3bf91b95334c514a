package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.network.Session.Run;
import dev.vicinity.network.internal.database.MemoryDatabase;
import dev.vicinity.network.internal.wire.Protocol;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardClaimsTest {
    @Test
    void aClientThatLooksEverywhereHasShardsClaimedOnlyAtASteadyRate(@TempDir Path folder) {
        try (Session session = new Session(folder)) {
            MemoryDatabase database = new MemoryDatabase(session::now);
            Run server = session.alone();
            server.net.serve(new ServerOptions()
                    .port(Session.PORT)
                    .transport(server.host)
                    .database(patience -> database, "one"));
            server.streaming.configure(new Settings().shardSize(1));
            server.net.start();
            Run eve = session.join(
                    "eve", run -> run.streaming.addSource(new Vector3d(9000, 0, 0), new Radii(1000.0, 2000.0)));
            session.run(2);
            assertThat(eve.losses).isEmpty();
            assertThat(database.shardsSince(-1)).hasSizeBetween(Protocol.SHARDS_AT_ONCE, Protocol.SHARDS_AT_ONCE + 200);
        }
    }
}
