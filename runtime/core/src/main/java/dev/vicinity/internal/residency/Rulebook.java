package dev.vicinity.internal.residency;

import dev.vicinity.option.LayerState;
import dev.vicinity.option.Side;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** All settings that bear on the rule. The map never changes, and a layer that it lacks has the default rule. */
public record Rulebook(WorldRule world, Map<String, LayerRule> layers, Side side) {
    public static final Rulebook DEFAULT = new Rulebook(WorldRule.DEFAULT, Map.of(), Side.CLIENT);

    public LayerRule layer(String name) {
        return layers.getOrDefault(name, LayerRule.DEFAULT);
    }

    public Rulebook with(WorldRule changed) {
        return new Rulebook(changed, layers, side);
    }

    /** Refuses a parent that would make a cycle. */
    public Rulebook with(String name, LayerRule rule) {
        Map<String, LayerRule> changed = new HashMap<>(layers);
        changed.put(name, rule);
        Rulebook book = new Rulebook(world, changed, side);
        List<String> chain = new ArrayList<>(List.of(Values.describe(name)));
        for (String above = rule.parent();
                above != null;
                above = book.layer(above).parent()) {
            chain.add(Values.describe(above));
            if (above.equals(name)) {
                throw new InputException("that would make a cycle: " + String.join(" under ", chain)).in("parent");
            }
        }
        return book;
    }

    /** A layer and then its ancestors. */
    public List<String> lineage(String name) {
        return Stream.iterate(name, Objects::nonNull, each -> layer(each).parent())
                .toList();
    }

    public LayerState effectiveState(String name) {
        LayerRule rule = layer(name);
        LayerState own = rule.side() == null || rule.side() == side ? rule.state() : LayerState.UNLOADED;
        LayerState above = rule.parent() == null ? own : effectiveState(rule.parent());
        return above.compareTo(own) < 0 ? above : own;
    }

    /** Whether a layer, or one that it is under, is only for the side that this world is not. */
    public boolean isOfOtherSide(String name) {
        LayerRule rule = layer(name);
        return (rule.side() != null && rule.side() != side) || (rule.parent() != null && isOfOtherSide(rule.parent()));
    }

    /** Whether a source that only rises or sinks can change any aim. */
    public boolean heedsHeight() {
        return layers.values().stream()
                .anyMatch(rule -> rule.zoom() != null || rule.cut().height() > 0);
    }
}
