package dev.vicinity.lua.library;

import dev.vicinity.lua.vm.Machine;
import dev.vicinity.lua.vm.Thrown;
import java.util.Arrays;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Matches one Lua pattern against one subject, by backtracking. Offsets start at 0. */
final class PatternMatcher {
    static final int NO_MATCH = -1;

    private static final int MAX_CAPTURES = 32;
    private static final int MAX_DEPTH = 200;
    private static final int STILL_OPEN = -1;
    private static final int POSITION_ONLY = -2;

    private final Machine machine;
    private final LuaString subject;
    private final LuaString pattern;
    private final int[] captureStarts = new int[MAX_CAPTURES];
    private final int[] captureEnds = new int[MAX_CAPTURES];
    private int captureCount;
    private int depth;

    PatternMatcher(Machine machine, LuaString subject, LuaString pattern) {
        this.machine = machine;
        this.subject = subject;
        this.pattern = pattern;
    }

    /** Where a match that starts at {@code start} ends, or {@link #NO_MATCH}. */
    int matchAt(int start) {
        captureCount = 0;
        depth = 0;
        return attempt(start, 0);
    }

    int captureCount() {
        return captureCount;
    }

    /** The captures of the last match, or all of it if the pattern has none. */
    Varargs captures(int start, int end) {
        LuaValue[] values = new LuaValue[Math.max(1, captureCount)];
        Arrays.setAll(values, i -> capture(i, start, end));
        return LuaValue.varargsOf(values);
    }

    LuaValue capture(int index, int start, int end) {
        if (index >= captureCount) {
            if (index > 0) {
                throw error("invalid capture index");
            }
            return subject.substring(start, end);
        }
        return switch (captureEnds[index]) {
            case STILL_OPEN -> throw error("unfinished capture");
            case POSITION_ONLY -> LuaValue.valueOf(captureStarts[index] + 1);
            default -> subject.substring(captureStarts[index], captureEnds[index]);
        };
    }

    private int attempt(int at, int item) {
        if (++depth > MAX_DEPTH) {
            throw error("pattern too complex");
        }
        int end = matchRest(at, item);
        depth--;
        return end;
    }

    /** Matches the pattern from offset {@code item} against the subject from offset {@code at}. */
    private int matchRest(int at, int item) {
        while (at != NO_MATCH) {
            machine.watchdog().charge(1);
            int symbol = patternAt(item);
            int escaped = symbol == '%' ? patternAt(item + 1) : -1;
            if (symbol < 0) {
                return at;
            } else if (symbol == '(') {
                return openCapture(at, item);
            } else if (symbol == ')') {
                return closeCapture(at, item);
            } else if (symbol == '$' && item + 1 == pattern.length()) {
                return at == subject.length() ? at : NO_MATCH;
            } else if (escaped == 'b') {
                at = balanced(at, patternAt(item + 2), patternAt(item + 3));
                item += 4;
            } else if (escaped == 'f') {
                at = frontier(at, item + 2);
                item = classEnd(item + 2);
            } else if (CharacterClasses.contains('d', escaped)) {
                at = repeatOfCapture(at, escaped - '1');
                item += 2;
            } else {
                int end = classEnd(item);
                int quantifier = patternAt(end);
                boolean quantified = quantifier == '?' || quantifier == '*' || quantifier == '+' || quantifier == '-';
                boolean matches = matchesOne(at, item, end);
                if (quantified && matches) {
                    return quantifier == '-' ? fewest(at, item, end) : most(at, item, end, quantifier);
                }
                if (!matches && (!quantified || quantifier == '+')) {
                    return NO_MATCH;
                }
                at += matches ? 1 : 0;
                item = quantified ? end + 1 : end;
            }
        }
        return NO_MATCH;
    }

    private int most(int at, int item, int end, int quantifier) {
        int reach = at + 1;
        while (quantifier != '?' && matchesOne(reach, item, end)) {
            reach++;
        }
        machine.watchdog().charge(reach - at);
        for (int least = quantifier == '+' ? at + 1 : at; reach >= least; reach--) {
            int matchEnd = attempt(reach, end + 1);
            if (matchEnd != NO_MATCH) {
                return matchEnd;
            }
        }
        return NO_MATCH;
    }

    private int fewest(int at, int item, int end) {
        for (int reach = at; ; reach++) {
            int matchEnd = attempt(reach, end + 1);
            if (matchEnd != NO_MATCH || !matchesOne(reach, item, end)) {
                return matchEnd;
            }
        }
    }

