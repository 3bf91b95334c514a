package dev.vicinity.benchmarks;

import java.io.IOException;

/** A probe did not fit its heap. To a row that asks whether something fits, that is a result. */
final class OutOfHeapException extends IOException {
    private static final long serialVersionUID = 1;

    OutOfHeapException(String probe) {
        super(probe + " ran out of heap");
    }
}
