package dev.vicinity.inspector;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that outlives the widgets, which are built anew for each opening and each size of window. */
final class PanelState {
    final Workspace workspace;
    final MapState map = new MapState();
    final KnobState knobs = new KnobState();
    final Transcript transcript = new Transcript();
    Plots plots = new Plots();
    Dock.Page page = Dock.Page.PLOTS;

    /** Answers a line of the console. Null if the game gave none. */
    @Nullable
    UnaryOperator<String> console;

    PanelState(Workspace workspace) {
        this.workspace = workspace;
    }
}
