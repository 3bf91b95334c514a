package dev.vicinity.benchmarks.editor;

import static java.util.Objects.requireNonNull;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Models;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.editor.internal.session.Editor;
import dev.vicinity.editor.internal.session.MapLoader;
import dev.vicinity.editor.internal.session.Saving;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.LockSupport;
import org.joml.Vector3d;

/** An editor with no window, whose camera starts over the middle of its map. */
final class Sitting implements AutoCloseable {
    private static final long NANOS_OF_A_FRAME = (long) (1e9 * Way.FRAME_SECONDS);

    /** Between the frames of an opening, which a whole frame's rest would round too coarsely. */
    private static final long NANOS_OF_A_SHORT_REST = 200_000;

    final Editor editor;

    /** By the clock, until all in range stood. */
    final long nanosToOpen;

    private final Vicinity world;
    private final MapLoader loader;

    Sitting(MapFolder map) {
        try {
            long began = System.nanoTime();
            world = new Vicinity(Models.ASSETS);
            loader = new MapLoader(
                    world, Models.ASSETS, requireNonNull(map.path().getParent()), opened -> map.path());
            editor = loader.edit(Transform.IDENTITY);
            editor.viewer.moveTo(new Vector3d(0, 30, 0));
            do {
                editor.frame(Way.FRAME_SECONDS);
                LockSupport.parkNanos(NANOS_OF_A_SHORT_REST);
            } while (editor.map.stage.hasWork() || world.streaming().stats().pending() > 0);
            nanosToOpen = System.nanoTime() - began;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (editor.question() != null) {
            editor.answer(Saving.DISCARD);
        }
        if (standing() == 0 || !editor.faults().isEmpty()) {
            throw new IllegalStateException(standing() + " entities stand, with the faults " + editor.faults());
        }
    }

    /** One whose index has the whole folder. */
    static Sitting indexed(MapFolder map) {
        Sitting sitting = new Sitting(map);
        sitting.editor.map.index.awaitFirstLook();
        return sitting;
    }

    long standing() {
        return world.streaming().stats().entitiesResident();
    }

    /** Runs a frame with some work before it, and rests until its sixtieth of a second is over. Returns the thread's CPU. */
    long frame(Runnable before) {
        long end = System.nanoTime() + NANOS_OF_A_FRAME;
        long began = Stopwatch.threadNanos();
        before.run();
        editor.frame(Way.FRAME_SECONDS);
        long spent = Stopwatch.threadNanos() - began;
        while (System.nanoTime() < end) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
        return spent;
    }

    @Override
    public void close() {
        editor.close();
        loader.close();
        world.close();
    }
}
