package dev.vicinity.editor.internal.document;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One item's change. Null stands for its absence. */
public record Swap(Key key, @Nullable Item before, @Nullable Item after) {
    public boolean changesNothing() {
        return Objects.equals(Item.versionOf(before), Item.versionOf(after));
    }
}
