package dev.vicinity.record;

import static java.util.Objects.requireNonNull;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * A stamp as a world holds it.
 *
 * @param id names it for good: at most 40 lower-case letters, digits, {@code -} and {@code _}
 * @param order stamps apply from the lowest order up, and by their ids where that is the same
 */
public record StoredStamp(String id, long order, Stamp stamp) implements Comparable<StoredStamp> {
    /** The orders of a world file and of an export are below this, and those of the stamps that a run makes begin here. */
    public static final long FIRST_OF_A_RUN = 1L << 48;

    private static final Pattern ID = Pattern.compile("[a-z0-9_-]{1,40}");

    /** Checks the id, and that the order is not negative. */
    public StoredStamp {
        requireNonNull(stamp);
        if (!ID.matcher(id).matches()) {
            throw InputException.expected("at most 40 lower-case letters, digits, - and _", id)
                    .in("id");
        }
        if (order < 0 || order > 1L << 52) {
            throw InputException.expected("a whole number from 0 to 2^52", (double) order)
                    .in("order");
        }
    }

    /** With a random id, so that the stamps which two people add do not clash. */
    public static StoredStamp withNewId(long order, Stamp stamp) {
        return new StoredStamp(
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()), order, stamp);
    }

    /** Another stamp under the same id, at the same place in the order. */
    public StoredStamp with(Stamp other) {
        return new StoredStamp(id, order, other);
    }

    /** The same at another place in the order. */
    public StoredStamp withOrder(long other) {
        return other == order ? this : new StoredStamp(id, other, stamp);
    }

    /** In the order in which they apply. */
    @Override
    public int compareTo(StoredStamp other) {
        return order == other.order ? id.compareTo(other.id) : Long.compare(order, other.order);
    }
}
