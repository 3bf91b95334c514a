package dev.vicinity.info;

/** Something that is probably wrong with a world: a code that does not change between releases, and what to do. */
public record Finding(String code, String text) {}
