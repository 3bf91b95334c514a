package dev.vicinity.record;

/** A stored reference to an entity, standing or not. */
public record EntityRef(long id) {
    /** Whatever is stored as a reference, as an entity's handle is. */
    public interface Target {
        long id();
    }
}
