package dev.vicinity.internal.stream.cell;

/** Running totals of groups. */
public final class Tally {
    long groups;
    long entities;
    long bytes;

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
