package dev.vicinity.inspector.internal.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something to tell the designer, and perhaps something to do about it. */
public record Notice(
        String heading,
        String text,
        boolean isTrouble,
        @Nullable Offer offer) {
    public record Offer(String label, Runnable action) {}

    public static Notice of(String heading, String text) {
        return new Notice(heading, text, false, null);
    }

    public static Notice trouble(String heading, Exception cause) {
        return new Notice(heading, Objects.requireNonNullElse(cause.getMessage(), cause.toString()), true, null);
    }

    Notice offering(String label, String more, Runnable action) {
        return new Notice(heading, text + "\n" + more, isTrouble, new Offer(label, action));
    }
}
