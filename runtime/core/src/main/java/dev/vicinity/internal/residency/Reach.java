package dev.vicinity.internal.residency;

/** How far one source reaches in one layer. */
public record Reach(double x, double z, Band content, Band far) {
    public Band band(boolean ofProxies) {
        return ofProxies ? far : content;
    }
}
