package dev.vicinity.info;

import java.util.List;

/** The outcome of adding records. {@code ids} are the roots', in the records' order. */
public record Added(long groups, long entities, List<Long> ids) {}
