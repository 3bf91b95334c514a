package dev.vicinity.lua.vm;

import dev.vicinity.lua.compiler.Routine;
import dev.vicinity.lua.value.Utf8;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.Lua;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

/** Works out from the instructions what the script calls the value in a register, such as {@code local 'e'}. */
final class VariableNames {
    private VariableNames() {}

    static @Nullable String of(LuaFrame frame, int register) {
        return of(frame.routine, frame.pc, register);
    }

    private static @Nullable String of(Routine routine, int pc, int register) {
        if (Lua.ISK(register)) {
            return null;
        }
        LuaString local = routine.getlocalname(register + 1, pc);
        if (local != null) {
            return named("local", Utf8.decode(local));
        }
        int writer = lastWriter(routine, pc, register);
        if (writer < 0) {
            return null;
        }
        int i = routine.code[writer];
        int b = Lua.GETARG_B(i);
        return switch (Lua.GET_OPCODE(i)) {
            case Lua.OP_MOVE -> b < Lua.GETARG_A(i) ? of(routine, writer, b) : null;
            case Lua.OP_GETUPVAL -> ofUpvalue(routine, b);
            case Lua.OP_GETTABUP -> named(fieldKind(routine.upvalues[b].name), key(routine, writer));
            case Lua.OP_GETTABLE -> named(fieldKind(routine.getlocalname(b + 1, writer)), key(routine, writer));
            case Lua.OP_SELF -> named("method", key(routine, writer));
            case Lua.OP_LOADK ->
                routine.k[Lua.GETARG_Bx(i)] instanceof LuaString text ? named("constant", Utf8.decode(text)) : null;
            default -> null;
        };
    }

    static String ofUpvalue(Routine routine, int index) {
        return named("upvalue", Utf8.decode(routine.upvalues[index].name));
    }

    /** Whether an instruction reads a field or a result into a register with no name, whose next use is to be assigned into. */
    static boolean isReadToAssignInto(Routine routine, int pc, boolean atAnyDepth) {
        int opcode = Lua.GET_OPCODE(routine.code[pc]);
        if (opcode != Lua.OP_GETTABLE && opcode != Lua.OP_GETTABUP && opcode != Lua.OP_CALL) {
            return false;
        }
        int register = Lua.GETARG_A(routine.code[pc]);
        if (routine.getlocalname(register + 1, pc + 1) != null) {
            return false;
        }
        for (int at = pc + 1; at < routine.code.length; at++) {
            if (writes(routine.code[at], register) && !(atAnyDepth && indexesInPlace(routine.code[at], register))) {
                return false;
            }
            if (Lua.GET_OPCODE(routine.code[at]) == Lua.OP_SETTABLE && Lua.GETARG_A(routine.code[at]) == register) {
                return routine.getlocalname(register + 1, at) == null;
            }
        }
        return false;
    }

    private static boolean indexesInPlace(int instruction, int register) {
        return Lua.GET_OPCODE(instruction) == Lua.OP_GETTABLE && Lua.GETARG_B(instruction) == register;
    }

    private static String named(String kind, String name) {
        return kind + " '" + name + "'";
    }

    private static String fieldKind(@Nullable LuaString tableName) {
        return LuaValue.ENV.equals(tableName) ? "global" : "field";
    }

    /** A function with many constants loads the key into a register first. */
    private static String key(Routine routine, int pc) {
        int slot = Lua.GETARG_C(routine.code[pc]);
        LuaValue key = LuaValue.NIL;
        if (Lua.ISK(slot)) {
            key = routine.k[Lua.INDEXK(slot)];
        } else if (routine.getlocalname(slot + 1, pc) == null) {
            int writer = lastWriter(routine, pc, slot);
            if (writer >= 0 && Lua.GET_OPCODE(routine.code[writer]) == Lua.OP_LOADK) {
                key = routine.k[Lua.GETARG_Bx(routine.code[writer])];
            }
        }
        return key instanceof LuaString text ? Utf8.decode(text) : "?";
    }

    /** The last instruction before {@code pc} that wrote the register, or -1 if that depends on a branch. */
    private static int lastWriter(Routine routine, int pc, int register) {
        int writer = pc - 1;
        while (writer >= 0 && !writes(routine.code[writer], register)) {
            writer--;
        }
        for (int at = 0; at < writer; at++) {
            int i = routine.code[at];
            int target = at + 1 + Lua.GETARG_sBx(i);
            if (Lua.GET_OPCODE(i) == Lua.OP_JMP && target > writer && target <= pc) {
                return -1;
            }
        }
        return writer;
    }

    private static boolean writes(int i, int register) {
        int opcode = Lua.GET_OPCODE(i);
        int a = Lua.GETARG_A(i);
        return switch (opcode) {
            case Lua.OP_LOADNIL -> register >= a && register <= a + Lua.GETARG_B(i);
            case Lua.OP_CALL, Lua.OP_TAILCALL -> register >= a;
            case Lua.OP_TFORCALL -> register >= a + 2;
            default -> opcode < Lua.NUM_OPCODES && Lua.testAMode(opcode) && register == a;
        };
    }
}
