package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Machine;
import java.util.function.Function;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** {@code string.find}, {@code match}, {@code gmatch} and {@code gsub}. */
final class PatternFunctions {
    private static final LuaString SPECIALS = LuaValue.valueOf("^$*+?.([%-");

    private final Machine machine;

    private PatternFunctions(Machine machine) {
        this.machine = machine;
    }

    static void addTo(Functions string, Machine machine) {
        PatternFunctions patterns = new PatternFunctions(machine);
        string.add("find", arguments -> patterns.search(arguments, true));
        string.add("match", arguments -> patterns.search(arguments, false));
        string.add("gmatch", arguments -> string.create("gmatch", patterns.matches(arguments)));
        string.add("gsub", arguments -> new Substitution(machine, arguments).proceed());
    }

    private Varargs search(Arguments arguments, boolean withPositions) {
        LuaString subject = arguments.string(1);
        LuaString pattern = arguments.string(2);
        int from = Math.max(1, StringFunctions.fromStart(arguments.integer(3, 1), subject)) - 1;
        if (withPositions && (arguments.get(4).toboolean() || pattern.indexOfAny(SPECIALS) < 0)) {
            return findPlain(subject, pattern, from);
        }
        PatternMatcher matcher = new PatternMatcher(machine, subject, withoutAnchor(pattern));
        int lastStart = isAnchored(pattern) ? Math.min(from, subject.length()) : subject.length();
        for (int start = from; start <= lastStart; start++) {
            int end = matcher.matchAt(start);
            if (end == PatternMatcher.NO_MATCH) {
                continue;
            }
            if (!withPositions) {
                return matcher.captures(start, end);
            }
            Varargs captures = matcher.captureCount() == 0 ? LuaValue.NONE : matcher.captures(start, end);
            return LuaValue.varargsOf(LuaValue.valueOf(start + 1), LuaValue.valueOf(end), captures);
        }
        return LuaValue.NIL;
    }

    private Varargs findPlain(LuaString subject, LuaString wanted, int from) {
        for (int start = from; start <= subject.length() - wanted.length(); start++) {
            machine.watchdog().charge(1 + wanted.length() / 16);
            if (LuaString.equals(subject, start, wanted, 0, wanted.length())) {
                return LuaValue.varargsOf(LuaValue.valueOf(start + 1), LuaValue.valueOf(start + wanted.length()));
            }
        }
        return LuaValue.NIL;
    }

    private Function<Arguments, Varargs> matches(Arguments arguments) {
        LuaString subject = arguments.string(1);
        PatternMatcher matcher = new PatternMatcher(machine, subject, arguments.string(2));
        return new Function<>() {
            private int from;

            @Override
            public Varargs apply(Arguments ignored) {
                for (int start = from; start <= subject.length(); start++) {
                    int end = matcher.matchAt(start);
                    if (end != PatternMatcher.NO_MATCH) {
                        from = Math.max(end, start + 1);
                        return matcher.captures(start, end);
                    }
                }
                return LuaValue.NONE;
            }
        };
    }

    static boolean isAnchored(LuaString pattern) {
        return pattern.length() > 0 && pattern.luaByte(0) == '^';
    }

    static LuaString withoutAnchor(LuaString pattern) {
        return isAnchored(pattern) ? pattern.substring(1, pattern.length()) : pattern;
    }
}
