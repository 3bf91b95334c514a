package dev.vicinity.internal.residency;

/** Two distances: within the inner one a cell is wanted, past the outer one it is let go. */
public record Band(double inner, double outer) {
    Band cappedBy(Band cap) {
        return new Band(Math.min(inner, cap.inner), Math.min(outer, cap.outer));
    }
}
