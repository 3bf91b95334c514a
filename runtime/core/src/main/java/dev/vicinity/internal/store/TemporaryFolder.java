package dev.vicinity.internal.store;

/** What to say when the temporary folder is of no use. */
public final class TemporaryFolder {
    private TemporaryFolder() {}

    /** For a native library that could not be unpacked and loaded. */
    public static String unusable(String library, Object folder, String property) {
        return library + " cannot be unpacked and run in the temporary folder " + folder
                + ": it must exist, have room, and allow writing and running files. " + advice(property);
    }

    /** For a file or a folder that could not be made in Java's temporary folder. */
    public static String unwritable() {
        return "nothing can be written in the temporary folder " + System.getProperty("java.io.tmpdir") + ". "
                + advice("java.io.tmpdir");
    }

    public static String advice(String property) {
        return "Java's option -D" + property + "=DIR names another (the vicinity command takes it in JAVA_OPTS)";
    }
}
