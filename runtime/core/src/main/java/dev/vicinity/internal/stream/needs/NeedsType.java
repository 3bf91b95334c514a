package dev.vicinity.internal.stream.needs;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.Types;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Map;

/** The fields of {@code Needs}. */
final class NeedsType {
    private static final String TARGETS = "targets";

    static final Schema FIELDS = Schema.typed(
            Table.of(TARGETS, Table.EMPTY),
            Map.of(TARGETS, Checks.arrayOf("an array of entities", NeedsType::checkTarget)),
            fields -> {});

    private NeedsType() {}

    /** The ids that an entity names, each once. Fields from a file are unchecked, so whatever is no handle is passed over. */
    static LongList targetsOf(LiveEntity entity, Types types) {
        Table fields = entity.fields(Builtin.NEEDS);
        if (fields == null || !types.isOffered(Builtin.NEEDS) || !(fields.get(TARGETS) instanceof Table targets)) {
            return LongList.of();
        }
        LongSet ids = new LongLinkedOpenHashSet(targets.size());
        for (int i = 0; i < targets.size(); i++) {
            if (targets.valueAt(i) instanceof EntityRef target) {
                ids.add(target.id());
            }
        }
        return new LongArrayList(ids);
    }

    private static void checkTarget(Object value) {
        if (!(value instanceof EntityRef)) {
            throw InputException.expected("an entity", value);
        }
    }
}
