package dev.vicinity.internal.asset.geometry;

import com.jme3.anim.AnimComposer;
import com.jme3.anim.TransformTrack;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import java.util.Arrays;

/** About what a spatial's objects weigh in the heap, apart from its buffers. */
public final class SpatialWeight {
    private static final int SPATIAL_BYTES = 1200;

    /** A time, and a translation, rotation and scale as objects. */
    private static final int KEY_FRAME_BYTES = 56;

    private SpatialWeight() {}

    public static long of(Spatial spatial) {
        return ofNodes(spatial) + KEY_FRAME_BYTES * keyFrames(spatial);
    }

    /** Without its clips' key frames, which its clones share. */
    public static long ofNodes(Spatial spatial) {
        return SPATIAL_BYTES
                + (spatial instanceof Node node
                        ? node.getChildren().stream()
                                .mapToLong(SpatialWeight::ofNodes)
                                .sum()
                        : 0);
    }

    private static long keyFrames(Spatial spatial) {
        AnimComposer clips = spatial.getControl(AnimComposer.class);
        long own = clips == null
                ? 0
                : clips.getAnimClips().stream()
                        .flatMap(clip -> Arrays.stream(clip.getTracks()))
                        .mapToLong(track -> track instanceof TransformTrack moves ? moves.getTimes().length : 0)
                        .sum();
        return own
                + (spatial instanceof Node node
                        ? node.getChildren().stream()
                                .mapToLong(SpatialWeight::keyFrames)
                                .sum()
                        : 0);
    }
}
