package dev.vicinity.internal.why;

import dev.vicinity.info.Explanation;

/** What a module adds to a standing entity's explanation: the reason in place of the kernel's, and a clause at the end of the text. */
public record Remark(String reason, String clause) {
    Explanation amend(Explanation plain) {
        String sentence = plain.text().substring(0, plain.text().length() - 1);
        return new Explanation(
                plain.state(),
                reason,
                sentence + "; " + clause + ".",
                plain.key(),
                plain.layer(),
                plain.sources(),
                plain.active());
    }
}
