package dev.vicinity.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each case of each Lua spec in a world of its own. {@code -Dspec=proxies} picks files by name. */
class SpecsTest {
    private static final String PICKED = System.getProperty("spec", "");
    private static final Duration SHORT_LIMIT = Duration.ofMillis(250);
    private static final Duration AMPLE_LIMIT = Duration.ofSeconds(30);

    @TestFactory
    List<DynamicContainer> specs(@TempDir Path folder) throws Exception {
        return specs(folder, false);
    }

    @TestFactory
    @Tag("slow")
    List<DynamicContainer> specsWithTerrainOrBodies(@TempDir Path folder) throws Exception {
        return specs(folder, true);
    }

    private static List<DynamicContainer> specs(Path folder, boolean withGround) throws Exception {
        SpecProject project =
                new SpecProject(Path.of(SpecsTest.class.getResource("specs").toURI()), folder);
        List<DynamicContainer> files = new ArrayList<>();
        for (String file : project.specFiles()) {
            if (file.contains(PICKED)
                    && Files.readString(folder.resolve(file)).contains("support.land") == withGround) {
                List<String> cases = project.run(file, List.of(), AMPLE_LIMIT);
                assertThat(cases).as(file).isNotEmpty().doesNotHaveDuplicates();
                files.add(dynamicContainer(
                        file, cases.stream().map(name -> dynamicTest(name, () -> run(project, file, name)))));
            }
        }
        assertThat(project.specFiles()).anyMatch(file -> file.contains(PICKED));
        return files;
    }

    private static void run(SpecProject project, String file, String name) throws Exception {
        Duration limit = file.equals("timeouts.lua") ? SHORT_LIMIT : AMPLE_LIMIT;
        try {
            project.deleteWorldsAndSaves();
            int run = 0;
            List<String> printed;
            do {
                printed = project.run(file, List.of(name, String.valueOf(++run)), limit);
            } while (printed.equals(List.of("run again")));
            assertThat(printed).as(name).containsExactly("passed");
        } catch (TimeoutException e) {
            throw new AssertionError(name + ": it hangs", e);
        } catch (ExecutionException e) {
            throw new AssertionError(name + ": " + e.getCause().getMessage(), e.getCause());
        }
    }
}
