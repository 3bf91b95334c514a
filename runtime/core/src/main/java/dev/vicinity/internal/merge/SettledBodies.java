package dev.vicinity.internal.merge;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;

/** A body drops onto what is under it as soon as a player comes near. That is not the player's doing, and must not overrule a patch. */
final class SettledBodies {
    /** Metres across the ground or upward, and radians. A body that has gone further was pushed, or has rolled away. */
    private static final double MOST_SHIFT = 0.1;

    private static final double MOST_TURN = Math.toRadians(10);

    private SettledBodies() {}

    /** Puts each such body of the save back as it was baked, unless the patch leaves it where it was. */
    static void putBack(Sides sides) {
        for (long id : sides.original().ids()) {
            FlatEntity saved = sides.saved().get(id);
            EntityRecord baked = sides.original().require(id).own();
            if (saved != null
                    && isBody(baked)
                    && !sides.playerReparented(id)
                    && hasOnlyDropped(sides, saved)
                    && !staysInPlace(sides, id)) {
                EntityRecord back = Sides.withPositionOf(
                        baked,
                        saved.own()
                                .placed(saved.own()
                                        .transform()
                                        .withRotation(baked.transform().rotation())));
                sides.saved().replace(new FlatEntity(id, saved.parent(), withMotionOf(baked, back), saved.layer()));
            }
        }
    }

    private static boolean isBody(EntityRecord record) {
        for (TypeTraits body : ModuleTypes.BODIES) {
            if (record.components().get(body.type()) != null) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasOnlyDropped(Sides sides, FlatEntity saved) {
        Forest before = sides.settled().has(saved.id()) ? sides.settled() : sides.original();
        Transform from = before.require(saved.id()).own().transform();
        Transform to = saved.own().transform();
        return Math.hypot(to.x() - from.x(), to.z() - from.z()) < MOST_SHIFT
                && to.y() - from.y() < MOST_SHIFT
                && Math.abs(to.rotation().dot(from.rotation())) > Math.cos(MOST_TURN / 2);
    }

    private static boolean staysInPlace(Sides sides, long id) {
        FlatEntity original = sides.original().require(id);
        FlatEntity patched = sides.patched().get(id);
        return patched != null
                && patched.parent() == original.parent()
                && patched.own().transform().equals(original.own().transform())
                && patched.own().components().get(Builtin.ON_GROUND) == null;
    }

    private static EntityRecord withMotionOf(EntityRecord baked, EntityRecord record) {
        EntityRecord result = record;
        for (TypeTraits body : ModuleTypes.BODIES) {
            if (record.components().get(body.type()) instanceof Table fields
                    && baked.components().get(body.type()) instanceof Table before) {
                Table still = fields;
                for (String field : body.motionFields()) {
                    still = still.with(field, before.get(field));
                }
                result = result.withComponent(body.type(), still);
            }
        }
        return result;
    }
}
