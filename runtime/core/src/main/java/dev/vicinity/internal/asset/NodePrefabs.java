package dev.vicinity.internal.asset;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.prefab.Prefabs;
import dev.vicinity.internal.reference.InputChecks;
import dev.vicinity.prefab.Overrides;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the nodes of a scene that name a prefab into copies of it. */
final class NodePrefabs {
    /** A node's prefab, and the changes to its children. */
    record Copy(EntityRecord prefab, Overrides changes) {
        /** Then the node's own mesh only stands in for it. */
        boolean hasModel() {
            return prefab.anyHas(Builtin.MODEL);
        }

        /** The node's components, with the fields that the prefab gives them. */
        Table completed(Table given) {
            Table all = new Overrides().components(given).applyTo(prefab).components();
            Table completed = given;
            for (String type : given.names()) {
                completed = completed.with(type, all.get(type));
            }
            return completed;
        }

        /** A node that is not turned or scaled leaves that to the prefab, as a record does that names neither. */
        EntityRecord of(EntityRecord node) {
            Transform at = node.transform();
            boolean isTurned = !at.rotation().equals(0, 0, 0, 1);
            boolean isScaled = !at.scale().equals(1, 1, 1);
            changes.components(node.components()).attributes(node.attributes()).place(own -> {
                Transform placed = isTurned ? at : at.withRotation(own.rotation());
                return isScaled ? placed : placed.withScale(own.sx(), own.sy(), own.sz());
            });
            node.children().forEach(changes::add);
            return (node.name().isEmpty() ? changes : changes.name(node.name())).applyTo(prefab);
        }

        /** Only the inner half of a sheared node has its whole matrix, so that is the copy. The outer keeps what files it. */
        EntityRecord under(EntityRecord outer) {
            EntityRecord inner = outer.children().get(0);
            Table filing = Table.EMPTY;
            Table rest = outer.components();
            for (String type : List.of(Builtin.LAYER, Builtin.ON_GROUND, Builtin.KEY)) {
                filing = filing.with(type, rest.get(type));
                rest = rest.with(type, null);
            }
            changes.components(hasModel() ? inner.components().with(Builtin.MODEL, null) : inner.components());
            EntityRecord copy =
                    of(new EntityRecord(inner.name(), inner.transform(), rest, outer.attributes(), inner.children()));
            return new EntityRecord(outer.name(), outer.transform(), filing, Table.EMPTY, List.of(copy));
        }
    }

    private final Prefabs prefabs;
    private final InputChecks checks;

    NodePrefabs(Prefabs prefabs, InputChecks checks) {
        this.prefabs = prefabs;
        this.checks = checks;
    }

    /** Takes {@code prefab} and {@code overrides} out of a node's extras. They stay a game's own unless a prefab's file is named. */
    @Nullable
    Copy take(JsonObject extras) {
        if (!(extras.get("prefab") instanceof JsonPrimitive path) || !Prefabs.isPrefab(path.getAsString())) {
            return null;
        }
        extras.remove("prefab");
        Copy copy;
        try {
            copy = new Copy(prefabs.get(path.getAsString(), checks), new Overrides());
        } catch (InputException e) {
            throw e.in("prefab");
        }
        JsonElement given = extras.remove("overrides");
        String json = given instanceof JsonPrimitive text ? text.getAsString() : String.valueOf(given);
        try {
            if (!json.isBlank() && !json.equals("null")) {
                prefabs.syntax.overrides(json, copy.prefab, copy.changes, checks, prefabs);
            }
        } catch (InputException e) {
            throw e.in("overrides");
        }
        return copy;
    }
}
