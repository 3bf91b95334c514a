package dev.vicinity.info;

/** A cell's proxy: the {@code records} that it is made of and the {@code entities} of it that stand, at any depth. */
public record ProxyInfo(String key, String layer, long records, long entities, boolean derived) {}
