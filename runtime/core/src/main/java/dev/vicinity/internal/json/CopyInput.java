package dev.vicinity.internal.json;

import static java.util.Objects.requireNonNull;

import dev.vicinity.internal.callback.Log;
import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.json.value.JsonInput;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.prefab.part.Pairing;
import dev.vicinity.internal.prefab.part.Parts;
import dev.vicinity.internal.reference.IdClaims;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spells out one copy of a prefab that has been read, and finds the ids of its parts. */
final class CopyInput {
    private final JsonInput in;
    private final RecordInput.Context context;
    private final RecordDraft copy;
    private final EntityRecord prefab;
    private final long id;

    /** Null unless an export wrote the copy, perhaps from an earlier version of the prefab. */
    private final Outlines.@Nullable Followed outline;

    /** By the parts' numbers in the prefab. */
    private final Map<Integer, List<RecordDraft>> changed = new HashMap<>(2);

    private final Set<Integer> leftOut = new HashSet<>(2);

    /** {@code id} is 0 for a copy that has none. */
    CopyInput(JsonInput in, RecordInput.Context context, RecordDraft copy, EntityRecord prefab, long id) {
        this.in = in;
        this.context = context;
        this.copy = copy;
        this.prefab = prefab;
        this.id = id;
        Outlines outlines = context.outlines();
        if (copy.parts != null && outlines == null && id != 0) {
            throw new InputException("is known only in its export: take out the id to use this copy here").in("parts");
        }
        this.outline = copy.parts == null || outlines == null ? null : outlines.follow(copy.parts, prefab);
    }

    /** Refuses, in a record with no prefab, the fields that only a copy has. */
    static void refuseInPlain(RecordDraft draft) {
        refuseIf(!draft.overrides.isEmpty(), "overrides");
        refuseIf(!draft.without.isEmpty(), "without");
        refuseIf(draft.parts != null, "parts");
        refuseIf(draft.offsets != null, "ids");
    }

    EntityRecord record() {
        Overrides changes = changesTo(prefab, copy);
        addOverrides(changes);
        return changes.applyTo(prefab);
    }

    void addOverrides(Overrides changes) {
        List<EntityRecord> parts = copy.overrides.isEmpty() ? List.of() : Parts.of(prefab);
        for (RecordDraft.OfChild each : copy.overrides) {
            try {
                int part = partOf(each);
                if (part == Pairing.NONE) {
                    continue;
                }
                String path = outline == null ? each.path() : outline.paths().get(part);
                RecordDraft draft = each.changes();
                if (draft == null) {
                    leftOut.add(part);
                    changes.withoutChild(path);
                } else {
                    changes.child(path, changesTo(parts.get(part), draft));
                    changed.computeIfAbsent(part, unused -> new ArrayList<>(1)).add(draft);
                }
            } catch (InputException e) {
                throw in.blame(each.mark(), e.in(each.path()).in("overrides"));
            }
        }
    }

    /** The ids of all its entities, in the record's order; 0 where one has none. {@code read} has those of the added children. */
    LongList ids(LongList read) {
        long[] ofParts = new long[prefab.size()];
        IdClaims bake = context.bake();
        if (outline != null && id != 0 && bake != null) {
            IntList numbers = outline.numbers();
            LongList offsets = copy.offsets;
            if (offsets != null && offsets.size() != numbers.size() - 1) {
                throw new InputException("expected " + (numbers.size() - 1) + " numbers, got " + offsets.size())
                        .in("ids");
            }
            for (int before = 1; before < numbers.size(); before++) {
                long offset = offsets == null ? before : offsets.getLong(before - 1);
                if (offset != 0 && numbers.getInt(before) != Pairing.NONE) {
                    ofParts[numbers.getInt(before)] = id + offset;
                } else if (offset != 0 && Ids.isBaked(id + offset)) {
                    // The id of a part that is gone goes to no new entity.
                    bake.reserve(id + offset);
                }
            }
        }
        changed.put(0, List.of(copy));
        LongList ids = LongArrayList.of(id);
        addBelow(prefab, 0, ofParts, read, ids);
        return ids;
    }

    private void addBelow(EntityRecord part, int number, long[] ofParts, LongList read, LongList ids) {
        int next = number + 1;
        for (EntityRecord child : part.children()) {
            if (!leftOut.contains(next)) {
                ids.add(ofParts[next] == 0 ? 0 : requireNonNull(context.bake()).claim((double) ofParts[next]));
                addBelow(child, next, ofParts, read, ids);
            }
            next += child.size();
        }
        for (RecordDraft draft : changed.getOrDefault(number, List.of())) {
            for (int i = 0; i < draft.children.size(); i++) {
                int slot = draft.slotsOfChildren.getInt(i);
                ids.addAll(read.subList(slot, slot + draft.children.get(i).size()));
            }
        }
    }

    /** An export's path means the part that it meant then. {@link Pairing#NONE} if the prefab has lost that. */
    private int partOf(RecordDraft.OfChild override) {
        IntList before = outline == null ? IntList.of() : Parts.find(outline.record(), override.path());
        if (outline == null || before.size() != 1) {
            return Parts.require(prefab, override.path());
        }
        int part = outline.numbers().getInt(before.getInt(0));
        if (part == Pairing.NONE && override.changes() != null) {
            Log.warn(in.place(override.mark()) + ": " + Prefabs.fileOf(prefab) + " has no child "
                    + Values.describe(override.path()) + " any more, so what this copy changed in it is left out");
        }
        return part;
    }

    private Overrides changesTo(EntityRecord part, RecordDraft draft) {
        if ((id != 0 || outline != null) && !draft.without.isEmpty()) {
            // The prefab may have lost what an exported copy did without.
            draft.without.retainAll(Parts.removable(part).keySet());
        }
        draft.migrate(id != 0 || outline != null, part.components(), in, context.checks());
        Overrides changes = draft.changes();
        if (!draft.components.isEmpty()) {
            draft.checkComponents(changes.applyTo(Parts.alone(part)).components(), in, context.checks());
        }
        return changes;
    }

    private static void refuseIf(boolean isGiven, String field) {
        if (isGiven) {
            throw new InputException("is only for a record with a prefab").in(field);
        }
    }
}
