package dev.vicinity.internal.merge;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.diff.RecordDiff;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Transform;

/**
 * What is merged: the part of the world that a save bears on.
 *
 * @param original the groups that the player changed, as the save's world had them
 * @param settled those of them that were put on the ground, as they then stood
 * @param saved what the player made of them
 * @param patched the groups of the new world that hold any entity of the other three
 */
public record Sides(Forest original, Forest settled, Forest saved, Forest patched) {
    /** A move of less than this, in metres, is rounding, or a body at rest. */
    private static final double LEAST_MOVE = 0.001;

    private static final EntityRecord AT_THE_ORIGIN = EntityRecord.named("");

    public Sides() {
        this(new Forest(), new Forest(), new Forest(), new Forest());
    }

    /** For a saved entity: whether the player gave it another parent, or took it out of its group. A new one has been given its parent. */
    boolean playerReparented(long id) {
        FlatEntity before = original.get(id);
        FlatEntity now = saved.require(id);
        return before == null || now.isLoose() || now.parent() != before.parent();
    }

    /** For a saved entity: whether its position is the player's doing. */
    boolean playerMoved(long id) {
        return playerReparented(id) || !(isWhere(original, id) || isWhere(settled, id));
    }

    /** For a saved entity: what the player changed besides its parent, its position and its times. */
    RecordDiff playerChanges(long id) {
        return RecordDiff.between(
                compared(original.require(id).own()), compared(saved.require(id).own()));
    }

    boolean patchDeleted(long id) {
        return original.has(id) && !patched.has(id);
    }

    /** A record without its {@link Times} and its position, of which the mark of being on the ground is a part. */
    static EntityRecord compared(EntityRecord record) {
        return withPositionOf(AT_THE_ORIGIN, Times.without(record));
    }

    static EntityRecord withPositionOf(EntityRecord other, EntityRecord record) {
        Transform at = other.transform();
        return new EntityRecord(
                record.name(),
                record.transform().withPosition(at.x(), at.y(), at.z()),
                record.components().with(Builtin.ON_GROUND, other.components().get(Builtin.ON_GROUND)),
                record.attributes(),
                record.children());
    }

    private boolean isWhere(Forest forest, long id) {
        FlatEntity there = forest.get(id);
        return there != null
                && there.own()
                                .transform()
                                .position()
                                .distance(saved.require(id).own().transform().position())
                        < LEAST_MOVE;
    }
}
