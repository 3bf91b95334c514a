package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.player.Command;
import dev.vicinity.player.Command.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every function takes as many arguments as its annotation has, and refuses one more. */
class ArityTest {
    @Test
    void everyFunctionRefusesAnArgumentTooMany(@TempDir Path folder) throws Exception {
        Annotations annotations = new Annotations(Annotations.text());
        StringBuilder lua = new StringBuilder("""
                local e = entity.spawn("e")
                local character = e.component.add("Character")
                local animator = e.component.add("Animator")
                local function try(name, fn, count, extra)
                  local arguments = { [count + 1] = extra }
                  local _, message = pcall(fn, table.unpack(arguments, 1, count + 1))
                  print(name, tostring(message):match("too many arguments: it takes (%w+)"))
                end
                """);
        annotations.modules.forEach((module, name) -> lua.append("local " + name + " = require('" + module + "')\n"));
        List<String> expected = new ArrayList<>();
        annotations.functions.forEach((name, function) -> {
            int count = function.parameters().size();
            boolean isLuas = name.matches("(os|debug|package)\\..*|require");
            if (isLuas || function.parameters().stream().anyMatch(p -> p.name().equals("..."))) {
                return;
            }
            for (String extra : List.of("{}", "entity.find('Player')")) {
                lua.append("try('%s', %s, %d, %s)\n".formatted(name, name, count, extra));
                expected.add(name + "\t" + (count == 0 ? "none" : count));
            }
        });

        Result run = Command.headless(folder, lua.toString());

        assertThat(run.out().lines()).as(run.err()).hasSizeGreaterThan(120).isEqualTo(expected);
    }
}
