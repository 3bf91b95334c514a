package dev.vicinity.info;

/** What a bake wrote. {@code bytes} is the size of the file. */
public record Baked(String contentHash, long cells, long entities, long bytes) {}
