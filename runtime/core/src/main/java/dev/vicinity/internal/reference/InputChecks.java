package dev.vicinity.internal.reference;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the references and the components of an input mean where it is used. {@code place} names the file and the line. */
public interface InputChecks {
    /** The handle for the value under "ref". */
    EntityRef ref(@Nullable Object target, Supplier<String> place);

    /** Fields as their type's present version has them. Without a version, they are of the first if an export wrote them. */
    Table migrated(String type, Table fields, boolean exported);

    /** Refuses fields that the type cannot have. */
    void component(String type, Table fields, Supplier<String> place);

    /** Knows only the built-in types, and migrates nothing. */
    static InputChecks builtIn() {
        return new InputChecks() {
            @Override
            public EntityRef ref(@Nullable Object target, Supplier<String> place) {
                return new NamedRefs().of(target, place);
            }

            @Override
            public Table migrated(String type, Table fields, boolean exported) {
                return fields;
            }

            @Override
            public void component(String type, Table fields, Supplier<String> place) {
                Builtin.checkStored(Table.of(type, fields));
            }
        };
    }

    /** For a running game, in which every type must be defined. */
    static InputChecks inPlay(Types types, NamedRefs names) {
        return new InputChecks() {
            @Override
            public EntityRef ref(@Nullable Object target, Supplier<String> place) {
                return names.of(target, place);
            }

            @Override
            public void component(String type, Table fields, Supplier<String> place) {
                types.schema(type).check(fields.with(Versions.FIELD, null));
            }

            @Override
            public Table migrated(String type, Table fields, boolean exported) {
                return fields.get(Versions.FIELD) == null ? fields : types.versions.migrated(type, fields);
            }
        };
    }
}
