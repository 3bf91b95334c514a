package dev.vicinity.internal.stream.port;

/** Running totals of groups. */
public final class Tally {
    private long groups;
    private long entities;
    private long bytes;

    public void add(long moreGroups, long moreEntities, long moreBytes) {
        groups += moreGroups;
        entities += moreEntities;
        bytes += moreBytes;
    }

    public long groups() {
        return groups;
    }

    public long entities() {
        return entities;
    }

    public long bytes() {
        return bytes;
    }
}
