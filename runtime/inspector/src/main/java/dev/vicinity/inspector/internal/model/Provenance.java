package dev.vicinity.inspector.internal.model;

import dev.vicinity.info.TuningOrigins;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a number came from. */
public enum Provenance {
    DEFAULT,
    SCRIPT,
    FILE,
    /** The panel or a call of {@code applyTuning} set it, and no file has it. */
    RUN;

    /** Whether a tuning has put it in the place of the script's. */
    public boolean isTuned() {
        return this == FILE || this == RUN;
    }

    static Provenance of(Knob knob, Tuning named, TuningOrigins origins) {
        Double value = named.get(knob);
        if (origins.fromFiles().has(knob) && gives(origins.fromFiles().get(knob), value)) {
            return FILE;
        }
        if (!Objects.equals(value, origins.own().get(knob))) {
            return RUN;
        }
        return value == null || value.equals(origins.defaults().get(knob)) ? DEFAULT : SCRIPT;
    }

    /** Whether asking for one number gives another. For most radii, 0 is none. */
    static boolean gives(@Nullable Double asked, @Nullable Double named) {
        return Objects.equals(asked, named) || (named == null && asked != null && asked == 0);
    }
}
