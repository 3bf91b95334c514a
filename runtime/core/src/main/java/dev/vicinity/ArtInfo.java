package dev.vicinity;

import static java.util.Objects.requireNonNull;

import dev.vicinity.info.ModelBounds;
import dev.vicinity.internal.space.Box;
import org.joml.Vector3d;

/** Answers questions about a world's models and textures. */
public final class ArtInfo {
    private final Kernel kernel;

    ArtInfo(Kernel kernel) {
        this.kernel = kernel;
    }

    /**
     * The box around a model, in the pose that its file gives it. The first call for a name loads its meshes. One that
     * cannot be loaded is refused.
     */
    public ModelBounds bounds(String model) {
        Box box = kernel.assets.bounds(requireNonNull(model, "model"));
        return new ModelBounds(new Vector3d(box.min()), new Vector3d(box.max()));
    }
}
