package dev.vicinity.record;

/** A stored reference to an entity, standing or not. */
public record EntityRef(long id) {
    /** Refuses a number that no entity can have as its id. */
    public EntityRef {
        if (id < 1 || id > 1L << 53) {
            throw InputException.expected("an id from 1 to 2^53", id).in("id");
        }
    }

    /** Whatever is stored as a reference, as an entity's handle is. */
    public interface Target {
        /** The id of its entity. */
        long id();
    }
}
