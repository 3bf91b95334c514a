package dev.vicinity.simulation;

import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.Entities;
import dev.vicinity.Entity;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that {@code entered} and {@code left} take turns for each pair, and that no script stops with a body inside. */
final class TriggerWatch {
    static final String TYPE = "Doorman";

    private final Entities entities;
    private final Map<Entity, Set<Object>> inside = new HashMap<>();
    private final List<String> broken = new ArrayList<>();

    TriggerWatch(Entities entities) {
        this.entities = entities;
        entities.define(new ComponentType(TYPE, Table.EMPTY)
                .on("entered", (self, arguments) -> expect(bodiesIn(self).add(arguments.get(0)), "a body enters once"))
                .on(
                        "left",
                        (self, arguments) -> expect(bodiesIn(self).remove(arguments.get(0)), "what leaves has entered"))
                .onStop((self, reason) -> expect(bodiesIn(self).isEmpty(), "all have left before a stop")));
    }

    void check() {
        Check.that(broken.isEmpty(), "entered and left take turns", broken);
        inside.forEach((trigger, bodies) -> {
            for (Object body : bodies) {
                Check.that(
                        trigger.exists()
                                && entities.byId(((EntityRef) body).id()).exists(),
                        "what has gone has left",
                        trigger);
            }
        });
    }

    private Set<Object> bodiesIn(Component self) {
        return inside.computeIfAbsent(self.entity(), unused -> new HashSet<>());
    }

    private void expect(boolean holds, String rule) {
        if (!holds) {
            broken.add(rule);
        }
    }
}
