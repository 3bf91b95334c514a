package dev.vicinity.internal.proxy;

import java.util.stream.IntStream;

/** Finds which vertices hang together. */
final class Islands {
    private final int[] parents;

    Islands(int vertices) {
        parents = IntStream.range(0, vertices).toArray();
    }

    void join(int a, int b, int c) {
        parents[of(b)] = of(a);
        parents[of(c)] = of(a);
    }

    /** One vertex, the same for all of an island. */
    int of(int vertex) {
        int at = vertex;
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
