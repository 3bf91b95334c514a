package dev.vicinity.editor.document;

import org.jspecify.annotations.Nullable;

/** The unit that is changed, undone, saved and merged. It never changes. */
public sealed interface Item permits Group, StampItem, WholeFile {
    /** An item as far as the folder tells: where it is, and what is written there. */
    record Version(String file, String text) {}

    Key key();

    /** The path of its file in the folder, with forward slashes. */
    String file();

    String text();

    /** For messages. */
    String describe();

    static @Nullable Version versionOf(@Nullable Item item) {
        return item == null ? null : new Version(item.file(), item.text());
    }
}
