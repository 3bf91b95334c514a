package dev.vicinity.internal.schedule;

/** Running totals of groups. */
final class Tally {
    long groups;
    long entities;
    long bytes;

    void add(long moreGroups, long moreEntities, long moreBytes) {
        groups += moreGroups;
        entities += moreEntities;
        bytes += moreBytes;
    }

    long groups() {
        return groups;
    }

    long entities() {
        return entities;
    }

    long bytes() {
        return bytes;
    }
}
