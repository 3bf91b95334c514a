package dev.vicinity.living.internal.animation;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.render.Figure;
import dev.vicinity.presenter.Presented;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One standing animator: its playhead, and what that poses. */
final class Playback {
    final Playhead head = new Playhead();
    final LiveEntity entity;
    final Presented on;

    /** Whether the clip is yet to be looked for among the model's. */
    boolean isUnchecked = true;

    private final AnimationHost host;
    private final List<PosedModel> models = new ArrayList<>(1);
    private Map<String, Double> lengths = Map.of();
    private @Nullable ImportedTree imported;
    private boolean isBound;

    Playback(AnimationHost host, Presented on) {
        this.host = host;
        this.on = on;
        this.entity = host.world().require(on.entity().id());
    }

    /** Sorted. */
    List<String> clips() {
        if (lengths.isEmpty()) {
            release();
        }
        bind();
        return ClipNames.sorted(lengths.keySet());
    }

    void require(String clip) {
        ClipNames.require(clip, clips(), entity);
    }

    /** Finds what to pose, unless that is known. It waits until it is needed, since an entity's children stand after it. */
    void bind() {
        for (int i = 0; isBound && i < models.size(); i++) {
            isBound = models.get(i).isCurrent();
        }
        if (isBound) {
            return;
        }
        release();
        isBound = true;
        isUnchecked = true;
        add(entity);
        imported = models.isEmpty() ? ImportedTree.of(host, entity) : null;
        if (imported != null) {
            imported.posed.forEach(this::add);
            lengths = imported.tracks.lengths;
        } else if (!models.isEmpty()) {
            lengths = models.get(0).tracks.lengths;
        }
        measure();
    }

    void measure() {
        for (Playhead.Layer layer : head.layers) {
            layer.length = layer.clip == null ? Double.NaN : lengths.getOrDefault(layer.clip, Double.NaN);
        }
    }

    void pose() {
        for (int i = 0; i < models.size(); i++) {
            models.get(i).update();
        }
        if (imported != null) {
            imported.update(head);
        }
    }

    void release() {
        isBound = false;
        models.forEach(PosedModel::release);
        models.clear();
        lengths = Map.of();
        if (imported != null) {
            imported.release();
            imported = null;
        }
    }

    private void add(LiveEntity owner) {
        Spatial model = Figure.modelOf(owner);
        Tracks tracks = model == null ? null : new Tracks(model);
        if (model != null && tracks != null && !tracks.lengths.isEmpty()) {
            models.add(new PosedModel(owner, model, tracks, head));
        }
    }
}
