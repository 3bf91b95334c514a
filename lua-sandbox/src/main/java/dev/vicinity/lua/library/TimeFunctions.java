package dev.vicinity.lua.library;

import dev.vicinity.lua.table.ScriptTable;
import dev.vicinity.lua.value.Numerals;
import dev.vicinity.lua.value.Utf8;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;

/** The {@code os} table, which only tells the time. */
final class TimeFunctions {
    private TimeFunctions() {}

    static void addTo(Functions os) {
        long start = System.nanoTime();
        os.add("clock", arguments -> LuaValue.valueOf((System.nanoTime() - start) / 1e9));
        os.add("time", TimeFunctions::time);
        os.add("date", TimeFunctions::date);
        os.add("difftime", arguments -> {
            long seconds = (long) arguments.number(1) - (arguments.has(2) ? (long) arguments.number(2) : 0);
            return LuaValue.valueOf((double) seconds);
        });
    }

    private static LuaValue time(Arguments arguments) {
        if (!arguments.has(1)) {
            return LuaValue.valueOf((double) Instant.now().getEpochSecond());
        }
        long second = field(arguments, "sec", 0);
        long minute = field(arguments, "min", 0);
        long hour = field(arguments, "hour", 12);
        long day = field(arguments, "day", null);
        long month = field(arguments, "month", null);
        int year = field(arguments, "year", null);
        try {
            ZonedDateTime time = LocalDateTime.of(year, 1, 1, 0, 0)
                    .plusMonths(month - 1)
                    .plusDays(day - 1)
                    .plusSeconds(hour * 3600 + minute * 60 + second)
                    .atZone(ZoneId.systemDefault());
            LuaValue summer = arguments.table(1).get("isdst");
            return LuaValue.valueOf(
                    (double) (summer.isnil() ? time.toEpochSecond() : seconds(time, summer.toboolean())));
        } catch (DateTimeException outOfRange) {
            return LuaValue.NIL;
        }
    }

    /** Reads the clock time as summer time or as standard time, whichever is in force on that day. */
    private static long seconds(ZonedDateTime time, boolean summer) {
        ZoneRules rules = time.getZone().getRules();
        if (rules.isDaylightSavings(time.toInstant()) == summer) {
            return time.toEpochSecond();
        }
        long standard = time.toLocalDateTime().toEpochSecond(rules.getStandardOffset(time.toInstant()));
        return summer ? standard - 3600 : standard;
    }

    private static int field(Arguments arguments, String name, @Nullable Integer otherwise) {
        LuaValue value = Numerals.asNumber(arguments.table(1).get(name));
        if (!value.isnil()) {
            return (int) value.todouble();
        }
        if (otherwise == null) {
            throw arguments.error("field '" + name + "' missing in date table");
        }
        return otherwise;
    }

    private static LuaValue date(Arguments arguments) {
        String format = arguments.text(1, "%c");
        boolean universal = format.startsWith("!");
        ZonedDateTime time;
        try {
            Instant instant = arguments.has(2) ? Instant.ofEpochSecond((long) arguments.number(2)) : Instant.now();
            time = instant.atZone(universal ? ZoneId.of("GMT") : ZoneId.systemDefault());
        } catch (DateTimeException outOfRange) {
            return LuaValue.NIL;
        }
        String template = universal ? format.substring(1) : format;
        return template.equals("*t") ? fields(time) : Utf8.encode(new DateText(arguments, time).expand(template));
    }

    private static LuaTable fields(ZonedDateTime time) {
        LuaTable table = new ScriptTable();
        table.rawset("year", time.getYear());
        table.rawset("month", time.getMonthValue());
        table.rawset("day", time.getDayOfMonth());
        table.rawset("hour", time.getHour());
        table.rawset("min", time.getMinute());
        table.rawset("sec", time.getSecond());
        table.rawset("wday", time.getDayOfWeek().getValue() % 7 + 1);
        table.rawset("yday", time.getDayOfYear());
        table.rawset("isdst", LuaValue.valueOf(time.getZone().getRules().isDaylightSavings(time.toInstant())));
        return table;
    }
}
