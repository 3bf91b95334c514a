package dev.vicinity;

import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3d;

/** A flat world for tests of files: a row of cells along x, with rocks in each. */
final class Plain {
    static final int CELL = 64;

    private Plain() {}

    /** The rocks of cell {@code n:0} are named "rock n". */
    static List<EntityRecord> rocks(int cells, int inEach) {
        return IntStream.range(0, cells * inEach)
                .mapToObj(i -> Rig.rock("rock " + i / inEach, i / inEach * CELL + 1, i % inEach % CELL))
                .toList();
    }

    /** All that is stored or ordinary, as text, once it has been made to stand. */
    static List<String> everything(Vicinity world) {
        StreamingPoint source = world.streaming().addSource(new Vector3d(), Radii.of(20_000));
        world.streaming().flush();
        source.remove();
        return world.entities().findAll("*").stream()
                .map(e -> e.name() + " at " + e.worldPosition().x + " " + e.attributes())
                .sorted()
                .toList();
    }

    /** The drafts and working files in a folder. */
    static List<Path> workingFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.getFileName().toString().startsWith("vicinity-"))
                    .toList();
        }
    }
}
