package dev.vicinity.inspector.internal.knob;

import dev.vicinity.inspector.internal.model.Unit;

/** The reach of a slider, on which equal steps are equal ratios. A typed number may lie outside it. */
public record Range(double least, double most) {
    /** To two digits, so that a drag gives numbers that a person would write. */
    public double valueAt(double fraction) {
        return Unit.rounded(least * Math.pow(most / least, clamped(fraction)), 2);
    }

    public double fractionOf(double value) {
        return clamped(Math.log(Math.max(value, least) / least) / Math.log(most / least));
    }

    private static double clamped(double fraction) {
        return Math.max(0, Math.min(fraction, 1));
    }
}
