package dev.vicinity.player.command;

import dev.vicinity.WorldFile;
import dev.vicinity.info.Baked;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What {@code vicinity bake} says of how a world stands to the release before it. */
final class ReleaseNotes {
    private static final int MOST_DOUBTS_SHOWN = 50;

    private ReleaseNotes() {}

    static List<String> of(Baked baked, Path previous) {
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "since %s: %,d kept, %,d added, %,d removed, %,d doubtful",
                previous,
                baked.kept(),
                baked.added(),
                baked.removed(),
                baked.doubtful()));
        if (baked.doubtful() > 0) {
            lines.add("doubtful, so given new ids, and what players did to them is lost:");
            baked.doubts().stream()
                    .limit(MOST_DOUBTS_SHOWN)
                    .map(ReleaseNotes::line)
                    .forEach(lines::add);
            if (baked.doubts().size() > MOST_DOUBTS_SHOWN) {
                lines.add("  and more, which vicinity diff lists as added");
            }
            lines.add("to keep an id, bake once with the entity as it was and a key, and change it in a second bake");
        }
        return lines;
    }

    /** The hashes of the worlds whose saves fit a file. There are none unless it is a world file that can be opened. */
    static List<String> fitting(Path world) {
        try (WorldFile file = new WorldFile(world)) {
            return Stream.concat(file.ancestors().stream(), Stream.of(file.contentHash()))
                    .toList();
        } catch (InputException none) {
            return List.of();
        }
    }

    private static String line(Baked.Doubt doubt) {
        return "  " + InfoCommand.plain(Values.describe(doubt.path())) + " at "
                + Values.describe(doubt.position().x()) + ", "
                + Values.describe(doubt.position().y()) + ", "
                + Values.describe(doubt.position().z())
                + " in the layer " + Values.describe(doubt.layer());
    }
}
