package dev.vicinity.internal.stream.cell;

/** Running totals of groups. */
public final class Tally {
    public long groups;
    public long entities;
    public long bytes;

    public void add(long moreGroups, long moreEntities, long moreBytes) {
        groups += moreGroups;
        entities += moreEntities;
        bytes += moreBytes;
    }
}
