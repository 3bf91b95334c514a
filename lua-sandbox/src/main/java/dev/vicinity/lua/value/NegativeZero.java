package dev.vicinity.lua.value;

import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaNumber;
import org.luaj.vm2.LuaValue;

/** Only {@link Numbers} sees its sign. To all else it is 0, so the sign never gets into a name or into stored data. */
final class NegativeZero extends LuaNumber {
    @Override
    public boolean raweq(LuaValue other) {
        return other.raweq(0);
    }

    @Override
    public boolean raweq(int other) {
        return other == 0;
    }

    @Override
    public boolean raweq(double other) {
        return other == 0;
    }

    @Override
    public boolean isint() {
        return true;
    }

    @Override
    public boolean isinttype() {
        return true;
    }

    @Override
    public boolean islong() {
        return true;
    }

    @Override
    public double checkdouble() {
        return 0;
    }

    @Override
    public String tojstring() {
        return "0";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NegativeZero;
    }

    @Override
    public int hashCode() {
        return ZERO.hashCode();
    }
}
