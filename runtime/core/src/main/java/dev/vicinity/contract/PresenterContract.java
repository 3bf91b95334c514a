package dev.vicinity.contract;

import com.jme3.asset.AssetManager;
import com.jme3.audio.AudioContext;
import com.jme3.audio.AudioRenderer;
import dev.vicinity.Component;
import dev.vicinity.ComponentType;
import dev.vicinity.Vicinity;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Tests that what a presenter shows leaves with its cell and comes back as it was. It needs no window and no test framework.
 *
 * <p>Each case plays in a world of its own, and is compared with a world in which the entity just stood. What is compared is the
 * entity's fields, the scene's lights, the place and pose of each leaf of the scene, and what the game {@linkplain #observing observes}.
 */
public final class PresenterContract {
    /** What is tried. */
    public enum Case {
        /** With no renderer of pictures or of sound, no step fails, and two runs are alike. */
        HEADLESS,

        /** Nothing is left while the cell is away. It then goes on where it stopped. */
        LEAVE_AND_RETURN,

        /** It goes on from a save, in the same world and in a new one. */
        SAVE_AND_RESTORE,

        /** It keeps its place in the world when the origin jumps, whether it stands or is away. */
        ORIGIN_JUMP,

        /** Nothing is left, and no step fails, when a script destroys the entity in a hook or an event. */
        DESTROYED_IN_A_CALLBACK
    }

    private static final int FRAMES = 10;
    private static final Vector3dc NEW_ORIGIN = new Vector3d(512, 0, -256);

    private final AssetManager assets;
    private final Consumer<Vicinity> install;
    private final EntityRecord entity;
    private final List<String> events = new ArrayList<>();
    private Function<Vicinity, ?> observer = world -> "";

    private PresenterContract(AssetManager assets, Consumer<Vicinity> install, EntityRecord entity) {
        this.assets = assets;
        this.install = install;
        this.entity = entity;
    }

    /** For a component with some fields. {@code presenters} makes a new presenter for each world. */
    public static PresenterContract of(AssetManager assets, Supplier<? extends Presenter<?>> presenters, Table fields) {
        return of(
                assets,
                world -> world.entities().define(presenters.get()),
                EntityRecord.named("subject").withComponent(presenters.get().type(), fields));
    }

    /** For a whole entity, which the test puts under a parent of its own. {@code install} defines its types in each world. */
    public static PresenterContract of(AssetManager assets, Consumer<Vicinity> install, EntityRecord entity) {
        return new PresenterContract(assets, install, entity);
    }

    /** Also compares, by {@code equals}, what this returns: for state that is not in the scene, such as a count of voices or bodies. */
    public PresenterContract observing(Function<Vicinity, ?> state) {
        observer = state;
        return this;
    }

    /** Also has a script destroy the entity as it hears of this event, which must come within a minute of engine time. */
    public PresenterContract sending(String event) {
        events.add(event);
        return this;
    }

    /**
     * Tries every case.
     *
     * @throws AssertionError that names each case which fails, and what differs
     */
    public void verify() {
        List<AssertionError> failures = new ArrayList<>();
        for (Case each : Case.values()) {
            try {
                verify(each);
            } catch (AssertionError e) {
                failures.add(e);
            }
        }
        if (!failures.isEmpty()) {
            throw new AssertionError(
                    failures.stream().map(Throwable::getMessage).collect(Collectors.joining("\n")), failures.get(0));
        }
    }

    /**
     * Tries one case.
     *
     * @throws AssertionError if it fails
     */
    public void verify(Case which) {
        AudioRenderer audio = AudioContext.getAudioRenderer();
        AudioContext.setAudioRenderer(null);
        try {
            Snapshot stood = afterStanding();
            switch (which) {
                case HEADLESS -> afterStanding().requireLike(stood, "in a second run");
                case LEAVE_AND_RETURN -> leaveAndReturn(stood, trial -> {});
                case SAVE_AND_RESTORE -> saveAndRestore(stood);
                case ORIGIN_JUMP -> jump(stood);
                case DESTROYED_IN_A_CALLBACK -> destroy();
            }
        } catch (AssertionError e) {
            throw new AssertionError(which + ": " + e.getMessage(), e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            AudioContext.setAudioRenderer(audio);
        }
    }

    private Snapshot afterStanding() {
        try (Trial trial = new Trial(assets, install, observer)) {
            trial.add(entity);
            trial.play(2 * FRAMES);
            return trial.snapshot();
        }
    }

    private void leaveAndReturn(Snapshot stood, Consumer<Trial> whileAway) {
        try (Trial trial = new Trial(assets, install, observer)) {
            trial.add(entity);
            trial.play(FRAMES);
            trial.leave();
            trial.play(FRAMES);
            trial.requireNothingLeft("while its cell is away");
            whileAway.accept(trial);
            trial.comeBack();
            trial.play(FRAMES);
            trial.snapshot().requireLike(stood, "after its return");
        }
    }

    private void saveAndRestore(Snapshot stood) throws IOException {
        Path folder = Files.createTempDirectory("vicinity-contract");
        Path save = folder.resolve("contract.save");
        try {
            try (Trial trial = new Trial(assets, install, observer)) {
                trial.add(entity);
                trial.play(FRAMES);
                trial.world.streaming().save(save);
                trial.play(FRAMES);
                trial.snapshot().requireLike(stood, "after a save");
                trial.restore(save);
                trial.play(FRAMES);
                trial.snapshot().requireLike(stood, "after a restore");
            }
            try (Trial trial = new Trial(assets, install, observer)) {
                trial.restore(save);
                trial.play(FRAMES);
                trial.snapshot().requireLike(stood, "after a restore in a new world");
            }
        } finally {
            Files.deleteIfExists(save);
            Files.delete(folder);
        }
    }

    private void jump(Snapshot stood) {
        try (Trial trial = new Trial(assets, install, observer)) {
            trial.add(entity);
            trial.play(FRAMES);
            trial.world.origin().moveTo(NEW_ORIGIN);
            trial.play(FRAMES);
            trial.snapshot().requireLike(stood, "after a jump while it stood");
        }
        leaveAndReturn(stood, trial -> trial.world.origin().moveTo(NEW_ORIGIN));
    }

    private void destroy() {
        Consumer<Component> destroy = self -> self.entity().destroy();
        destroyIn("start", type -> type.onStart(destroy));
        destroyIn("activate", type -> type.onActivate(destroy));
        destroyIn(
                "update",
                type -> type.onUpdate((self, dt) -> {
                    if (self.local() != null) {
                        destroy.accept(self);
                    } else {
                        self.setLocal(true);
                    }
                }));
        events.forEach(event -> destroyIn(event, type -> type.on(event, (self, arguments) -> destroy.accept(self))));
    }

    private void destroyIn(String hook, Function<ComponentType, ComponentType> script) {
        String type = "ContractScript";
        try (Trial trial = new Trial(assets, install, observer)) {
            trial.world.entities().define(script.apply(new ComponentType(type, Table.EMPTY)));
            trial.add(entity.withComponent(type, Table.EMPTY));
            trial.playUntilGone(hook);
            trial.play(FRAMES);
            trial.requireNothingLeft("after it was destroyed in " + hook);
        }
    }
}
