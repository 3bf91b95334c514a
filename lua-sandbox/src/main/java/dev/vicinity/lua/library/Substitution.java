package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.vm.Machine;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** One call of {@code string.gsub}. It keeps its place in fields, so that the script's replacement may yield. */
final class Substitution {
    private final Machine machine;
    private final LuaString subject;
    private final LuaValue replacement;
    private final int most;
    private final PatternMatcher matcher;
    private final int lastStart;
    private final Bytes out = new Bytes();
    private int count;
    private int nextStart;

    /** Of the latest match. The subject has been copied or replaced up to its end. */
    private int start;

    private int end;

    Substitution(Machine machine, Arguments arguments) {
        this.machine = machine;
        subject = arguments.string(1);
        LuaString pattern = arguments.string(2);
        replacement = arguments.get(3);
        most = arguments.integer(4, -1);
        arguments.check(
                replacement.isstring() || replacement.isfunction() || replacement.istable(),
                3,
                "string/function/table expected");
        matcher = new PatternMatcher(machine, subject, PatternFunctions.withoutAnchor(pattern));
        lastStart = PatternFunctions.isAnchored(pattern) ? 0 : subject.length();
    }

    /** Gives the outcome of asking for the next replacement, or else the results. */
    Varargs proceed() {
        while (count != most && findNext()) {
            count++;
            if (!replacement.isstring()) {
                machine.calls().await(this::replace);
                return replacement.istable()
                        ? machine.indexing().get(replacement, matcher.capture(0, start, end))
                        : machine.calls().begin(replacement, matcher.captures(start, end));
            }
            expand(Numerals.asString(replacement));
        }
        out.add(subject, end, subject.length());
        return LuaValue.varargsOf(out.toLua(), LuaValue.valueOf(count));
    }

    private boolean findNext() {
        for (; nextStart <= lastStart; nextStart++) {
            int matchEnd = matcher.matchAt(nextStart);
            if (matchEnd != PatternMatcher.NO_MATCH) {
                out.add(subject, /* start= */ end, /* end= */ nextStart);
                start = nextStart;
                end = matchEnd;
                nextStart = Math.max(end, start + 1);
                return true;
            }
        }
        return false;
    }

    private Varargs replace(Varargs results) {
        LuaValue value = results.arg1();
        if (!value.toboolean()) {
            out.add(subject, start, end);
        } else if (value.isstring()) {
            out.add(Numerals.asString(value));
        } else {
            throw machine.stack().error("invalid replacement value (a " + value.typename() + ")");
        }
        return proceed();
    }

    private void expand(LuaString template) {
        machine.watchdog().charge(template.length());
        int i = 0;
        while (i < template.length()) {
            int c = template.luaByte(i++);
            if (c != '%') {
                out.write(c);
                continue;
            }
            int escaped = i < template.length() ? template.luaByte(i++) : -1;
            if (escaped == '%') {
                out.write('%');
            } else if (escaped == '0') {
                out.add(subject, start, end);
            } else if (CharacterClasses.contains('d', escaped)) {
                out.add(Numerals.asString(matcher.capture(escaped - '1', start, end)));
            } else {
                throw machine.stack().error("invalid use of '%' in replacement string");
            }
        }
    }
}
