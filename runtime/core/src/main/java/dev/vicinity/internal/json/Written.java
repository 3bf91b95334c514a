package dev.vicinity.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The fingerprints of the files that the last export wrote into a folder. Git is told to ignore the list, so that no two
 * edits meet in it. Without it, any file may have been edited.
 */
final class Written {
    static final String LIST = Layout.OWN + "/written";

    /** The list of an export that is under way or was killed, whose files are mixed with the last one's. */
    static final String NEXT_LIST = Layout.OWN + "/writing";

    private static final Pattern LINE = Pattern.compile("([0-9a-f]{16}) ([0-9a-f]{16})");

    private final LongSet names = new LongOpenHashSet();
    private final LongSet texts = new LongOpenHashSet();

    Written(Path folder) throws IOException {
        for (String list : List.of(LIST, NEXT_LIST)) {
            if (Files.isRegularFile(folder.resolve(list))) {
                try (Stream<String> lines = Files.lines(folder.resolve(list), ISO_8859_1)) {
                    lines.map(LINE::matcher).filter(Matcher::matches).forEach(line -> {
                        names.add(HexFormat.fromHexDigitsToLong(line.group(1)));
                        texts.add(HexFormat.fromHexDigitsToLong(line.group(2)));
                    });
                }
            }
        }
    }

    /** Takes the fingerprint of each file's text, by that of its name. */
    static ExportFiles.Text list(Long2LongMap files) {
        return out -> {
            for (Long2LongMap.Entry file : files.long2LongEntrySet()) {
                out.append(HexFormat.of().toHexDigits(file.getLongKey()))
                        .append(' ')
                        .append(HexFormat.of().toHexDigits(file.getLongValue()))
                        .append('\n');
            }
        };
    }

    LongSet names() {
        return names;
    }

    boolean hasText(long fingerprint) {
        return texts.contains(fingerprint);
    }
}
