package dev.vicinity;

import static java.util.Objects.requireNonNull;

import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.file.ContentSource;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.module.RulesInForce;
import dev.vicinity.internal.module.SharedContent;
import dev.vicinity.internal.query.Cast;
import dev.vicinity.internal.render.Cameras;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.stream.agenda.Whereabouts;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.internal.stream.overlay.CellMeasure;
import dev.vicinity.internal.stream.overlay.GroupMover;
import dev.vicinity.internal.stream.overlay.Overlays;
import dev.vicinity.internal.stream.overlay.WorldShape;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.port.MeshPort;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.internal.stream.save.Checkpoints;
import dev.vicinity.internal.why.Remark;
import dev.vicinity.presenter.Presenter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The modules of one world, and the host through which they reach its kernel. */
final class Modules implements ModuleHost {
    private final Kernel kernel;
    private final Map<Class<?>, Object> installed = new HashMap<>();

    Modules(Kernel kernel) {
        this.kernel = kernel;
    }

    <T> T get(Class<T> type, Function<ModuleHost, T> install) {
        // Not computeIfAbsent, since one module may install another.
        if (!installed.containsKey(type)) {
            installed.put(type, install.apply(this));
        }
        return type.cast(requireNonNull(installed.get(type)));
    }

    @Override
    public void addType(String name, Schema schema) {
        kernel.world.types.offer(name, schema);
    }

    @Override
    public void present(Presenter<?> presenter, Schema schema) {
        addType(presenter.type(), schema);
        kernel.present(presenter, schema, true);
    }

    @Override
    public void listen(EntityListener listener) {
        kernel.world.listen(listener);
        kernel.world.all().forEach(listener::shown);
    }

    @Override
    public void beforeRule(Phase<Step> phase) {
        kernel.beforeRule.add(phase);
    }

    @Override
    public void afterRule(Phase<Step> phase) {
        kernel.afterRule.add(phase);
    }

    @Override
    public void afterStep(Phase<Frame> phase) {
        kernel.afterStep.add(phase);
    }

    @Override
    public void aroundGame(Phase<Frame> before, Phase<Frame> after) {
        kernel.beforeGame.add(before);
        kernel.afterGame.add(after);
    }

    @Override
    public void beforeClose(Runnable work) {
        kernel.beforeClose.add(work);
    }

    @Override
    public SharedContent sharedContent() {
        FileParts files = kernel.files;
        CellMeasure measure = new CellMeasure(kernel.ledger.footprints, kernel.ledger.contentBounds);
        return new SharedContent(
                kernel.world,
                kernel.callbacks,
                kernel.manifest,
                kernel.configuration,
                kernel.sources,
                kernel.worldClock,
                kernel.timers,
                new Overlays(
                        kernel.world,
                        kernel.archive,
                        kernel.manifest,
                        kernel.ledger,
                        kernel.configuration,
                        files.openWorld,
                        measure),
                new GroupMover(
                        kernel.world,
                        kernel.scene,
                        kernel.manifest,
                        kernel.ledger,
                        kernel.configuration,
                        kernel.membership,
                        kernel.treeRemover,
                        kernel.finder,
                        kernel.editor,
                        kernel.journeys,
                        measure,
                        kernel.reader),
                new WorldShape(kernel.manifest, kernel.configuration, kernel.swaps, kernel.remover, files.openWorld),
                new Checkpoints(
                        files.taker,
                        kernel.archive,
                        kernel.world,
                        kernel.manifest,
                        files.openWorld,
                        files.lock,
                        kernel.scene.shared(),
                        measure),
                kernel.successors,
                kernel.scene.shared());
    }

    @Override
    public void prepareWith(BiConsumer<LiveEntity, Lease> preparation) {
        kernel.scene.prepareWith(preparation);
    }

    @Override
    public void presentRows(RowPresenter presenter) {
        kernel.cellReader.presentWith(presenter);
    }

    @Override
    public void beforeFileCall(Runnable work) {
        kernel.files.lock.beginWith(work);
    }

    @Override
    public void onClose(Runnable work) {
        kernel.onClose.add(work);
    }

    @Override
    public void setGround(@Nullable GroundPort ground) {
        kernel.ground.setPort(ground);
    }

    @Override
    public void reshapeGround() {
        kernel.ground.reshape();
    }

    @Override
    public void setMesh(MeshPort mesh) {
        kernel.mesh = mesh;
    }

    @Override
    public boolean hasReadPrefab(String file) {
        return kernel.prefabs.ifRead(file) != null;
    }

    @Override
    public long entitiesInWorldFile() {
        ContentSource file = kernel.files.openWorld.file();
        return file == null
                ? 0
                : file.header().layers().stream()
                        .mapToLong(layer -> layer.totals().entities())
                        .sum();
    }

    @Override
    public void attachStill(Node node) {
        kernel.scene.attachStill(node);
    }

    @Override
    public void drawWith(LiveEntity entity, @Nullable String model) {
        kernel.scene.drawWith(entity, model);
    }

    @Override
    public void pickWith(Consumer<Cast> surface) {
        kernel.queries.pickWith(surface);
    }

    @Override
    public void explainWith(Function<LiveEntity, @Nullable Remark> finder) {
        kernel.remarks.add(finder);
    }

    @Override
    public void pullMoves() {
        kernel.scene.pullMoves();
    }

    @Override
    public World entities() {
        return kernel.world;
    }

    @Override
    public Assets assets() {
        return kernel.assets;
    }

    @Override
    public Vector3f viewpoint() {
        return kernel.viewpoint();
    }

    @Override
    public SceneOrigin origin() {
        return kernel.origin;
    }

    @Override
    public Cameras cameras() {
        return kernel.cameras;
    }

    @Override
    public Whereabouts whereabouts() {
        return kernel.whereabouts;
    }

    @Override
    public BodySupport bodySupport() {
        return kernel.bodySupport;
    }

    @Override
    public StoredAreas storedAreas() {
        return kernel.storedAreas;
    }

    @Override
    public double time() {
        return kernel.time;
    }

    @Override
    public RulesInForce rules() {
        return new RulesInForce(kernel.manifest.outlooks, kernel.configuration, kernel.sources, kernel.facts);
    }
}
