package dev.vicinity.simulation;

import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.joml.Vector3d;

/** Checks that one run's hooks and events come in their order, once each. */
final class HookWatch {
    static final String TYPE = "Watched";

    private final Run run;
    private final TriggerWatch triggers;
    private final Set<String> started = new HashSet<>();
    private final Set<String> activated = new HashSet<>();
    private final Set<String> loadedCells = new HashSet<>();
    private final Set<String> activeCells = new HashSet<>();

    /** Kept for later, since the runtime only logs what a callback throws. */
    private final List<String> broken = new ArrayList<>();

    /** {@code then} runs at the end of each hook with its entity, and of each event with null. */
    HookWatch(Run run, Consumer<Entity> then) {
        this.run = run;
        this.triggers = new TriggerWatch(run.entities);
        run.entities.define(new ComponentType(TYPE, Table.EMPTY)
                .onStart(self -> hook(self, then, "a start follows a stop", () -> started.add(tag(self))))
                .onActivate(self -> hook(
                        self,
                        then,
                        "an activation follows a start or a deactivation",
                        () -> started.contains(tag(self)) && activated.add(tag(self))))
                .onDeactivate(self ->
                        hook(self, then, "a deactivation follows an activation", () -> activated.remove(tag(self))))
                .onUpdate((self, dt) -> hook(
                        self,
                        entity -> {},
                        "only what is active and in view is updated",
                        () -> self.entity().isActive() && self.entity().isVisible() && activated.contains(tag(self))))
                .onStop((self, reason) -> hook(
                        self,
                        then,
                        "a stop follows a start or a deactivation",
                        () -> !activated.contains(tag(self)) && started.remove(tag(self)))));
        for (CellEvent.Kind kind : CellEvent.Kind.values()) {
            run.streaming.on(kind, event -> {
                if (!isInTurn(kind, event.layer() + " " + event.key() + " " + event.bounds())) {
                    broken.add("events take turns: " + event);
                }
                then.accept(null);
            });
        }
    }

    void checkOrder() {
        triggers.check();
        Check.that(broken.isEmpty(), "callbacks come in order", broken);
    }

    /** After a step. What its last callbacks activate is only told so in the next. */
    void checkAllAreTold() {
        List<Entity> watched = run.entities.findAll("*").stream()
                .filter(entity -> Glance.at(entity).has(TYPE))
                .toList();
        Check.equal(run.entities.with(TYPE), watched, "what has the type", "with");
        Check.equal(
                Set.copyOf(run.entities.near(new Vector3d(), 1e9)),
                Set.copyOf(run.entities.findAll("*")),
                "what stands",
                "near");
        Check.equal(started, watched.stream().map(Thing::tagOf).collect(Collectors.toSet()), "the tags", "the started");
        Check.equal(
                activated,
                watched.stream().filter(Entity::isActive).map(Thing::tagOf).collect(Collectors.toSet()),
                "the tags",
                "the activated");
    }

    private boolean isInTurn(CellEvent.Kind kind, String cell) {
        return switch (kind) {
            case LOADED -> loadedCells.add(cell);
            case ACTIVATED -> loadedCells.contains(cell) && activeCells.add(cell);
            case DEACTIVATED -> activeCells.remove(cell);
            case RELEASED -> !activeCells.contains(cell) && loadedCells.remove(cell);
            case FAILED -> true;
        };
    }

    private void hook(Component self, Consumer<Entity> then, String order, BooleanSupplier isInOrder) {
        if (!self.entity().exists()) {
            broken.add("a hook's handle works, where " + order + ": " + self.entity());
            return;
        }
        if (!isInOrder.getAsBoolean()) {
            broken.add(order + ": " + tag(self));
        }
        then.accept(self.entity());
    }

    private static String tag(Component self) {
        return Thing.tagOf(self.entity());
    }
}
