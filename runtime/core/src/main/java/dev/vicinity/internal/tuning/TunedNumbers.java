package dev.vicinity.internal.tuning;

import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.option.Tuning.Knob;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The numbers that tunings have changed, each with the one that the game had given. */
final class TunedNumbers {
    /** Null is a number that is not named. */
    private record Change(@Nullable Object own, @Nullable Object tuned) {}

    private final Map<Tunable<?>, Map<String, Change>> changes = new LinkedHashMap<>();

    <S> void set(Tunable<S> owner, S settings) {
        Table before = owner.numbers();
        Table own = untuned(owner, before);
        owner.set(settings);
        Table after = owner.numbers();
        Map<String, Change> ofOwner = new HashMap<>();
        for (String field : differences(own, after)) {
            ofOwner.put(field, new Change(own.get(field), after.get(field)));
        }
        changes.put(owner, ofOwner);
    }

    boolean has(Tunable<?> owner) {
        return changes.containsKey(owner);
    }

    /** The numbers, with the game's own in the place of each that is still as it was tuned. */
    Table untuned(Tunable<?> owner, Table numbers) {
        Table own = numbers;
        for (Map.Entry<String, Change> each :
                changes.getOrDefault(owner, Map.of()).entrySet()) {
            if (Objects.equals(numbers.get(each.getKey()), each.getValue().tuned)) {
                own = own.with(each.getKey(), each.getValue().own);
            }
        }
        return own;
    }

    /** Puts the game's own numbers back, but for those of an owner that the game has since changed to fit the tuned ones. */
    void undo() {
        changes.keySet().forEach(this::undo);
        changes.clear();
    }

    /**
     * Works out how an owner gets some of the game's own numbers back, with each other tuned number that still fits. Adds the
     * knobs of those that do not to {@code freed}, and returns what puts it in force.
     */
    <S> Runnable planToUntune(Tunable<S> owner, Set<Knob> knobs, Set<Knob> freed) {
        Table tuned = owner.numbers();
        Table fitting = untuned(owner, tuned);
        Set<String> others = differences(tuned, fitting);
        if (!others.removeIf(field -> knobs.contains(owner.knob(field)))) {
            return () -> {};
        }
        // A number may only fit once another is back, as a load radius does within its unload radius.
        for (int round = others.size(); round > 0; round--) {
            for (String field : List.copyOf(others)) {
                Table kept = fitting.with(field, tuned.get(field));
                if (isAccepted(() -> owner.with(kept))) {
                    fitting = kept;
                    others.remove(field);
                }
            }
        }
        S settings = owner.with(fitting);
        others.forEach(field -> freed.add(owner.knob(field)));
        return () -> set(owner, settings);
    }

    void forgetSourcesBut(List<LiveSource> present) {
        if (!changes.isEmpty()) {
            Set<LiveSource> kept = Set.copyOf(present);
            changes.keySet()
                    .removeIf(owner -> owner instanceof Tunable.OfSource tuned && !kept.contains(tuned.source()));
        }
    }

    static Set<String> differences(Table some, Table others) {
        Set<String> fields = new LinkedHashSet<>(some.names());
        fields.addAll(others.names());
        fields.removeIf(field -> Objects.equals(some.get(field), others.get(field)));
        return fields;
    }

    static boolean isAccepted(Runnable check) {
        try {
            check.run();
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private <S> void undo(Tunable<S> owner) {
        Table own = untuned(owner, owner.numbers());
        if (isAccepted(() -> owner.with(own))) {
            owner.set(owner.with(own));
        }
    }
}
