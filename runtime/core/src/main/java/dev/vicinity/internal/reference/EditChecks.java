package dev.vicinity.internal.reference;

import dev.vicinity.authoring.text.ExportCodec;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Versions;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The checks of a tool that reads an export a file at a time, and writes it back. References keep the form that they were written
 * in, and each component says its version. Any thread may use it.
 */
public final class EditChecks implements InputChecks {
    /** As a bake's placeholders, and below a prefab's. */
    private static final long FIRST_NAME = 1L << 52;

    private final Versions versions;
    private final BooleanSupplier mayRunTheGame;
    private final Map<String, Long> placeholders = new HashMap<>();
    private final Map<Long, Object> targets = new ConcurrentHashMap<>();

    /** {@code mayRunTheGame} tells whether the calling thread holds the world. */
    public EditChecks(Versions versions, BooleanSupplier mayRunTheGame) {
        this.versions = versions;
        this.mayRunTheGame = mayRunTheGame;
    }

    @Override
    public synchronized EntityRef ref(@Nullable Object target, Supplier<String> place) {
        if (target instanceof String name && !name.isEmpty()) {
            long id = placeholders.computeIfAbsent(name, unused -> FIRST_NAME + placeholders.size());
            targets.put(id, name);
            return new EntityRef(id);
        }
        NamedRefs one = new NamedRefs();
        EntityRef ref = one.of(target, place);
        one.cells.forEach(targets::put);
        return ref;
    }

    /** The name that a reference was written with, the cell of its generated entity, or null. */
    public @Nullable Object targetOf(long id) {
        return targets.get(id);
    }

    @Override
    public Table migrated(String type, Table fields, boolean exported) {
        if (!exported && fields.get(Versions.FIELD) == null) {
            return versions.stamped(type, fields);
        }
        if (!versions.isCurrent(type, fields) && !mayRunTheGame.getAsBoolean()) {
            throw new ExportCodec.NeedsMigration();
        }
        return versions.migrated(type, fields);
    }

    @Override
    public void component(String type, Table fields, Supplier<String> place) {
        if (Builtin.SCHEMAS.containsKey(type)) {
            Builtin.SCHEMAS.get(type).check(fields);
        }
    }

    /** For a reader that only takes names and places: it drops all versions, and so runs none of the game's code. */
    public InputChecks withoutVersions() {
        return new InputChecks() {
            @Override
            public EntityRef ref(@Nullable Object target, Supplier<String> place) {
                return EditChecks.this.ref(target, place);
            }

            @Override
            public Table migrated(String type, Table fields, boolean exported) {
                return fields.with(Versions.FIELD, null);
            }

            @Override
            public void component(String type, Table fields, Supplier<String> place) {
                EditChecks.this.component(type, fields, place);
            }
        };
    }
}
