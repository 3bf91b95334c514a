package dev.vicinity.inspector.internal.model;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Route;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes beside a tuning file: {@code level.route-1.json} and so on for {@code level.tuning.json}. None is ever replaced. */
record RouteFiles(Path folder, String prefix) {
    static RouteFiles beside(Path tuningFile) {
        Path whole = tuningFile.toAbsolutePath();
        String level = String.valueOf(whole.getFileName()).replaceFirst("(\\.tuning)?\\.json$", "");
        return new RouteFiles(requireNonNull(whole.getParent()), level + ".route-");
    }

    /** Returns the new file. */
    Path add(Route route) throws IOException {
        Path file = numbered(highest() + 1);
        route.write(file);
        return file;
    }

    @Nullable
    Path newest() throws IOException {
        long number = highest();
        return number == 0 ? null : numbered(number);
    }

    private Path numbered(long number) {
        return folder.resolve(prefix + number + ".json");
    }

    private long highest() throws IOException {
        if (!Files.isDirectory(folder)) {
            return 0;
        }
        Pattern name = Pattern.compile(Pattern.quote(prefix) + "([1-9]\\d{0,17})\\.json");
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> name.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .mapToLong(match -> Long.parseLong(match.group(1)))
                    .max()
                    .orElse(0);
        }
    }
}