    private int openCapture(int at, int item) {
        if (captureCount == MAX_CAPTURES) {
            throw error("too many captures");
        }
        boolean empty = patternAt(item + 1) == ')';
        captureStarts[captureCount] = at;
        captureEnds[captureCount++] = empty ? POSITION_ONLY : STILL_OPEN;
        int end = attempt(at, item + (empty ? 2 : 1));
        if (end == NO_MATCH) {
            captureCount--;
        }
        return end;
    }

    private int closeCapture(int at, int item) {
        int open = captureCount - 1;
        while (open >= 0 && captureEnds[open] != STILL_OPEN) {
            open--;
        }
        if (open < 0) {
            throw error("invalid pattern capture");
        }
        captureEnds[open] = at;
        int end = attempt(at, item + 1);
        if (end == NO_MATCH) {
            captureEnds[open] = STILL_OPEN;
        }
        return end;
    }

    private int repeatOfCapture(int at, int index) {
        if (index < 0 || index >= captureCount || captureEnds[index] == STILL_OPEN) {
            throw error("invalid capture index %" + (index + 1));
        }
        int length = captureEnds[index] - captureStarts[index];
        if (length < 0 || length > subject.length() - at) {
            return NO_MATCH;
        }
        machine.watchdog().charge(length);
        return LuaString.equals(subject, captureStarts[index], subject, at, length) ? at + length : NO_MATCH;
    }

    private int balanced(int at, int opener, int closer) {
        if (closer < 0) {
            throw error("malformed pattern (missing arguments to '%b')");
        }
        if (at == subject.length() || subject.luaByte(at) != opener) {
            return NO_MATCH;
        }
        int unclosed = 1;
        for (int i = at + 1; i < subject.length(); i++) {
            machine.watchdog().charge(1);
            if (subject.luaByte(i) == closer) {
                if (--unclosed == 0) {
                    return i + 1;
                }
            } else if (subject.luaByte(i) == opener) {
                unclosed++;
            }
        }
        return NO_MATCH;
    }

    private int frontier(int at, int set) {
        if (patternAt(set) != '[') {
            throw error("missing '[' after '%f' in pattern");
        }
        int end = classEnd(set);
        int before = at == 0 ? 0 : subject.luaByte(at - 1);
        int after = at == subject.length() ? 0 : subject.luaByte(at);
        return !inSet(before, set, end) && inSet(after, set, end) ? at : NO_MATCH;
    }

    /** The offset just after the character, class or set that starts at {@code item}. */
    private int classEnd(int item) {
        if (patternAt(item) == '%') {
            if (item + 1 == pattern.length()) {
                throw error("malformed pattern (ends with '%')");
            }
            return item + 2;
        }
        if (patternAt(item) != '[') {
            return item + 1;
        }
        int first = item + (patternAt(item + 1) == '^' ? 2 : 1);
        for (int i = first; i < pattern.length(); i += patternAt(i) == '%' ? 2 : 1) {
            if (i > first && patternAt(i) == ']') {
                return i + 1;
            }
        }
        throw error("malformed pattern (missing ']')");
    }

    private boolean matchesOne(int at, int item, int end) {
        if (at >= subject.length()) {
            return false;
        }
        int c = subject.luaByte(at);
        return switch (patternAt(item)) {
            case '.' -> true;
            case '%' -> CharacterClasses.contains(patternAt(item + 1), c);
            case '[' -> inSet(c, item, end);
            default -> patternAt(item) == c;
        };
    }

    private boolean inSet(int c, int set, int end) {
        machine.watchdog().charge(end - set);
        boolean negated = patternAt(set + 1) == '^';
        int closer = end - 1;
        int i = set + (negated ? 2 : 1);
        boolean found = false;
        while (i < closer && !found) {
            if (patternAt(i) == '%') {
                found = CharacterClasses.contains(patternAt(i + 1), c);
                i += 2;
            } else if (patternAt(i + 1) == '-' && i + 2 < closer) {
                found = c >= patternAt(i) && c <= patternAt(i + 2);
                i += 3;
            } else {
                found = c == patternAt(i++);
            }
        }
        return found != negated;
    }

    private int patternAt(int offset) {
        return offset < pattern.length() ? pattern.luaByte(offset) : -1;
    }

    private Thrown error(String message) {
        return machine.stack().error(message);
    }
}
