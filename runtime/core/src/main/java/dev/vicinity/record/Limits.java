package dev.vicinity.record;

/** The limits on input, and the checks of them. */
public final class Limits {
    /** Levels of tables in a value, and of entities in a hierarchy. */
    public static final int NESTING = 128;

    /** Entities in one group. */
    public static final int GROUP_ENTITIES = 1_000_000;

    /** Metres from the origin along any axis. */
    public static final double COORDINATE = 1e10;

    /** Keys and values in one table at any depth; every 16 characters of a string count as one more. */
    public static final int TABLE_VALUES = 1 << 24;

    /** So many characters of a string count as one more value in its table. */
    public static final int CHARACTERS_PER_VALUE = 16;

    private Limits() {}

    /** Returns a finite number, and refuses any other under that name. */
    public static double finite(double value, String name) {
        if (!Double.isFinite(value)) {
            throw InputException.expected("a finite number", value).in(name);
        }
        return value;
    }

    /** A limit in whole bytes, of which 0 is none. So a fraction of a byte is rounded up to 1, and any other down. */
    public static long bytes(double value, String name) {
        return notNegative(value, name) == 0 ? 0 : Math.max(1, (long) value);
    }

    /** Returns a finite number of 0 or more, and refuses any other under that name. */
    public static double notNegative(double value, String name) {
        if (finite(value, name) < 0) {
            throw InputException.expected("a number of 0 or more", value).in(name);
        }
        return value;
    }

    /** Returns a finite number above 0, and refuses any other under that name. */
    public static double positive(double value, String name) {
        if (finite(value, name) <= 0) {
            throw InputException.expected("a number above 0", value).in(name);
        }
        return value;
    }

    /** A whole number of 1 or more. */
    public static long count(double value, String name) {
        if (finite(value, name) < 1 || value != Math.rint(value)) {
            throw InputException.expected("a whole number of 1 or more", value).in(name);
        }
        return (long) value;
    }

    /** Refuses a vector with an axis beyond {@link #COORDINATE}. */
    public static void coordinates(double x, double y, double z, String name) {
        try {
            coordinate(x, "x");
            coordinate(y, "y");
            coordinate(z, "z");
        } catch (InputException e) {
            throw e.in(name);
        }
    }

    /** The refusal of what passes {@link #NESTING}. */
    public static InputException tooDeep() {
        return new InputException("nested more than " + NESTING + " levels deep");
    }

    /** The refusal of what passes {@link #TABLE_VALUES}. */
    public static InputException tooManyValues() {
        return new InputException("a table may hold at most " + TABLE_VALUES + " keys and values in all");
    }

    /** The refusal of what passes {@link #GROUP_ENTITIES}. */
    public static InputException tooManyEntities() {
        return new InputException("a group may hold at most " + GROUP_ENTITIES + " entities");
    }

    private static void coordinate(double value, String axis) {
        if (Math.abs(finite(value, axis)) > COORDINATE) {
            throw InputException.expected("a number between -1e10 and 1e10", value)
                    .in(axis);
        }
    }
}
