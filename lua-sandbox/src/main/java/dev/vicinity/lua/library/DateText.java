package dev.vicinity.lua.library;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.regex.Pattern;

/** The conversions of C's {@code strftime}, in the C locale. */
final class DateText {
    /** The modifiers E and O change nothing in the C locale. */
    private static final Pattern CONVERSION =
            Pattern.compile("%(?:E(?=[cCxXyY])|O(?=[deHImMSuUVwWy]))?([EO]?.?)", Pattern.DOTALL);

    private final Arguments arguments;
    private final ZonedDateTime time;

    DateText(Arguments arguments, ZonedDateTime time) {
        this.arguments = arguments;
        this.time = time;
    }

    String expand(String template) {
        return CONVERSION.matcher(template).replaceAll(conversion -> convert(conversion.group(1)));
    }

    private String convert(String letter) {
        int weekday = time.getDayOfWeek().getValue();
        return switch (letter) {
            case "a" -> formatted("EEE");
            case "A" -> formatted("EEEE");
            case "b", "h" -> formatted("MMM");
            case "B" -> formatted("MMMM");
            case "c" -> expand("%a %b %e %T %Y");
            case "C" -> twoDigits(Math.floorDiv(time.getYear(), 100));
            case "d" -> formatted("dd");
            case "D", "x" -> expand("%m/%d/%y");
            case "e" -> formatted("ppd");
            case "F" -> expand("%Y-%m-%d");
            case "g" -> twoDigits(Math.floorMod(time.get(IsoFields.WEEK_BASED_YEAR), 100));
            case "G" -> Integer.toString(time.get(IsoFields.WEEK_BASED_YEAR));
            case "H" -> formatted("HH");
            case "I" -> formatted("hh");
            case "j" -> formatted("DDD");
            case "m" -> formatted("MM");
            case "M" -> formatted("mm");
            case "n" -> "\n";
            case "p" -> time.getHour() < 12 ? "AM" : "PM";
            case "r" -> expand("%I:%M:%S %p");
            case "R" -> expand("%H:%M");
            case "S" -> formatted("ss");
            case "t" -> "\t";
            case "T", "X" -> expand("%H:%M:%S");
            case "u" -> Integer.toString(weekday);
            case "U" -> twoDigits((time.getDayOfYear() + 6 - weekday % 7) / 7);
            case "V" -> twoDigits(time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case "w" -> Integer.toString(weekday % 7);
            case "W" -> twoDigits((time.getDayOfYear() + 7 - weekday) / 7);
            case "y" -> twoDigits(Math.floorMod(time.getYear(), 100));
            case "Y" -> Integer.toString(time.getYear());
            case "z" -> formatted("xx");
            case "Z" -> formatted("zzz");
            case "%" -> "%";
            default -> throw arguments.bad(1, "invalid conversion specifier '%" + letter + "'");
        };
    }

    private String formatted(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
    }

    private static String twoDigits(int number) {
        return String.format(Locale.ROOT, "%02d", number);
    }
}
