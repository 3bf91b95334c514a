package dev.vicinity.internal.module;

import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.asset.Assets;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.component.TypeTraits;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.query.Cast;
import dev.vicinity.internal.render.Cameras;
import dev.vicinity.internal.render.SceneOrigin;
import dev.vicinity.internal.stream.agenda.Whereabouts;
import dev.vicinity.internal.stream.area.StoredAreas;
import dev.vicinity.internal.stream.port.Frame;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.port.MeshPort;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.internal.why.Remark;
import dev.vicinity.presenter.Presenter;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a module joins one world, on the frame thread. The module registers its work here as it is installed, and hands
 * its classes the things that they use, never the host. What must hold of its component types even where it is not
 * installed, it declares as {@link TypeTraits}.
 */
public interface ModuleHost {
    /** Adds a component type. A game's own type of that name wins, whether it is defined before or after. */
    void addType(String name, Schema schema);

    /** Adds a component type as {@link #addType} does, and has a presenter show it. The schema stands for its defaults and checks. */
    void present(Presenter<?> presenter, Schema schema);

    /** Tells a listener of each built entity that stands now, as shown, and of all changes from then on. */
    void listen(EntityListener listener);

    /** Adds work to each streaming step, before the rule is applied. A flush goes on while the phase has work. */
    void beforeRule(Phase<Step> phase);

    /** Adds work to each streaming step, after the rule and the generators, and before the budget is spent on cells. */
    void afterRule(Phase<Step> phase);

    /** Adds work to each frame, after its streaming step. A flush runs no frames. */
    void afterStep(Phase<Frame> phase);

    /** Adds work to the start of each frame and to its end. Both run while the {@link Authority} has the game suspended too. */
    void aroundGame(Phase<Frame> before, Phase<Frame> after);

    /** Runs as the world closes, while its stores still work. */
    void beforeClose(Runnable work);

    /** The parts for a module that shares the world with other processes. Each call makes them anew. */
    SharedContent sharedContent();

    /** Loads art for each built entity that is more than a model, off the frame thread and before the entity lands. */
    void prepareWith(BiConsumer<LiveEntity, Lease> preparation);

    /** Lets entities with a component of some type stand as rows, from the next cell that is read. */
    void presentRows(RowPresenter presenter);

    /** Runs before each bake, save, open and restore, to store changes that the module holds outside the kernel. */
    void beforeFileCall(Runnable work);

    /** Runs as the world closes, in the order of these calls, while its scene and its art are still there. */
    void onClose(Runnable work);

    /** Has cells wait for a ground, and be measured from it. A world has one, or with null none. */
    void setGround(@Nullable GroundPort ground);

    /** Tells streaming that the ground has another relief now, which differs from the last only in places. */
    void reshapeGround();

    /** Has bakes, the map and {@code diagnose} ask a navigation mesh. A world has one. */
    void setMesh(MeshPort mesh);

    /** Adds a node to the scene, under which nothing will ever have a control. */
    void attachStill(Node node);

    /** Draws an entity with another model than its own, or for null with its own again. Its fields do not change. */
    void drawWith(LiveEntity entity, @Nullable String model);

    /** Has each pick ask about something that the module draws. */
    void pickWith(Consumer<Cast> surface);

    /** Has {@code explain} ask what the module has to say of a standing entity, if anything. */
    void explainWith(Function<LiveEntity, @Nullable Remark> finder);

    /** Brings into the entities the moves that the game has made through their spatials. */
    void pullMoves();

    World entities();

    Assets assets();

    SceneOrigin origin();

    /** The place in the scene from which the world is seen and heard. */
    Vector3f viewpoint();

    Cameras cameras();

    BodySupport bodySupport();

    Whereabouts whereabouts();

    StoredAreas storedAreas();

    /** The engine's time, in seconds. */
    double time();

    /** Whether the game itself has used a prefab, by the file's path from the project's folder. */
    boolean hasReadPrefab(String file);

    /** How many entities the open world's file has; 0 if none is open. */
    long entitiesInWorldFile();

    RulesInForce rules();
}
