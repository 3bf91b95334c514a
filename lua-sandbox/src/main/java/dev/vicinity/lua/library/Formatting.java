package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Bytes;
import dev.vicinity.lua.vm.Machine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.luaj.vm2.Varargs;

/** One call of {@code string.format}. It keeps its place in fields, so that a {@code __tostring} may yield. */
final class Formatting {
    private static final Pattern CONVERSION = Pattern.compile("%([-+ #0]*+)(\\d*+)(?:\\.(\\d*+))?(.?)", Pattern.DOTALL);

    private final Machine machine;
    private final Arguments arguments;
    private final String template;
    private final Matcher conversion;
    private final StringBuilder out = new StringBuilder();
    private int copied;
    private int index = 1;

    Formatting(Machine machine, Arguments arguments) {
        this.machine = machine;
        this.arguments = arguments;
        template = Bytes.asChars(arguments.string(1));
        conversion = CONVERSION.matcher(template);
    }

    /** Gives the outcome of making the next value into text, or else the result. */
    Varargs proceed() {
        while (conversion.find()) {
            out.append(template, copied, conversion.start());
            copied = conversion.end();
            if (conversion.group().equals("%%")) {
                out.append('%');
                continue;
            }
            StringFormat format = new StringFormat(arguments, ++index, conversion);
            if (format.wantsText()) {
                machine.calls().await(text -> {
                    out.append(format.cutAndPad(text.checkstring(1)));
                    return proceed();
                });
                return machine.operators().text(arguments.get(index));
            }
            out.append(format.convert());
        }
        return Bytes.ofChars(out.append(template, copied, template.length()));
    }
}
