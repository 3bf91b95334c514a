package dev.vicinity.player.git;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a merge makes of one group or field. Where the two sides clash it has both, either of which may be none. */
record Outcome(@Nullable JsonPart ours, @Nullable JsonPart theirs, boolean clashes) {
    static Outcome of(@Nullable JsonPart base, @Nullable JsonPart ours, @Nullable JsonPart theirs) {
        if (isSame(ours, theirs) || isSame(base, theirs)) {
            return settled(ours);
        }
        return isSame(base, ours) ? settled(theirs) : new Outcome(ours, theirs, true);
    }

    static Outcome settled(@Nullable JsonPart part) {
        return new Outcome(part, null, false);
    }

    boolean isNothing() {
        return ours == null && theirs == null;
    }

    /** As whole lines. */
    String text(String before, String after) {
        String own = ours == null ? "" : before + ours.text() + after + "\n";
        String other = theirs == null ? "" : before + theirs.text() + after + "\n";
        return clashes ? "<<<<<<< ours\n" + own + "=======\n" + other + ">>>>>>> theirs\n" : own;
    }

    private static boolean isSame(@Nullable JsonPart one, @Nullable JsonPart other) {
        return Objects.equals(one == null ? null : one.value(), other == null ? null : other.value());
    }
}
