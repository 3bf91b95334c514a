package dev.vicinity.internal.component;

import static java.util.Objects.requireNonNull;

import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The versions of the game's types of component. Stored fields say theirs under {@link #FIELD} unless it is 1, so it goes wherever
 * they go. Only the frame thread may migrate.
 */
public final class Versions {
    public static final String FIELD = "@version";

    /** {@code migrate} is the game's code. It is given stored fields and their version. */
    public record Version(int number, @Nullable BiFunction<Table, Integer, Table> migrate) {}

    private record Defined(Version version, Schema schema) {}

    private final Map<String, Defined> types = new ConcurrentHashMap<>();
    private Map<String, String> keptAtFirst = Map.of();
    private volatile boolean anyRaised;

    public void define(String type, Version version, Schema schema) {
        types.put(type, new Defined(version, schema));
        anyRaised |= version.number > 1;
    }

    /** Names the types whose present fields the open world holds as those of version 1, each with a place where it does. */
    public void keepAtFirst(Map<String, String> places) {
        keptAtFirst = places;
    }

    /** Refuses a version that would have such fields migrated. */
    public void checkInTime(String type, Version version) {
        String place = keptAtFirst.get(type);
        if (place != null && version.number > 1) {
            throw new InputException(
                    "define " + Values.describe(type) + " before the folder is opened: it is of version "
                            + version.number + ", and its fields in " + place + " were taken for those of version 1");
        }
    }

    /** Whether any type has a version above 1. */
    public boolean anyRaised() {
        return anyRaised;
    }

    public static int of(Table fields) {
        return fields.get(FIELD) instanceof Double number ? number.intValue() : 1;
    }

    /** Whether stored fields are of the version that their type has. Those of a type that the game has not defined always are. */
    public boolean isCurrent(String type, Table fields) {
        Defined defined = types.get(type);
        return defined == null || of(fields) == defined.version.number;
    }

    /** Fields that the game has just written, with their version. */
    public Table stamped(String type, Table fields) {
        Defined defined = anyRaised ? types.get(type) : null;
        return defined == null || defined.version.number == 1 || fields.get(FIELD) != null
                ? fields
                : fields.with(FIELD, defined.version.number);
    }

    public EntityRecord stamped(EntityRecord record) {
        return anyRaised ? map(record, this::stamped) : record;
    }

    /** As the game would write it. */
    public static EntityRecord unstamped(EntityRecord record) {
        return map(record, (type, fields) -> fields.with(FIELD, null));
    }

    /** Stored fields as their type's present version has them. It throws if they are newer, or the game's code fails. */
    public Table migrated(String type, Table stored) {
        if (isCurrent(type, stored)) {
            return stored;
        }
        Defined defined = requireNonNull(types.get(type));
        int from = of(stored);
        if (from > defined.version.number) {
            throw new InputException(
                    "its " + type + " is of version " + from + ", and this game knows only " + defined.version.number);
        }
        try {
            Table given = stored.with(FIELD, null).with(Schema.CLEARED, null);
            BiFunction<Table, Integer, Table> migrate = defined.version.migrate;
            return stamped(
                    type,
                    migrate == null
                            ? stored.with(FIELD, null)
                            : defined.schema.replace(
                                    stored, requireNonNull(migrate.apply(given, from), "it returned null")));
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            throw new InputException(type + ".migrate failed on its fields of version " + from + ": "
                    + Objects.requireNonNullElse(e.getMessage(), e.toString()));
        }
    }

    /** The same, with an error that names the entity. */
    public Table migrated(String entityName, String type, Table stored) {
        try {
            return migrated(type, stored);
        } catch (InputException e) {
            throw naming(entityName, e);
        }
    }

    /** The same for a tree. The error names the entity. */
    public EntityRecord migrated(EntityRecord root) {
        return map(root, this::migrated);
    }

    private static InputException naming(String entityName, InputException e) {
        return new InputException((entityName.isEmpty() ? "an entity with no name" : Values.describe(entityName)) + ": "
                + e.getMessage());
    }

    /** It returns the same object if nothing changes. */
    @SuppressWarnings(
            "ReferenceEquality") // Most records are not changed, and comparing them would cost more than the rest.
    private static EntityRecord map(EntityRecord record, BiFunction<String, Table, Table> change) {
        Table components = record.components();
        for (int i = 0; i < components.size(); i++) {
            String type = (String) components.keyAt(i);
            Table fields = (Table) components.valueAt(i);
            try {
                Table changed = change.apply(type, fields);
                components = changed == fields ? components : components.with(type, changed);
            } catch (InputException e) {
                throw naming(record.name(), e);
            }
        }
        List<EntityRecord> children = new ArrayList<>(record.children());
        boolean isSame = components == record.components();
        for (int i = 0; i < children.size(); i++) {
            EntityRecord child = map(children.get(i), change);
            isSame &= children.set(i, child) == child;
        }
        return isSame
                ? record
                : new EntityRecord(record.name(), record.transform(), components, record.attributes(), children);
    }
}
