package dev.vicinity.internal.entity;

/** A pattern in which {@code *} is any run of characters and {@code ?} is one. Matching never takes exponential time. */
public final class Glob {
    private final int[] pattern;

    public Glob(String pattern) {
        this.pattern = pattern.codePoints().toArray();
    }

    static boolean isPlain(String pattern) {
        return pattern.indexOf('*') < 0 && pattern.indexOf('?') < 0;
    }

    public boolean matches(String name) {
        return matches(name, pattern.length);
    }

    /** False only if it matches neither a stem nor any name that is the stem with digits after it. */
    boolean mayMatchStem(String stem) {
        int end = pattern.length;
        while (!matches(stem, end)) {
            if (end == 0 || "*?0123456789".indexOf(pattern[--end]) < 0) {
                return false;
            }
        }
        return true;
    }

    /** For the pattern's characters before {@code end}. */
    private boolean matches(String name, int end) {
        int at = 0;
        int in = 0;
        int afterStar = -1;
        int starEnd = 0;
        while (in < name.length()) {
            int character = name.codePointAt(in);
            if (at < end && pattern[at] == '*') {
                afterStar = ++at;
                starEnd = in;
            } else if (at < end && (pattern[at] == '?' || pattern[at] == character)) {
                at++;
                in += Character.charCount(character);
            } else if (afterStar >= 0) {
                // Only the latest star ever needs to take more.
                starEnd = name.offsetByCodePoints(starEnd, 1);
                in = starEnd;
                at = afterStar;
            } else {
                return false;
            }
        }
        while (at < end && pattern[at] == '*') {
            at++;
        }
        return at == end;
    }
}
