package dev.vicinity.navigation;

import dev.vicinity.navigation.internal.tile.AgentSize;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Limits;
import org.jspecify.annotations.Nullable;

/** The one size of walker that the mesh is made for, and how far it reaches. Each setter refuses a number out of its range with an {@link InputException}. */
public final class NavSettings {
    private static final double LARGEST = 20;

    double radius = AgentSize.USUAL.radius();
    double height = AgentSize.USUAL.height();
    double step = AgentSize.USUAL.step();
    double slope = AgentSize.USUAL.slope();

    @Nullable
    Double loadRadius;

    /** For a person, as far as each source reaches. */
    public NavSettings() {}

    /** How far a walker keeps from walls and drops, in metres, up to 20. By default, 0.4. */
    public NavSettings radius(double metres) {
        radius = checked(metres, "radius", "a number above 0, up to 20", metres > 0 && metres <= LARGEST);
        return this;
    }

    /** The headroom that a walker needs, in metres, from 0.2 to 1,000. By default, 1.8. */
    public NavSettings height(double metres) {
        height = checked(metres, "height", "a number from 0.2 to 1000", metres >= 0.2 && metres <= 1000);
        return this;
    }

    /** The highest that a walker steps up or down, in metres, up to 1,000. By default, 0.35. */
    public NavSettings step(double metres) {
        step = checked(metres, "step", "a number from 0 to 1000", metres >= 0 && metres <= 1000);
        return this;
    }

    /** The steepest that a walker goes up or down, in degrees, from 0 to 89. By default, 45. */
    public NavSettings slope(double degrees) {
        slope = checked(degrees, "slope", "a number of degrees from 0 to 89", degrees >= 0 && degrees <= 89);
        return this;
    }

    /** How far around each source there are tiles, in metres. By default, and with 0, as far as the source's own load radius. */
    public NavSettings loadRadius(double metres) {
        loadRadius = Limits.notNegative(metres, "loadRadius") == 0 ? null : metres;
        return this;
    }

    private static double checked(double value, String name, String expected, boolean isValid) {
        if (!isValid) {
            throw InputException.expected(expected, value).in(name);
        }
        return value;
    }
}
