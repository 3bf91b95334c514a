package dev.vicinity.internal.json.value;

import com.google.gson.stream.JsonToken;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.joml.Quaterniond;

/** Reads the parts of a record's transform. */
public record TransformInput(JsonInput in) {
    /** All ten numbers as they are, for a transform that the usual checks would change or refuse. */
    public static final String EXACT = "$transform";

    private static final List<String> AXES = List.of("x", "y", "z", "w");
    private static final int NUMBERS = 10;

    /** Reads one field, and returns the change that it makes. */
    public UnaryOperator<Transform> read(String field) throws IOException {
        return switch (field) {
            case "position" -> {
                double[] at = axes("a vector such as [1, 2, 3]", 0, 0, 0);
                yield transform -> transform.withPosition(at[0], at[1], at[2]);
            }
            case "rotation" -> {
                double[] by = axes("Euler degrees or a quaternion", 0, 0, 0, Double.NaN);
                Quaterniond turn = Double.isNaN(by[3])
                        ? Transform.eulerDegrees(by[0], by[1], by[2])
                        : new Quaterniond(by[0], by[1], by[2], by[3]);
                yield transform -> transform.withRotation(turn);
            }
            case "scale" -> {
                double[] size =
                        in.peek() == JsonToken.NUMBER ? uniform(in.number()) : axes("a number or a vector", 1, 1, 1);
                yield transform -> transform.withScale(size[0], size[1], size[2]);
            }
            default -> {
                double[] n = new double[NUMBERS];
                if (fill("ten numbers", n) != NUMBERS) {
                    throw new InputException("expected ten numbers, got fewer");
                }
                yield transform -> new Transform(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9]);
            }
        };
    }

    private static double[] uniform(double size) {
        return new double[] {size, size, size};
    }

    /** Fills in {@code axes}, which starts as the defaults. */
    private double[] axes(String what, double... axes) throws IOException {
        if (in.peek() == JsonToken.BEGIN_OBJECT) {
            // A null axis is refused, since that is how some tools write NaN.
            in.fieldsAndNulls(what, AXES.subList(0, axes.length), axis -> axes[AXES.indexOf(axis)] = in.number());
        } else {
            fill(what, axes);
        }
        return axes;
    }

    private int fill(String what, double[] numbers) throws IOException {
        return in.array(what, index -> {
            if (index >= numbers.length) {
                throw in.expected("no more than " + numbers.length + " numbers");
            }
            numbers[index] = in.number();
        });
    }
}
