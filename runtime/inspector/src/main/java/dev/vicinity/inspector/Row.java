package dev.vicinity.inspector;

import dev.vicinity.info.LayerInfo;
import dev.vicinity.option.Tuning.Knob;
import org.jspecify.annotations.Nullable;

/** A line of the list of knobs. */
sealed interface Row {
    /** A layer's has its switch. */
    record Heading(String title, String note, @Nullable LayerInfo layer) implements Row {}

    /** Its value is named if it is the knob's own, as against inherited. */
    record Dial(Knob knob, String label, Unit unit, Range range, double value, boolean named, Remark remark)
            implements Row {
        boolean canBeHandedBack() {
            return named && unit == Unit.METRES;
        }
    }

    /** The slider is idle if moving it would change nothing. */
    record Remark(String text, boolean idle) {}
}
