package dev.vicinity.simulation;

import java.util.Objects;

/** Assertions that cost nothing until they fail, since a long run makes billions. */
final class Check {
    private Check() {}

    static void that(boolean holds, String invariant, Object subject) {
        if (!holds) {
            throw new AssertionError("not so: " + invariant + ": " + subject);
        }
    }

    static void equal(Object actual, Object expected, String what, Object subject) {
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError(what + " of " + subject + " is " + actual + ", and should be " + expected);
        }
    }

    static void count(long actual, long expected, String what) {
        if (actual != expected) {
            throw new AssertionError(what + " is " + actual + ", and should be " + expected);
        }
    }
}
