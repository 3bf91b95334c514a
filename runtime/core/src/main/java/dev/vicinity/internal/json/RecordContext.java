package dev.vicinity.internal.json;

import dev.vicinity.internal.prefab.OwnRefs;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.reference.BakeChecks;
import dev.vicinity.internal.reference.InputChecks;
import org.jspecify.annotations.Nullable;

/**
 * Where records are being read.
 *
 * @param bake takes their ids; null where they may have none
 * @param nesting the references of the prefab that they are in, if any
 * @param outlines those of the export that they are in, if any
 */
record RecordContext(
        InputChecks checks,
        Prefabs prefabs,
        @Nullable BakeChecks bake,
        @Nullable OwnRefs nesting,
        @Nullable Outlines outlines) {}
