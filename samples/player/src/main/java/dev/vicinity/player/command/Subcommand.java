package dev.vicinity.player.command;

import static java.util.Objects.requireNonNull;

import dev.vicinity.player.io.Console;
import dev.vicinity.player.io.Target;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** What the commands share: their console, their output, and the refusal of a wrong command line. */
abstract class Subcommand implements Callable<Integer> {
    final Console console;

    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    Subcommand(Console console) {
        this.console = console;
    }

    /** Returns the exit status. */
    abstract int run() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        try {
            return run();
        } catch (AccessDeniedException e) {
            console.say("vicinity: " + e.getFile() + ": permission denied");
        } catch (FileAlreadyExistsException e) {
            console.say("vicinity: " + e.getFile() + " is in the way of a folder");
        } catch (IOException e) {
            console.fail(e);
        }
        return 1;
    }

    /** A line of the result, on standard output. */
    final void print(String line) {
        requireNonNull(spec).commandLine().getOut().println(line);
    }

    /** As they were typed, from the name of this command on. */
    final List<String> arguments() {
        return requireNonNull(spec).root().commandLine().getParseResult().originalArgs();
    }

    /** Refuses the command line unless the condition holds. */
    final void require(boolean condition, String problem) {
        if (!condition) {
            throw new CommandLine.ParameterException(requireNonNull(spec).commandLine(), problem);
        }
    }

    final void requireWritable(String option, Path file) throws IOException {
        new Target(option, file).checkPlace(List.of(), problem -> require(false, problem));
    }

    static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }
}
