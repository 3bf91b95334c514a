package dev.vicinity.inspector.internal.screen;

import dev.vicinity.inspector.internal.knob.KnobState;
import dev.vicinity.inspector.internal.map.MapState;
import dev.vicinity.inspector.internal.model.Workspace;
import dev.vicinity.inspector.internal.overlay.SceneOverlay;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** All that outlives the widgets, which are built anew for each opening and each size of window. */
public final class PanelState {
    final Workspace workspace;
    public final MapState map = new MapState();
    final KnobState knobs = new KnobState();
    final Transcript transcript = new Transcript();
    final Set<SceneOverlay.Part> overlay = EnumSet.noneOf(SceneOverlay.Part.class);
    public final Travel travel;

    /** Whether the map has the place of the 3D view. */
    boolean largeMap;

    Plots plots = new Plots();
    Dock.Page page = Dock.Page.PLOTS;

    /** Answers a line of the console. Null if the game gave none. */
    public @Nullable UnaryOperator<String> console;

    public PanelState(Workspace workspace) {
        this.workspace = workspace;
        travel = new Travel(workspace);
    }
}
