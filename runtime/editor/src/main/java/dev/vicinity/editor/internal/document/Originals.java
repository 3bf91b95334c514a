package dev.vicinity.editor.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vicinity.authoring.text.CellText;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the saved files were when the editor found them, so that undoing all gives back their very bytes. */
final class Originals {
    /** One file before the editor first wrote it, or after something else last did. */
    static final class Original {
        /** What it had around its groups, which outlasts the deletion of the emptied file. */
        final CellText frame;

        /** As the editor would write its items. Null if that is what it had, as for most. */
        private final @Nullable String text;

        /** Null if it was not there. */
        final byte @Nullable [] bytes;

        private long stampAsWritten;

        private Original(Page page, byte @Nullable [] found) {
            CellText cell = page.cell();
            frame = new CellText(
                    List.of(), cell.head(), cell.tail(), cell.proxy(), cell.generated(), cell.hasSameIds());
            String own = Page.textOf(page.name(), frame, page.items());
            boolean isUsual = own != null && !page.items().isEmpty() && Arrays.equals(found, own.getBytes(UTF_8));
            text = isUsual ? null : own;
            bytes = isUsual ? null : found;
            stampAsWritten = page.stamp();
        }

        /** Whether it is back as it was found, and the editor would have written that otherwise. */
        boolean isBack(String now) {
            return now.equals(text);
        }
    }

    private final Map<String, Original> byName = new HashMap<>();

    /** Call it before a file is written. {@code bytes} are those that it has. */
    Original of(Page page, byte @Nullable [] bytes) {
        Original known = byName.get(page.name());
        if (known == null || known.stampAsWritten != page.stamp()) {
            known = new Original(page, bytes);
            byName.put(page.name(), known);
        }
        return known;
    }

    void written(String name, long stamp) {
        Original known = byName.get(name);
        if (known != null) {
            known.stampAsWritten = stamp;
        }
    }
}
