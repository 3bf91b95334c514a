package dev.vicinity.patches;

import dev.vicinity.Entity;
import dev.vicinity.Streaming;
import dev.vicinity.info.Location;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import dev.vicinity.record.Transform;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One keyed entity, as a test of patches sees it.
 *
 * @param parent null for a root
 * @param x local to its parent, and whole, so that sums are exact
 * @param layer that of a group's root; null for a child or a loose entity
 * @param values its name, attributes and fields, by their paths
 */
record Thing(String key, String parent, double x, String layer, Map<String, Object> values) {
    static final String TYPE = "Stats";
    static final List<String> PATHS =
            List.of("name", "attributes.a", "attributes.b", "components.Stats.c", "components.Stats.d");

    boolean isLoose() {
        return parent == null && layer == null;
    }

    Thing with(String path, Object value) {
        Map<String, Object> changed = new TreeMap<>(values);
        changed.compute(path, (unused, before) -> value);
        return new Thing(key, parent, x, layer, changed);
    }

    Thing placed(String newParent, double newX, String newLayer) {
        return new Thing(key, newParent, newX, newLayer, values);
    }

    double worldX(Map<String, Thing> all) {
        return parent == null ? x : x + all.get(parent).worldX(all);
    }

    Thing root(Map<String, Thing> all) {
        return parent == null ? this : all.get(parent).root(all);
    }

    boolean isAtOrBelow(String other, Map<String, Thing> all) {
        return key.equals(other) || (parent != null && all.get(parent).isAtOrBelow(other, all));
    }

    /** With its descendants, in the order of the map. */
    EntityRecord record(Map<String, Thing> all) {
        return new EntityRecord(
                        (String) values.get("name"),
                        Transform.IDENTITY.withPosition(x, 0, 0),
                        Table.of(TYPE, under("components.Stats.")),
                        under("attributes."),
                        all.values().stream()
                                .filter(each -> key.equals(each.parent))
                                .map(each -> each.record(all))
                                .toList())
                .withKey(key);
    }

    static Thing of(Entity entity, Streaming streaming) {
        Map<String, Object> values = new TreeMap<>(Map.of("name", entity.name()));
        entity.attributes().names().forEach(name -> values.put("attributes." + name, entity.attribute(name)));
        for (String field : List.of("c", "d")) {
            if (entity.component(TYPE).get(field) instanceof Double number) {
                values.put("components.Stats." + field, number);
            }
        }
        Location filed = streaming.locate(entity.id());
        return new Thing(
                entity.key(),
                entity.parent() == null ? null : entity.parent().key(),
                entity.position().x,
                filed == null ? null : filed.layer(),
                values);
    }

    private Table under(String prefix) {
        Table.Builder table = new Table.Builder();
        values.forEach((path, value) -> {
            if (path.startsWith(prefix)) {
                table.put(path.substring(prefix.length()), value);
            }
        });
        return table.build();
    }
}
