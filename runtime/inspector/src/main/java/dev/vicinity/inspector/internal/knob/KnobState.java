package dev.vicinity.inspector.internal.knob;

import dev.vicinity.option.Tuning.Scope;
import java.util.HashSet;
import java.util.Set;

/** The tab and the folds that the designer has opened in the list of knobs. */
public final class KnobState {
    final Set<Row.Fold> unfolded = new HashSet<>();
    Scope scope = Scope.WORLD;
}
