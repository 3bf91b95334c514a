package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.stream.port.Environment;
import dev.vicinity.option.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Closing a world whose real threads are at work. */
class ClosingTest {
    private final Environment environment = Environment.real();
    private final Vicinity world = new Vicinity(Rig.ASSETS, environment);
    private final Semaphore leave = new Semaphore(0);

    @TempDir
    private Path folder;

    @BeforeEach
    void fill() {
        world.streaming().configure(new Settings().directory(folder));
        long id = world.streaming().add(Plain.rocks(1, 1), Rig.vfs()).ids().get(0);
        assertThat(world.streaming().locate(id)).isNotNull();
    }

    @AfterEach
    void close() {
        leave.release();
        world.close();
    }

    /** Returns whether the job has ended. */
    private AtomicBoolean occupy(String thread) throws InterruptedException {
        AtomicBoolean ended = new AtomicBoolean();
        CountDownLatch begun = new CountDownLatch(1);
        Runnable job = () -> {
            begun.countDown();
            leave.acquireUninterruptibly();
            ended.set(true);
        };
        if (thread.equals("art")) {
            environment.artThreads().execute(job);
        } else {
            var unused = environment.worker().submit(Executors.callable(job));
        }
        begun.await();
        return ended;
    }

    /** Runs a call on a thread of its own, until that waits or has ended. */
    private static <T> Future<T> begin(Callable<T> call) throws InterruptedException {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() == Thread.State.RUNNABLE) {
            Thread.sleep(1);
        }
        return task;
    }

    @ParameterizedTest
    @ValueSource(strings = {"store", "art"})
    void anInterruptedThreadWaitsForTheWorkers(String thread) throws Exception {
        AtomicBoolean ended = occupy(thread);
        Future<List<Boolean>> closing = begin(() -> {
            Thread.currentThread().interrupt();
            world.close();
            return List.of(ended.get(), Thread.interrupted());
        });
        leave.release();
        assertThat(closing.get()).containsExactly(true, true);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void twoAtOnceCloseItOnceAndBothWait() throws Exception {
        AtomicInteger closings = new AtomicInteger();
        world.kernel.onClose.add(closings::incrementAndGet);
        AtomicBoolean ended = occupy("store");
        Callable<Boolean> close = () -> {
            world.close();
            return ended.get();
        };
        List<Future<Boolean>> both = List.of(begin(close), begin(close));
        leave.release();
        assertThat(List.of(both.get(0).get(), both.get(1).get())).containsOnly(true);
        assertThat(closings).hasValue(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCallThatWaitsForTheStoreEndsWhenAnotherThreadCloses() throws Exception {
        occupy("store");
        Future<?> locating = begin(() -> {
            world.takeOver();
            return world.streaming().locate(1);
        });
        Future<?> closing = begin(Executors.callable(world::close));
        leave.release();
        closing.get();
        assertThatThrownBy(() -> locating.get(10, TimeUnit.SECONDS)).hasMessageContaining("has been closed");
    }

    @Test
    void anInterruptedThreadSavesAndClosesAWorldFileWhole() throws Exception {
        Streaming streaming = world.streaming();
        streaming.bake(folder.resolve("a.world"));
        streaming.clear();
        streaming.open(folder.resolve("a.world"));
        occupy("store");
        Future<Boolean> quitting = begin(() -> {
            world.takeOver();
            Thread.currentThread().interrupt();
            streaming.save(folder.resolve("last.save"));
            streaming.close();
            return Thread.interrupted();
        });
        leave.release();
        assertThat(quitting.get()).isTrue();
        assertThat(folder.resolve("last.save")).isNotEmptyFile();
    }
}
