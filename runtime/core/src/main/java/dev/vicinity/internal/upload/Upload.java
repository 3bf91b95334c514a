package dev.vicinity.internal.upload;

import com.jme3.material.MatParamOverride;
import com.jme3.material.Material;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The draw calls of one thing, and whether all that they need has been sent. For the frame thread. */
public final class Upload {
    /** What one draw call uses. */
    public record Call(Mesh mesh, Material material, List<MatParamOverride> overrides) {}

    private final Supplier<List<Call>> calls;
    private final @Nullable Spatial own;
    private boolean sent;

    /** {@code calls} is asked on the frame thread, when the upload's turn has come. */
    public Upload(Supplier<List<Call>> calls) {
        this(calls, null);
    }

    private Upload(Supplier<List<Call>> calls, @Nullable Spatial own) {
        this.calls = calls;
        this.own = own;
    }

    /** For a spatial that is in no scene yet, and that is itself what will be drawn. */
    public static Upload of(Spatial own) {
        return new Upload(() -> callsOf(own), own);
    }

    /** The draw calls of a spatial that is in no scene yet. */
    public static List<Call> callsOf(Spatial spatial) {
        List<Call> calls = new ArrayList<>();
        spatial.depthFirstTraversal(each -> {
            if (each instanceof Geometry geometry && geometry.getMesh() != null && geometry.getMaterial() != null) {
                List<MatParamOverride> overrides = new ArrayList<>();
                for (Spatial above = geometry; above != null; above = above.getParent()) {
                    overrides.addAll(above.getLocalMatParamOverrides());
                }
                calls.add(new Call(geometry.getMesh(), geometry.getMaterial(), overrides));
            }
        });
        return calls;
    }

    List<Call> calls() {
        return calls.get();
    }

    @Nullable
    Spatial own() {
        return own;
    }

    boolean isSent() {
        return sent;
    }

    void markSent() {
        sent = true;
    }
}
