package dev.vicinity.internal.art;

import com.jme3.util.BufferUtils;
import java.nio.ByteBuffer;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Allocates large direct buffers on one thread. The C library keeps what is freed for the thread that allocated it, so each
 * thread that loads art would come to hold room for several textures that no other can use.
 */
final class Allocator {
    private static final int LARGE_BYTES = 1 << 20;

    private final ThreadPoolExecutor thread =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>(), job -> {
                Thread made = new Thread(job, "vicinity-art-memory");
                made.setDaemon(true);
                return made;
            });

    ByteBuffer allocate(int bytes) {
        if (bytes < LARGE_BYTES) {
            return BufferUtils.createByteBuffer(bytes);
        }
        try {
            return thread.submit(() -> BufferUtils.createByteBuffer(bytes)).get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof OutOfMemoryError error) {
                throw error;
            }
            throw new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("interrupted while waiting for memory");
        } catch (RejectedExecutionException e) {
            throw new CancellationException("the world has been closed");
        }
    }

    void close() {
        thread.shutdown();
    }
}
