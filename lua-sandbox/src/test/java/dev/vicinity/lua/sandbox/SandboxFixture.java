package dev.vicinity.lua.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.luaj.vm2.Varargs;
import org.luaj.vm2.lib.VarArgFunction;

/** A sandbox on an empty project, in which {@code nested(fn, ...)} calls back through Java. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class SandboxFixture {
    final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @TempDir
    Path temporary;

    Path project;
    Sandbox sandbox;

    @BeforeEach
    void open() throws IOException {
        project = Files.createDirectory(temporary.resolve("my project"));
        sandbox = new Sandbox(new ProjectFolder(project), printed);
        define("nested", arguments -> sandbox.call(arguments.arg1(), arguments.subargs(2), Duration.ZERO));
    }

    @AfterEach
    void close() {
        sandbox.close();
    }

    void define(String name, Function<Varargs, Varargs> body) {
        sandbox.globals().set(name, new VarArgFunction() {
            @Override
            public Varargs invoke(Varargs arguments) {
                return body.apply(arguments);
            }
        });
    }

    Path write(String name, String text) {
        try {
            Path file = project.resolve(name);
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the source as {@code level.lua}, and gives what it printed. */
    String run(String source) {
        return run(source, Duration.ZERO);
    }

    String run(String source, Duration limit) {
        printed.reset();
        sandbox.runFile(write("level.lua", source), "level.lua", limit);
        return output();
    }

    String output() {
        return printed.toString(StandardCharsets.UTF_8).stripTrailing();
    }

    ScriptFailure failure(String source) {
        return failure(source, Duration.ZERO);
    }

    ScriptFailure failure(String source, Duration limit) {
        ScriptFailure failure = catchThrowableOfType(ScriptFailure.class, () -> run(source, limit));
        assertThat(failure).as("the failure of %s", source).isNotNull();
        return failure;
    }

    String runOnStack(long stackBytes, String source) throws Exception {
        FutureTask<String> task = new FutureTask<>(() -> run(source));
        new Thread(null, task, "script", stackBytes).start();
        return task.get();
    }
}
