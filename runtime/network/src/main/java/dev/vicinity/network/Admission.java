package dev.vicinity.network;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Entity;
import org.jspecify.annotations.Nullable;

/**
 * A game's answer to a player who is joining.
 *
 * @param avatar null for a refusal
 * @param reason what a player who is refused is told
 */
public record Admission(@Nullable Entity avatar, String reason) {
    /** Admits the player with a standing entity, or with {@link Peer#avatar}. An earlier avatar that is not this one is destroyed. */
    public static Admission as(Entity avatar) {
        return new Admission(requireNonNull(avatar, "avatar"), "");
    }

    /** Refuses the player. */
    public static Admission refused(String reason) {
        return new Admission(null, requireNonNull(reason, "reason"));
    }
}
