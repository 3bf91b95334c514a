package dev.vicinity.lua.binding;

import dev.vicinity.lua.sandbox.Text;
import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.SharedNames;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Reads vectors and rotations, written with named axes or as arrays, and gives them to Lua. */
public final class Vectors {
    private static final List<String> AXES = List.of("x", "y", "z", "w");
    private static final List<LuaValue> AXIS_KEYS =
            AXES.stream().<LuaValue>map(SharedNames::of).toList();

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

    static LuaTable toLua(Vector3dc vector) {
        return fill(new ScriptTable(0, AXES.size()), vector);
    }

    static LuaTable toLua(Quaterniondc rotation) {
        return fill(new ScriptTable(0, AXES.size()), rotation);
    }

    static LuaTable fill(LuaTable table, Vector3dc vector) {
        return fill(table, vector.x(), vector.y(), vector.z());
    }

    static LuaTable fill(LuaTable table, Quaterniondc rotation) {
        fill(table, rotation.x(), rotation.y(), rotation.z()).rawset(AXIS_KEYS.get(3), LuaValue.valueOf(rotation.w()));
        return table;
    }

    private static LuaTable fill(LuaTable table, double x, double y, double z) {
        table.rawset(AXIS_KEYS.get(0), LuaValue.valueOf(x));
        table.rawset(AXIS_KEYS.get(1), LuaValue.valueOf(y));
        table.rawset(AXIS_KEYS.get(2), LuaValue.valueOf(z));
        return table;
    }

    /** A short cut for a table that is wholly right, which needs no traversal. Whatever it fills in, a traversal would too. */
    private static boolean tryAxes(LuaValue value, double[] axes) {
        if (value.getClass() != ScriptTable.class) {
            return false;
        }
        ScriptTable table = (ScriptTable) value;
        boolean byIndex = !table.rawget(1).isnil();
        int left = table.mostEntries();
        for (int axis = 0; axis < axes.length && left > 0; axis++) {
            if ((byIndex ? table.rawget(axis + 1) : table.rawget(AXIS_KEYS.get(axis))) instanceof LuaNumber number
                    && Double.isFinite(number.todouble())) {
                axes[axis] = number.todouble();
                left--;
            }
        }
        return left == 0;
    }

    /** Fills in {@code axes}, which starts as the defaults. */
    private static double[] axes(LuaValue table, String what, double... axes) {
        if (!table.istable()) {
            throw Read.expected(what, table);
        }
        if (tryAxes(table, axes)) {
            return axes;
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
