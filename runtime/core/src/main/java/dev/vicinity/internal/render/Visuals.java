package dev.vicinity.internal.render;

import com.jme3.scene.Spatial;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.asset.Look;
import dev.vicinity.internal.asset.geometry.ModelLight;
import dev.vicinity.internal.captured.Kept;
import dev.vicinity.internal.captured.ModelEdits;
import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.component.Colour;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.upload.Upload;
import dev.vicinity.internal.upload.Uploadable;
import dev.vicinity.record.Table;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes what draws an entity, on any thread. It is sound while the lease that it was made through is open. */
final class Visuals {
    private final Assets assets;
    private final BooleanSupplier isSceneUnseen;
    final FarMeshes farMeshes;

    /** What the modules load for each entity that is more than a model. */
    private volatile BiConsumer<LiveEntity, Lease> furtherPreparation = (entity, lease) -> {};

    /** A model to draw for as long as an entity's own is the one that it stands in for. */
    record StandIn(@Nullable Object own, String model) {}

    /** A mount's copy of its model. It has no {@code edits} beside a captured object, where the game does not reach it. */
    record Outfit(
            @Nullable Look look,
            @Nullable Spatial model,
            List<ModelLight> lights,
            @Nullable ModelEdits edits) {}

    final Map<LiveEntity, StandIn> standIns = new ConcurrentHashMap<>();

    Visuals(Assets assets, BooleanSupplier isSceneUnseen) {
        this.isSceneUnseen = isSceneUnseen;
        this.assets = assets;
        this.farMeshes = new FarMeshes(assets);
    }

    synchronized void prepareWith(BiConsumer<LiveEntity, Lease> preparation) {
        furtherPreparation = furtherPreparation.andThen(preparation);
    }

    /** Gives each entity that it is handed its visual, unless it has one. */
    Consumer<LiveEntity> preparer(Lease lease) {
        // A cell's lone models share a handful of tables.
        IdentityHashMap<Table, Instance> alike = new IdentityHashMap<>(8);
        return entity -> {
            if (!entity.isPlain()) {
                furtherPreparation.accept(entity, lease);
            }
            if (entity.visual != null) {
                return;
            }
            Instance twin = alike.get(entity.components());
            entity.visual = twin == null ? of(entity, lease) : twin.copyFor(entity);
            if (entity.visual instanceof Uploadable own) {
                lease.attach(own);
            }
            if (twin == null && entity.visual instanceof Instance first) {
                alike.put(entity.components(), first);
            } else if (entity.visual instanceof Copy copy) {
                lease.onClose(copy::retireUnlessShown);
            } else if (entity.visual instanceof Merged merged) {
                lease.onClose(merged::retireUnlessShown);
            }
        };
    }

    @Nullable
    Visual of(LiveEntity entity, Lease lease) {
        Table captured = entity.isPlain() ? null : entity.fields(Builtin.SPATIAL);
        Table fields = captured != null || entity.isPlain() ? captured : entity.fields(Builtin.ADDED);
        if (fields == null) {
            return plain(entity, lease);
        }
        lease.beforeSlowWork();
        Outfit outfit = outfitOf(entity, captured != null, lease);
        Kept kept = assets.spatials().readToStand(fields, outfit.edits());
        if (kept == null) {
            return plain(entity, lease);
        }
        Upload upload = Upload.of(kept.spatial);
        lease.attach((Uploadable) () -> upload);
        Mount mount = new Mount(entity, kept, captured != null);
        dress(mount, outfit);
        return mount;
    }

    /** For an entity with no scene node of its own. */
    @Nullable
    Visual plain(LiveEntity entity, Lease lease) {
        Table model = modelOf(entity);
        Look look = assets.lookToDraw(model, lease);
        if (model == null || look == null) {
            FarMeshes.Built far = farMesh(entity, lease);
            return far == null ? null : new Merged(entity, farMeshes, far);
        }
        Colour tint = Colour.of(model.get("color"));
        return look.canBeInstanced(tint)
                ? new Instance(entity, look, tint)
                : new Copy(entity, look, tint, isSceneUnseen.getAsBoolean());
    }

    /** Gives a mount its entity's model, which the game can reach through it. */
    void dress(Mount mount, Lease lease) {
        dress(mount, outfitOf(mount.entity, mount.isCaptured(), lease));
    }

    /** Nothing may fail once the mount has its new look, which the caller then counts as used. */
    private void dress(Mount mount, Outfit outfit) {
        mount.setModel(outfit);
        if (outfit.look() != null) {
            assets.drawing.lend(outfit.look().art());
        }
    }

    private Outfit outfitOf(LiveEntity entity, boolean isCaptured, Lease lease) {
        Table fields = modelOf(entity);
        Look look = assets.lookToDraw(fields, lease);
        FarMeshes.Built far = farMesh(entity, lease);
        Spatial model = far != null
                ? far.lend()
                : look == null || fields == null ? null : look.copy(Colour.of(fields.get("color")));
        return new Outfit(
                look,
                model,
                look == null || model == null ? List.of() : look.lightsOf(model),
                isCaptured ? null : assets.spatials().parts.editsOf(model, nameOf(entity.fields(Builtin.MODEL))));
    }

    /** Another tint leaves a model the same one. */
    private static String nameOf(@Nullable Table model) {
        return model == null
                ? ""
                : model.get("model") + (model.get("material") instanceof String material ? " with " + material : "");
    }

    private @Nullable Table modelOf(LiveEntity entity) {
        Table fields = entity.fields(Builtin.MODEL);
        StandIn standIn = standIns.isEmpty() ? null : standIns.get(entity);
        return fields != null && standIn != null && Objects.equals(standIn.own(), fields.get("model"))
                ? fields.with("model", standIn.model())
                : fields;
    }

    /** A model that the game gives a merged proxy is drawn in its place. */
    private FarMeshes.@Nullable Built farMesh(LiveEntity entity, Lease lease) {
        Table fields = entity.isPlain() ? null : entity.fields(Builtin.MERGED);
        return fields == null || entity.fields(Builtin.MODEL) != null ? null : farMeshes.build(fields, lease);
    }
}
