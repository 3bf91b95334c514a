package dev.vicinity.internal.store;

import java.util.concurrent.LinkedBlockingQueue;

/** A worker's jobs. Waiting for one takes memory, and a worker that died for want of it would leave the next undone. */
final class JobQueue extends LinkedBlockingQueue<Runnable> {
    static final long MILLISECONDS_BETWEEN_TRIES = 10;

    private static final long serialVersionUID = 1;

    @Override
    public Runnable take() throws InterruptedException {
        while (true) {
            try {
                return super.take();
            } catch (OutOfMemoryError e) {
                Thread.sleep(MILLISECONDS_BETWEEN_TRIES);
            }
        }
    }
}
