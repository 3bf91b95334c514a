package dev.vicinity.info;

/**
 * A cell's proxy: the {@code records} that it is made of and the {@code entities} of it that stand, at any depth.
 *
 * @param level above 0, it stands for a block of 2^level cells on a side, and its key counts in such blocks
 */
public record ProxyInfo(String key, String layer, long records, long entities, boolean derived, int level) {}
