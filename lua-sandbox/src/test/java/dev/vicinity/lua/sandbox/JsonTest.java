package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest extends SandboxFixture {
    @Test
    void encodingSortsKeysAndKeepsEveryDigit() {
        assertThat(run("print(json.encode { z = {1, 0.1, 2^53, 1/3, -1e300}, a = 'é😀\\n<', m = {}, [7] = false })"))
                .isEqualTo("{\"7\":false,\"a\":\"é😀\\n<\",\"m\":{},"
                        + "\"z\":[1,0.1,9007199254740992,0.3333333333333333,-1e+300]}");
    }

    @Test
    void numbersComeBackExactly() {
        assertThat(run("""
                local differing = 0
                for _ = 1, 2000 do
                  local x = (math.random() - 0.5) * 10 ^ math.random(-300, 300)
                  if json.decode(json.encode(x)) ~= x then differing = differing + 1 end
                end
                print(differing)
                """)).isEqualTo("0");
    }

    @Test
    void decodingTakesAFileAsItIsSaved() {
        write(
                "a.json",
                "\uFEFF{\r\n\"list\": [1, null, \"\\ud83d\\ude00é\"],\r\n\"n\": 1, \"n\": \"2\", \"t\": true}\r\n");

        assertThat(run("local v = json.decode(vfs.read('a.json')) print(type(v.n), v.t, unpack(v.list, 1, 3))"))
                .isEqualTo("string\ttrue\t1\tnil\t😀é");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            encode { a = { 1, print } }          | encode: value.a[2]: cannot encode a function
            encode { ['a b'] = 0/0 }             | encode: value["a b"]: expected a finite number, got nan
            encode { s = '\\255' }               | encode: value.s: the string is not valid UTF-8
            encode { [true] = 1 }                | encode: value: expected keys that are strings or numbers, got a boolean
            encode { [2] = 1, ['2'] = 1 }        | encode: value: the key 2 is there both as a number and as a string
            encode((function(t) t.me = t return t end)({})) | encode: value.me: the table contains itself
            decode '{"a":\\n[1, x]}'             | decode: malformed JSON at line 2 column 5 path $.a[1]
            decode '{"a": 1'                     | decode: End of input at line 1 column 8 path $.a
            decode '[1,]'                        | decode: malformed JSON at line 1 column 5 path $[1]
            decode '1 2'                         | decode: malformed JSON at line 1 column 4 path $
            decode ''                            | decode: End of input at line 1 column 1 path $
            decode '[1e999]'                     | decode: the number at path $[0] is too large
            """)
    void errorsNameThePlace(String call, String message) {
        assertThat(failure("json." + call)).hasMessage("level.lua:1: json." + message);
    }

    @Test
    void nestingStopsAt128Levels() {
        run("text = ('['):rep(128) .. '1' .. (']'):rep(128); deepest = json.decode(text)");

        assertThat(run("print(json.encode(deepest) == text)")).isEqualTo("true");
        assertThat(failure("json.encode { deepest }"))
                .hasMessage("level.lua:1: json.encode: nested more than 128 levels deep");
        assertThat(failure("json.decode('[' .. text .. ']')"))
                .hasMessage("level.lua:1: json.decode: Nesting limit 128 reached at line 1 column 130");
    }
}
