package dev.vicinity.network.checkpoints;

import dev.vicinity.network.Session;
import dev.vicinity.network.Session.Run;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A server in a process whose files may have only 2 or 4 MB. It ends as in a crash. */
public final class FullDisk {
    private FullDisk() {}

    public static void main(String[] arguments) throws IOException {
        Session session = new Session(Path.of("").toAbsolutePath());
        Run server = session.serve(options -> options.checkpoint(0.5), run -> {});
        server.streaming.add(List.of(EntityRecord.named("before")));
        session.run(1);
        byte[] before = Files.readAllBytes(session.save);
        server.streaming.add(List.of(EntityRecord.named("meanwhile").at(100, 0, 0)));
        long large = server.streaming
                .add(List.of(ServerSaveTest.ballast(1, 6_000_000)))
                .ids()
                .get(0);
        session.run(1.2);
        System.out.println(Arrays.equals(before, Files.readAllBytes(session.save)) + " " + server.world.errorCount());
        server.streaming.remove(large);
        session.run(0.6);
        session.log.forEach(System.out::println);
        Runtime.getRuntime().halt(0);
    }
}
