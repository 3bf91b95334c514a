package dev.vicinity.internal.merge;

import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** A clip's time runs on as soon as a player comes near. That is not the player's doing, and must not overrule a patch. */
final class Progress {
    private Progress() {}

    /** Puts back as it was baked each component that has only run on, unless the patch leaves it as it was. */
    static void putBack(Sides sides) {
        for (TypeTraits traits : ModuleTypes.WITH_PROGRESS) {
            for (long id : sides.original().ids()) {
                FlatEntity saved = sides.saved().get(id);
                if (saved != null
                        && sides.original().require(id).own().components().get(traits.type()) instanceof Table baked
                        && saved.own().components().get(traits.type()) instanceof Table now
                        && withoutProgress(now, traits).equals(withoutProgress(baked, traits))
                        && !isKept(sides.patched().get(id), traits.type(), baked)) {
                    EntityRecord back = saved.own().withComponent(traits.type(), baked);
                    sides.saved().replace(new FlatEntity(id, saved.parent(), back, saved.layer()));
                }
            }
        }
    }

    private static boolean isKept(@Nullable FlatEntity patched, String type, Table baked) {
        return patched != null && baked.equals(patched.own().components().get(type));
    }

    private static Table withoutProgress(Table fields, TypeTraits traits) {
        Table rest = fields;
        for (String field : traits.progressFields()) {
            rest = rest.with(field, null);
        }
        return rest;
    }
}
