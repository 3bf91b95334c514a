package dev.vicinity.navigation.internal.tile;

/**
 * The walker that a mesh is made for, in metres.
 *
 * @param step the highest that it steps up or down
 * @param slope the steepest that it walks on, in degrees
 */
public record AgentSize(double radius, double height, double step, double slope) {
    public static final AgentSize USUAL = new AgentSize(0.4, 1.8, 0.35, 45);
}
