package dev.vicinity.editor.internal.document;

import java.util.List;
import java.util.stream.Stream;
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

    /** Whether they differ at most in how their layer is cut into files. */
    static boolean areAlike(@Nullable Version one, @Nullable Version other) {
        return (one == null || other == null)
                ? one == null && other == null
                : one.text().equals(other.text()) && Layers.folderOf(one.file()).equals(Layers.folderOf(other.file()));
    }

    static <T> List<T> only(Class<T> type, Stream<? extends @Nullable Item> items) {
        return items.filter(type::isInstance).map(type::cast).toList();
    }

    static @Nullable Version versionOf(@Nullable Item item) {
        return item == null ? null : new Version(item.file(), item.text());
    }
}
