package dev.vicinity.info;

/**
 * The outcome of a capture.
 *
 * @param refused groups that held a replicated entity
 * @param skipped entities that were in that layer already, under another listed entity, or in a proxy
 */
public record Captured(long groups, long entities, long refused, long skipped) {}
