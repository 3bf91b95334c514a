package dev.vicinity.internal.residency;

import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a source asks for besides its load and unload radii.
 *
 * @param layers the only ones that it bears on; null for all
 * @param lookAhead in seconds
 */
public record Traits(
        Radii activation,
        boolean excludes,
        @Nullable List<String> layers,
        double priority,
        double lookAhead,
        boolean frustum,
        double nearRadius) {
    public static final Traits NONE = of(Table.EMPTY);

    /** From the checked fields of a {@code StreamingSource}. */
    public static Traits of(Table fields) {
        return new Traits(
                new Radii((Double) fields.get("activateRadius"), (Double) fields.get("deactivateRadius")),
                "exclude".equals(fields.get("mode")),
                fields.get("layers") instanceof Table names
                        ? IntStream.range(0, names.size())
                                .mapToObj(i -> (String) names.valueAt(i))
                                .toList()
                        : null,
                number(fields, "priority"),
                number(fields, "lookAhead"),
                "frustum".equals(fields.get("shape")),
                number(fields, "nearRadius"));
    }

    public boolean bearsOn(String layer) {
        return layers == null || layers.contains(layer);
    }

    private static double number(Table fields, String name) {
        return fields.get(name) instanceof Double number ? number : 0;
    }
}
