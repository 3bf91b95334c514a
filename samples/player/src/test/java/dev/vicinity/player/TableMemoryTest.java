package dev.vicinity.player;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class TableMemoryTest {
    /** Each cache is given more than the heap could hold. */
    @Test
    void weakCachesFitASmallHeapAndATableThatOutgrowsItStaysWhole(@TempDir Path folder) throws Exception {
        Path level = Files.writeString(folder.resolve("level.lua"), """
                local byEntity, byName = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "v" })
                local page = ("x"):rep(20000)
                for i = 1, 4000 do
                  local e = entity.spawn("e")
                  byEntity[e], byName[page .. i] = { e, page .. i }, {}
                  e.destroy()
                end
                byEntity, byName = nil, nil

                for _, sign in ipairs { 1, -1 } do
                  local t, added, found = {}, 0, 0
                  local _, why = pcall(function()
                    while true do t[sign * (added + 1)] = true; added = added + 1 end
                  end)
                  for i = 1, added + 1 do found = found + (t[sign * i] and 1 or 0) end
                  print(why:match("not enough memory"), found == added)
                  t = nil
                end
                """);
        Path out = folder.resolve("out.txt");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "run",
                        level.toString(),
                        "--headless",
                        "--frames",
                        "0")
                .redirectErrorStream(true)
                .redirectOutput(out.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readAllLines(out)).containsSequence("not enough memory\ttrue", "not enough memory\ttrue");
    }
}
