package dev.vicinity.info;

/**
 * How much of one layer stands. The figures of all layers add up to those of {@link Stats} that have the same names.
 *
 * @param proxiesResident the proxies that are shown, of every level
 */
public record LayerStats(
        String name, long entitiesTotal, long entitiesResident, long bytesResident, long proxiesResident) {}
