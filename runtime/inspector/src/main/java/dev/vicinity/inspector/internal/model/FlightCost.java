package dev.vicinity.inspector.internal.model;

import dev.vicinity.info.Stats;

/** What the frames of one replay have cost. */
final class FlightCost {
    private int frames;
    private double seconds;
    private double worstSeconds;
    private long bytes;
    private long drawCalls;
    private long triangles;

    void noteFrame(double frameSeconds, Stats stats) {
        frames++;
        seconds += frameSeconds;
        worstSeconds = Math.max(worstSeconds, frameSeconds);
        bytes = Math.max(bytes, stats.bytesResident() + stats.bytesArt());
    }

    void noteDrawn(long calls, long drawnTriangles) {
        drawCalls = Math.max(drawCalls, calls);
        triangles = Math.max(triangles, drawnTriangles);
    }

    String describe() {
        if (frames == 0) {
            return "It was too short to measure.";
        }
        String drawn = "\nAt most " + Unit.COUNT.show((double) drawCalls) + " draw calls and "
                + Unit.COUNT.show((double) triangles) + " triangles.";
        return "A frame took " + time(seconds / frames) + ", and the worst " + time(worstSeconds) + "."
                + (drawCalls == 0 ? "" : drawn) + "\nMemory rose to " + Unit.BYTES.show((double) bytes) + ".";
    }

    private static String time(double inSeconds) {
        return Unit.MILLISECONDS.show(Unit.rounded(1000 * inSeconds, 3));
    }
}
