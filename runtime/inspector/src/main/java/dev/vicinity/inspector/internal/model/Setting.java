package dev.vicinity.inspector.internal.model;

import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one knob is set to. A value of null is inherited. */
record Setting(Provenance from, @Nullable Double value) {
    static final Setting HANDED_BACK = new Setting(Provenance.SCRIPT, null);

    /** Whether a tuning file would hold the same for both. */
    boolean savesAs(Setting other) {
        return from.isTuned() ? other.from.isTuned() && Objects.equals(value, other.value) : !other.from.isTuned();
    }

    String describe(Knob knob) {
        String owner = switch (knob.scope()) {
            case WORLD -> "World";
            case LAYER -> "Layer “" + knob.name() + "”";
            case SOURCE -> "Source “" + knob.name() + "”";
        };
        String what = !from.isTuned() ? "as in the script" : value == null ? "inherited" : Unit.number(value);
        return owner + ": " + knob.field() + " " + what;
    }

    Tuning addTo(Tuning tuning, Knob knob) {
        return value == null ? tuning.inheriting(knob) : tuning.with(knob, value);
    }
}
