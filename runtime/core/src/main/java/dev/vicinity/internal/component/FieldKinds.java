package dev.vicinity.internal.component;

import dev.vicinity.info.FieldInfo;
import dev.vicinity.record.EntityRef;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Finds what a field may hold by trying its check, so that no type has to say it twice. */
public final class FieldKinds {
    private static final Map<FieldInfo.Kind, List<Object>> SAMPLES = Map.of(
            FieldInfo.Kind.FLAG, List.of(true),
            FieldInfo.Kind.NUMBER, List.of(1.0, 16.0, 0.5),
            FieldInfo.Kind.TEXT, List.of("a.ogg"),
            FieldInfo.Kind.COLOUR, List.of("#ffffff"),
            FieldInfo.Kind.VECTOR, List.of(Table.of("x", 1, "y", 1, "z", 1)),
            FieldInfo.Kind.ENTITY, List.of(new EntityRef(1)),
            FieldInfo.Kind.TABLE, List.of(Table.EMPTY));

    private FieldKinds() {}

    public static FieldInfo of(Schema schema, Table stored, String field) {
        Consumer<Object> check = schema.checkOf(field);
        Set<FieldInfo.Kind> kinds = EnumSet.noneOf(FieldInfo.Kind.class);
        SAMPLES.forEach((kind, samples) -> {
            if (samples.stream().anyMatch(sample -> passes(check, sample))) {
                kinds.add(kind);
            }
        });
        List<String> choices = check instanceof Checks.Choice choice ? choice.names() : List.of();
        if (!choices.isEmpty()) {
            kinds.add(FieldInfo.Kind.CHOICE);
        }
        return new FieldInfo(field, schema.get(stored, field), stored.get(field) != null, kinds, choices);
    }

    private static boolean passes(Consumer<Object> check, Object sample) {
        try {
            check.accept(sample);
            return true;
        } catch (InputException e) {
            return false;
        }
    }
}
