package dev.vicinity.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.diff.Property;
import dev.vicinity.internal.diff.RecordDiff;
import dev.vicinity.internal.text.Blob;
import dev.vicinity.patch.Conflict;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Merges the properties of one entity that all three sides have, and lists those that both changed. */
final class EntityMerge {
    private final Sides sides;
    private final long id;
    private final FlatEntity original;
    private final FlatEntity saved;
    private final FlatEntity patched;
    private final List<Conflict> found = new ArrayList<>(0);

    EntityMerge(Sides sides, long id) {
        this.sides = sides;
        this.id = id;
        this.original = sides.original().require(id);
        this.saved = sides.saved().require(id);
        this.patched = sides.patched().require(id);
    }

    /** Its transform is local to the player's parent if the player gave it one, and otherwise to the patch's. */
    EntityRecord merge(Consumer<Conflict> conflicts) {
        boolean playerChangedComponents =
                !saved.own().components().equals(original.own().components());
        EntityRecord base = playerChangedComponents
                ? withComponentsOfBoth(Sides.compared(original.own()))
                : Sides.compared(original.own());
        RecordDiff byPlayer = RecordDiff.between(base, Sides.compared(saved.own()));
        EntityRecord merged = byPlayer.applyTo(Times.without(patched.own()));
        merged = playerChangedComponents ? withSoundComponents(merged) : merged;
        if (!patched.own().equals(original.own())) {
            noteConflicts(byPlayer, RecordDiff.between(base, Sides.compared(patched.own())));
        }

        boolean patchReparented = patched.parent() != original.parent();
        boolean patchMoved = patchReparented || !hasPositionOf(patched.own(), original.own());
        if (sides.playerReparented(id) && patchReparented) {
            merged = merged.placed(saved.own().transform());
            note("parent", parentOf(saved), parentOf(patched));
        }
        if (sides.playerMoved(id) && patchMoved) {
            note(
                    "position",
                    saved.own().transform().position(),
                    patched.own().transform().position());
        }
        if (saved.isRoot()
                && !saved.isLoose()
                && patched.isRoot()
                && !saved.layer().equals(original.layer())
                && !patched.layer().equals(original.layer())) {
            note("layer", saved.layer(), patched.layer());
        }
        // What stands on the ground keeps its mark, since the patch may have changed the ground.
        if (sides.playerMoved(id) || !(patchMoved || isOnGround(patched.own()))) {
            merged = Sides.withPositionOf(saved.own(), merged);
        }
        for (Conflict each : found) {
            conflicts.accept(new Conflict(each.entity(), merged.name(), each.property(), each.saved(), each.patched()));
        }
        return Times.merge(merged, original.own(), saved.own(), patched.own());
    }

    /** A component that both have added merges field by field. */
    private EntityRecord withComponentsOfBoth(EntityRecord base) {
        EntityRecord result = base;
        for (String type : Sides.compared(saved.own()).components().names()) {
            if (base.components().get(type) == null
                    && patched.own().components().get(type) != null) {
                result = result.withComponent(type, Table.EMPTY);
            }
        }
        return result;
    }

    /** Where the merged fields of a component do not go together, it is the player's as a whole. */
    private EntityRecord withSoundComponents(EntityRecord merged) {
        EntityRecord result = merged;
        for (String type : merged.components().names()) {
            Table fields = (Table) requireNonNull(merged.components().get(type));
            if (saved.own().components().get(type) instanceof Table players
                    && patched.own().components().get(type) instanceof Table patchs
                    && !players.equals(fields)
                    && !patchs.equals(fields)
                    && (Versions.of(players) != Versions.of(patchs) || !isSound(type, fields))) {
                note(new Property.Component(type).path(), players, patchs);
                result = result.withComponent(type, players);
            }
        }
        return result;
    }

    /** A near plane and a far one, say, may each be in order and not be so together. */
    private static boolean isSound(String type, Table fields) {
        try {
            Builtin.checkStored(Table.of(type, fields));
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private void noteConflicts(RecordDiff byPlayer, RecordDiff byPatch) {
        Set<String> removedByOne = new TreeSet<>();
        byPlayer.changes().forEach((property, value) -> {
            Optional<Object> other = byPatch.changes().get(property);
            if (other != null) {
                note(property.path(), value.orElse(null), other.orElse(null));
            }
        });
        addRemoved(byPlayer, byPatch, removedByOne);
        addRemoved(byPatch, byPlayer, removedByOne);
        for (String type : removedByOne) {
            note(
                    new Property.Component(type).path(),
                    saved.own().components().get(type),
                    patched.own().components().get(type));
        }
    }

    /** The components that one side has removed and the other has changed. */
    private static void addRemoved(RecordDiff one, RecordDiff other, Set<String> types) {
        for (Property property : other.changes().keySet()) {
            if (property instanceof Property.Field field
                    && one.changes().containsKey(new Property.Component(field.type()))) {
                types.add(field.type());
            }
        }
    }

    private void note(String property, @Nullable Object players, @Nullable Object patchs) {
        if (!Objects.equals(players, patchs)) {
            found.add(new Conflict(new EntityRef(id), "", property, withoutBytes(players), withoutBytes(patchs)));
        }
    }

    /** A captured spatial's bytes mean nothing to a game. */
    private static @Nullable Object withoutBytes(@Nullable Object value) {
        return value instanceof Blob || (value instanceof Table table && table.get("data") instanceof Blob)
                ? null
                : value;
    }

    private static @Nullable EntityRef parentOf(FlatEntity entity) {
        return entity.isRoot() ? null : new EntityRef(entity.parent());
    }

    private static boolean isOnGround(EntityRecord record) {
        return record.components().get(Builtin.ON_GROUND) != null;
    }

    private static boolean hasPositionOf(EntityRecord one, EntityRecord other) {
        return one.transform().position().equals(other.transform().position()) && isOnGround(one) == isOnGround(other);
    }
}
