package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** Gives each parser seeded, spoilt text. {@code -Dfuzz.rounds=COUNT} gives it more. */
class FuzzTest extends SandboxFixture {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);
    private static final String JUNK = "\"'\\[]=(){}%^$*+-?.,:;#01 9xezpu\n\r\0\377";

    @Test
    void theCompiler() {
        fuzz(
                "return assert(load(text, '=fuzz'))",
                "fuzz:\\d+: (?!too many local|function too large).*",
                "local s = 'a\\z  \\x41\\65\\\n' .. [==[ ]] ]==] --[[ c ]] return 0x1p+4, 1e-3, s",
                "for i = 1, 2 do ::a:: if i then goto a elseif t.x then break end end repeat local y until y",
                "function t.a:b(c, ...) return { [1] = 2; x = -#c ^ 2, f 'x', ... } end");
    }

    @Test
    void patterns() {
        fuzz(
                "local s = 'key = (a, [b]) 12\\0' s:find(text) s:gmatch(text)() s:gsub(text, '%1') s:gsub('(.)', text)",
                "fuzz:1: (malformed pattern|invalid|unfinished capture|missing '\\[').*",
                "^(%w+)%s*=%s*(%b())",
                "%f[%a][^%]a-c]-()(.?)%2$",
                "%1%%%0");
    }

    @Test
    void formats() {
        fuzz(
                "text:format(1, -2.5, 1e300, 0 / 0, 'x', {})",
                "fuzz:1: (invalid (format|option)|bad argument).*",
                "%5d %-+8.3f %#.0e %% %g %q %.2s",
                "%c %099.99a %x");
    }

    @Test
    void json() {
        fuzz(
                "local again = json.encode { json.decode(text) } assert(json.encode(json.decode(again)) == again)",
                "fuzz:1: json\\.(decode: |encode: .*UTF-8).*",
                "{\"a\": [1, -2.5e+3, true, null], \"b\\n\": {\"c\": \"\\u00e9\\ud83d\\ude00\"}}",
                "[[], {}, 0.1, 9007199254740992, \"\"]");
    }

    @Test
    void numeralsAndDates() {
        fuzz("tonumber(text) tonumber(text, 36) os.date(text, 0)", "fuzz:1: bad argument.*", " 0x1.8p+3 ", "!%Ey %c");
    }

    /** The body must end in time, and either accept its {@code text} or refuse it in the expected words. */
    private void fuzz(String body, String refusal, String... samples) {
        run("tried = load([[local text = ... " + body + "]], '=fuzz')");
        LuaValue tried = sandbox.globals().get("tried");
        LuaValue pcall = sandbox.globals().get("pcall");
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = spoil(samples[round % samples.length], random);
            Varargs outcome = sandbox.call(pcall, LuaValue.varargsOf(tried, bytes(text)), Duration.ofSeconds(30));
            if (!outcome.toboolean(1)) {
                refused++;
                String message = sandbox.toText(outcome.arg(2)).replaceFirst("^fuzz:1: (?=fuzz:)", "");
                assertThat(message).as(text).matches("(?s)" + refusal).doesNotContain("Exception", "java.");
            }
        }
        assertThat(refused).isBetween(ROUNDS / 50, ROUNDS - ROUNDS / 50);
    }

    private static String spoil(String sample, Random random) {
        StringBuilder text = new StringBuilder(sample);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
            int at = random.nextInt(text.length() + 1);
            switch (random.nextInt(5)) {
                case 0 -> text.setLength(at);
                case 1 -> text.delete(at, at + 1 + random.nextInt(3));
                case 2 -> text.insert(at, sample.substring(random.nextInt(sample.length())));
                default -> text.insert(at, JUNK.charAt(random.nextInt(JUNK.length())));
            }
        }
        return text.toString();
    }

    private static LuaValue bytes(String text) {
        return LuaValue.valueOf(text.getBytes(StandardCharsets.ISO_8859_1));
    }
}
