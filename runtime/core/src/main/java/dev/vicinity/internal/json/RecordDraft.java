package dev.vicinity.internal.json;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One entity, or what a copy changes in one, as far as it has been read. A mark is a place in the text. */
final class RecordDraft {
    /** @param changes null for a child that is left out */
    record OfChild(String path, String mark, @Nullable RecordDraft changes) {}

    final String mark;

    @Nullable
    String name;

    @Nullable
    String key;

    @Nullable
    Boolean onGround;

    Table components = Table.EMPTY;
    Table attributes = Table.EMPTY;
    final Map<String, String> marksOfComponents = new LinkedHashMap<>(2);
    final List<UnaryOperator<Transform>> placing = new ArrayList<>();
    final List<EntityRecord> children = new ArrayList<>(0);

    /** The place among its group's ids of each child. */
    final IntList slotsOfChildren = new IntArrayList(0);

    @Nullable
    EntityRecord prefab;

    final List<OfChild> overrides = new ArrayList<>(0);
    final List<String> without = new ArrayList<>(0);

    /** The name of the outline that an export's copy goes by, and its parts' ids as offsets from its own. */
    @Nullable
    String parts;

    @Nullable
    LongList offsets;

    RecordDraft(String mark) {
        this.mark = mark;
    }

    /** As a record that is no copy. */
    EntityRecord record() {
        Transform transform = Transform.IDENTITY;
        for (UnaryOperator<Transform> change : placing) {
            transform = change.apply(transform);
        }
        EntityRecord record = new EntityRecord(name == null ? "" : name, transform, components, attributes, children);
        record = key == null ? record : record.withKey(key);
        return Boolean.TRUE.equals(onGround) ? record.onGround() : record;
    }

    /** As the changes to one entity, without those to its descendants. */
    Overrides changes() {
        Overrides changes = new Overrides().components(components).attributes(attributes);
        Optional.ofNullable(name).ifPresent(changes::name);
        Optional.ofNullable(key).ifPresent(changes::key);
        Optional.ofNullable(onGround).ifPresent(changes::onGround);
        placing.forEach(changes::place);
        children.forEach(changes::add);
        without.forEach(changes::without);
        return changes;
    }

    /** Brings its fields to their types' present versions. They will be mixed with those {@code inPrefab}, so may not be older. */
    void migrate(boolean exported, Table inPrefab, JsonInput in, InputChecks checks) {
        forEachComponent(in, (type, at) -> {
            Table fields = checks.migrated(type, (Table) requireNonNull(components.get(type)), exported);
            if (inPrefab.get(type) instanceof Table others
                    && (exported || fields.get(Versions.FIELD) != null)
                    && Versions.of(fields) < Versions.of(others)) {
                if (!fields.with(Versions.FIELD, null).isEmpty()) {
                    throw new InputException("is of version " + Versions.of(fields) + ", and the prefab's of "
                            + Versions.of(others) + ": put the script that defines the type before this input");
                }
                fields = Table.EMPTY;
            }
            components = fields.equals(components.get(type)) ? components : components.with(type, fields);
        });
    }

    /** Checks the components that it names, as they are in {@code whole}. */
    void checkComponents(Table whole, JsonInput in, InputChecks checks) {
        forEachComponent(in, (type, at) -> {
            if (whole.get(type) instanceof Table fields) {
                checks.component(type, fields, () -> in.place(at));
            }
        });
    }

    private void forEachComponent(JsonInput in, BiConsumer<String, String> visitor) {
        marksOfComponents.forEach((type, at) -> {
            try {
                visitor.accept(type, at);
            } catch (InputException e) {
                throw in.blame(at, e.in(type).in("components"));
            }
        });
    }
}
