package dev.vicinity.network;

import dev.vicinity.internal.store.Worker;
import java.security.SecureRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;

/** What the network takes from the machine. Tests replace it. {@code clock} gives seconds, and {@code sleep} lets some pass. */
record Machinery(
        DoubleSupplier clock,
        Function<String, Worker> workers,
        Supplier<RandomGenerator> random,
        DoubleConsumer sleep) {
    Machinery(DoubleSupplier clock, Function<String, Worker> workers, Supplier<RandomGenerator> random) {
        this(clock, workers, random, seconds -> LockSupport.parkNanos((long) (seconds * 1e9)));
    }

    static Machinery real() {
        long start = System.nanoTime();
        return new Machinery(() -> (System.nanoTime() - start) / 1e9, Worker::onThread, SecureRandom::new);
    }
}
