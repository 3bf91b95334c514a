package dev.vicinity.internal.why;

import dev.vicinity.info.Explanation;
import dev.vicinity.internal.stream.report.BodySupport;
import org.jspecify.annotations.Nullable;

/** Adds to an entity's explanation that physics holds it, and by what. */
final class HeldBodies {
    private HeldBodies() {}

    static Explanation amend(Explanation plain, BodySupport.@Nullable Hold hold) {
        return hold == null
                ? plain
                : new Remark("body-held", "its body is held where it is, because " + cause(hold)).amend(plain);
    }

    private static String cause(BodySupport.Hold hold) {
        if (!(hold instanceof BodySupport.LateCell late)) {
            return ((BodySupport.Other) hold).clause();
        }
        return "it may be standing on " + Words.cell(late.place(), late.layer()) + ", which "
                + switch (late.delay()) {
                    case LOADING -> "is still loading";
                    case FAILED -> "has failed";
                    case INACTIVE -> "has colliders there and is not active";
                    case AWAITED -> "has yet to come from the server that owns it";
                    case NOT_GENERATED -> "is yet to be generated";
                    case NOT_LISTED -> "is in a part of the world file that has not been read";
                };
    }
}
