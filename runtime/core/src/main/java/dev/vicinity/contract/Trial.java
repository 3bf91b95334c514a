package dev.vicinity.contract;

import com.jme3.asset.AssetManager;
import dev.vicinity.Entity;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** One world of a contract test, with one entity. Whatever goes wrong in it is an {@link AssertionError}. */
final class Trial implements AutoCloseable {
    private static final String NAME = "holder";
    private static final int FRAMES_IN_A_SECOND = 64;
    private static final Vector3dc HERE = new Vector3d();
    private static final Vector3dc AWAY = new Vector3d(5000, 0, 0);

    final Vicinity world;

    private final Function<Vicinity, ?> observer;
    private final StreamingPoint source;
    private final Snapshot empty;
    private @Nullable AssertionError failure;

    Trial(AssetManager assets, Consumer<Vicinity> install, Function<Vicinity, ?> observer) {
        this.observer = observer;
        world = new Vicinity(assets);
        try {
            world.onError((what, cause) -> {
                if (failure == null) {
                    failure = new AssertionError(what + ": " + cause, cause);
                }
            });
            install.accept(world);
            source = world.streaming().addSource(HERE, Radii.NONE);
            empty = snapshot();
        } catch (RuntimeException | Error e) {
            world.close();
            throw e;
        }
    }

    void add(EntityRecord entity) {
        world.streaming().add(List.of(EntityRecord.named(NAME).at(12, 3, -7).withChildren(List.of(entity))));
        comeBack();
    }

    void play(int frames) {
        for (int frame = 0; frame < frames && failure == null; frame++) {
            world.step(1.0 / FRAMES_IN_A_SECOND);
        }
        throwFailure();
    }

    void playUntilGone(String hook) {
        for (int frame = 0; subject() != null; frame++) {
            if (frame == 60 * FRAMES_IN_A_SECOND) {
                throw new AssertionError("its scripts never heard of " + hook);
            }
            play(1);
        }
    }

    void leave() {
        source.setPosition(AWAY);
        world.streaming().flush();
    }

    void comeBack() {
        source.setPosition(HERE);
        world.streaming().flush();
    }

    void restore(Path save) {
        world.streaming().restore(save);
        comeBack();
    }

    Snapshot snapshot() {
        return new Snapshot(world, subject(), observer.apply(world));
    }

    void requireNothingLeft(String when) {
        snapshot().requireLike(empty, when);
    }

    @Override
    public void close() {
        boolean wasSound = failure == null;
        world.close();
        if (wasSound) {
            throwFailure();
        }
    }

    private @Nullable Entity subject() {
        Entity holder = world.entities().find(NAME);
        return holder == null || holder.children().isEmpty()
                ? null
                : holder.children().get(0);
    }

    private void throwFailure() {
        if (failure != null) {
            throw failure;
        }
    }
}
