package dev.vicinity.lua.binding;

import dev.vicinity.lua.table.HostTable;
import dev.vicinity.lua.value.SharedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/**
 * As {@link Functions}, for a table that is made anew at each use, such as {@code e.attribute}. Most often one function is
 * taken from it, so each is made only when it is asked for.
 */
final class Methods<T> {
    private record Method<T>(LuaString key, String fullName, int takes, BiFunction<T, Call, LuaValue> body) {}

    private final String name;
    private final List<Method<T>> methods = new ArrayList<>();

    Methods(String name) {
        this.name = name;
    }

    Methods<T> query(String function, int takes, BiFunction<T, Call, LuaValue> body) {
        methods.add(new Method<>(SharedNames.of(function), name + "." + function, takes, body));
        return this;
    }

    Methods<T> action(String function, int takes, BiConsumer<T, Call> body) {
        return query(function, takes, (target, call) -> {
            body.accept(target, call);
            return LuaValue.NONE;
        });
    }

    LuaValue tableOf(T target) {
        return new Unfilled(target);
    }

    /** It fills itself at any use but the reading of a function, and is then a table like any other. */
    private final class Unfilled extends HostTable {
        private final T target;
        private final @Nullable LuaValue[] made = new LuaValue[methods.size()];
        private boolean filled;

        Unfilled(T target) {
            this.target = target;
        }

        @Override
        public @Nullable LuaValue tryGet(LuaValue key) {
            for (int i = 0; i < made.length && !filled && key instanceof LuaString; i++) {
                if (methods.get(i).key.raweq(key)) {
                    return function(i);
                }
            }
            return null;
        }

        @Override
        public boolean trySet(LuaValue key, LuaValue value) {
            return false;
        }

        @Override
        public LuaValue rawget(LuaValue key) {
            fill();
            return super.rawget(key);
        }

        @Override
        public void rawset(LuaValue key, LuaValue value) {
            fill();
            super.rawset(key, value);
        }

        @Override
        public Varargs next(LuaValue key) {
            fill();
            return super.next(key);
        }

        private LuaValue function(int index) {
            LuaValue function = made[index];
            if (function == null) {
                Method<T> method = methods.get(index);
                function = Call.function(
                        method.fullName, method.takes, this::equals, call -> method.body.apply(target, call));
                made[index] = function;
            }
            return function;
        }

        private void fill() {
            for (int i = 0; i < made.length && !filled; i++) {
                super.rawset(methods.get(i).key, function(i));
            }
            filled = true;
        }
    }
}
