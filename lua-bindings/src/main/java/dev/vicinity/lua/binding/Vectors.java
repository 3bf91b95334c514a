package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Reads vectors and rotations, written with named axes or as arrays. */
public final class Vectors {
    private static final List<String> AXES = List.of("x", "y", "z", "w");
    private static final List<LuaValue> AXIS_KEYS =
            AXES.stream().<LuaValue>map(LuaValue::valueOf).toList();

    private Vectors() {}

    public static Vector3d position(LuaValue value) {
        return new Vector3d(axes(value, "a vector such as { x = 1, y = 2, z = 3 }", 0, 0, 0));
    }

    public static Vector3d scale(LuaValue value) {
        return value.type() == LuaValue.TNUMBER
                ? new Vector3d(Read.number(value))
                : new Vector3d(axes(value, "a number or a vector", 1, 1, 1));
    }

    /** With a {@code w} it is a quaternion, and without one Euler angles in degrees. */
    public static Quaterniond rotation(LuaValue value) {
        double[] axes = axes(value, "a table of Euler degrees or a quaternion", 0, 0, 0, Double.NaN);
        return Double.isNaN(axes[3])
                ? Transform.eulerDegrees(axes[0], axes[1], axes[2])
                : new Quaterniond(axes[0], axes[1], axes[2], axes[3]);
    }

    /** Fills in {@code axes}, which starts as the defaults. */
    private static double[] axes(LuaValue table, String what, double... axes) {
        if (!table.istable()) {
            throw Read.expected(what, table);
        }
        int given = 0;
        for (Varargs entry = table.next(LuaValue.NIL); !entry.arg1().isnil(); entry = table.next(entry.arg1())) {
            LuaValue key = entry.arg1();
            int axis = key.isinttype() ? key.toint() - 1 : AXIS_KEYS.indexOf(key);
            if (axis < 0 || axis >= axes.length) {
                throw key instanceof LuaString name
                        ? InputException.unknown("field", Text.toJava(name), AXES.subList(0, axes.length))
                        : Read.expected("only the indices 1 to " + axes.length, key);
            }
            if ((given & (1 << axis)) != 0) {
                throw new InputException("given both by name and by index").in(AXES.get(axis));
            }
            given |= 1 << axis;
            try {
                axes[axis] = Read.number(entry.arg(2));
            } catch (InputException e) {
                throw key.isinttype() ? e.at(axis) : e.in(AXES.get(axis));
            }
        }
        return axes;
    }
}
