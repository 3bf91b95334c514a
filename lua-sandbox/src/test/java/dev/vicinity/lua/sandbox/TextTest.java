package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.luaj.vm2.LuaString;
import org.luaj.vm2.LuaValue;

class TextTest {
    @Test
    void textIsUtf8() {
        String text = "aé中😀\uFFFD" + Character.toString(0x1F480);

        assertThat(Text.toLua(text)).isEqualTo(LuaValue.valueOf(text.getBytes(StandardCharsets.UTF_8)));
        assertThat(Text.toJava(Text.toLua(text))).isEqualTo(text);
        assertThat(Text.toJava(LuaValue.valueOf(new byte[] {'a', -1}))).isEqualTo("a\uDCFF");
    }

    @Test
    void anyBytesRoundTrip() {
        Random random = new Random(1);
        int[] awkward = {0, 'a', 0x80, 0x9F, 0xA0, 0xB2, 0xBD, 0xBF, 0xC0, 0xC3, 0xE0, 0xED, 0xEF, 0xF0, 0xF4, 0xFF};
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = new byte[random.nextInt(9)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) awkward[random.nextInt(awkward.length)];
            }
            LuaString string = LuaValue.valueOf(bytes);

            assertThat(Text.toLua(Text.toJava(string)).raweq(string))
                    .as(Arrays.toString(bytes))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "9007199254740992, 9007199254740992",
        "-123456789012345, -123456789012345",
        "9007199254740994, 9.007199254741e+15",
        "0.1, 0.1",
        "1e100, 1e+100",
        "-Infinity, -inf",
        "NaN, nan"
    })
    void wholeNumbersPrintInFullUpTo2To53(double number, String text) {
        assertThat(Text.number(number)).isEqualTo(text);
    }
}
