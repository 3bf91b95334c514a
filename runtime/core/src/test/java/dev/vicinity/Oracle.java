package dev.vicinity;

import dev.vicinity.option.Radii;
import java.util.List;
import org.joml.Vector3dc;

/** The rule, stated by brute force and with nothing of the runtime's. */
final class Oracle {
    /** A source as the rule sees it in one layer. */
    record Circle(double x, double z, double inner, double outer) {}

    private Oracle() {}

    static boolean wanted(boolean before, String key, double cellSize, List<Circle> circles) {
        double minX = Integer.parseInt(key.substring(0, key.indexOf(':'))) * cellSize;
        double minZ = Integer.parseInt(key.substring(key.indexOf(':') + 1)) * cellSize;
        boolean wanted = false;
        for (Circle circle : circles) {
            double dx = circle.x() - Math.max(minX, Math.min(circle.x(), minX + cellSize));
            double dz = circle.z() - Math.max(minZ, Math.min(circle.z(), minZ + cellSize));
            wanted |= Math.sqrt(dx * dx + dz * dz) <= (before ? circle.outer() : circle.inner());
        }
        return wanted;
    }

    /** Rule 1, for radii that name both or neither. */
    static Circle content(Vector3dc at, Radii layer, Radii source, Radii world) {
        Radii radii = layer.namesAny() ? layer : source.namesAny() ? source : world;
        return new Circle(at.x(), at.z(), radii.load(), radii.unload());
    }

    /** Rule 4, with no pin. */
    static Circle far(Circle content) {
        return new Circle(content.x(), content.z(), 4 * content.outer(), 1.2 * (4 * content.outer()));
    }
}
