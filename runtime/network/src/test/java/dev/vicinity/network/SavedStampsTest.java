package dev.vicinity.network;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.stamp.StampBook;
import dev.vicinity.network.internal.cluster.Founding;
import dev.vicinity.record.Stamp;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedStampsTest {
    @Test
    void aSaveWithStampsOfTheGamesIsRefusedBeforeItReachesADatabase(@TempDir Path folder) {
        try (Session session = new Session(folder)) {
            Session.Run server = session.serve(run -> {});
            session.run(6);
            server.world
                    .module(StampBook.class, host -> host.entities().stamps)
                    .make(new Stamp.Hole(Stamp.Outline.disc(0, 0, 1)));
            // With nothing else to save, a checkpoint is still due.
            session.run(6);

            Session.Run converter = session.alone();
            converter.net.serve(new ServerOptions().save(folder.resolve("other.save")));
            assertThatThrownBy(() -> new Founding(converter.net.unstarted())
                            .fromSave(session.save, converter.streaming, null, false))
                    .hasMessageContainingAll("server.save", "a database keeps none");
        }
    }
}
