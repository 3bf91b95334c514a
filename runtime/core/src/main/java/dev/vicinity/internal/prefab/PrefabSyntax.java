package dev.vicinity.internal.prefab;

import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;

/** The reader of JSON, which lies above this package. */
public interface PrefabSyntax {
    /** The one record in a prefab's file. Prefabs within it come from {@code library}, and are nested by {@code refs}. */
    EntityRecord record(String file, byte[] text, InputChecks checks, Prefabs library, OwnRefs refs);

    /** Adds to a copy's changes those of its children, from the value of an {@code overrides}. */
    void overrides(String json, EntityRecord prefab, Overrides changes, InputChecks checks, Prefabs library);
}
