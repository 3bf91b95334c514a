package dev.vicinity.internal.merge;

import dev.vicinity.internal.component.ModuleTypes;
import dev.vicinity.internal.component.Traveller;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import org.jspecify.annotations.Nullable;

/** A clip's time runs on as soon as a player comes near, and a traveller goes its way. That is not the player's doing, and must not overrule a patch. */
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

    /** Going the way that it was baked to go is no move of the player's, which would keep a traveller that the patch has deleted. */
    static void putBackDeletedTravellers(Sides sides) {
        for (Traveller traits : ModuleTypes.TRAVELLERS) {
            for (long id : sides.original().ids()) {
                FlatEntity saved = sides.saved().get(id);
                EntityRecord baked = sides.original().require(id).own();
                if (saved != null
                        && saved.isRoot()
                        && sides.patchDeleted(id)
                        && !sides.playerReparented(id)
                        && baked.components().get(traits.type()) instanceof Table before
                        && saved.own().components().get(traits.type()) instanceof Table now
                        && hasKeptItsCourse(traits, before, now)) {
                    EntityRecord back = Sides.withPositionOf(
                            baked, saved.own().placed(baked.transform()).withComponent(traits.type(), before));
                    sides.saved().replace(new FlatEntity(id, saved.parent(), back, saved.layer()));
                }
            }
        }
    }

    private static boolean hasKeptItsCourse(Traveller traits, Table baked, Table now) {
        return traits.course(baked) != null
                && (traits.underWay(now).equals(traits.underWay(baked)) || now.equals(traits.arrived(baked)));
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
