package dev.vicinity.navigation.internal.mesh;

/** Counts what has happened to the tiles of one world, whatever their size. */
final class Tally {
    private long made;
    private long read;
    private long revision;

    long made() {
        return made;
    }

    /** From the world file. */
    long read() {
        return read;
    }

    long revision() {
        return revision;
    }

    void noteLanded(boolean isFromFile) {
        read += isFromFile ? 1 : 0;
        made += isFromFile ? 0 : 1;
        revision++;
    }

    void noteGone() {
        revision++;
    }
}
