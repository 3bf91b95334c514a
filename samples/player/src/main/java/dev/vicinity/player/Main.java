package dev.vicinity.player;

import dev.vicinity.player.command.BakeCommand;
import dev.vicinity.player.command.DiffCommand;
import dev.vicinity.player.command.EditCommand;
import dev.vicinity.player.command.ExportCommand;
import dev.vicinity.player.command.InfoCommand;
import dev.vicinity.player.command.MergeCommand;
import dev.vicinity.player.command.NewCommand;
import dev.vicinity.player.command.PackCommand;
import dev.vicinity.player.command.RunCommand;
import dev.vicinity.player.command.SamplesCommand;
import dev.vicinity.player.command.ServeCommand;
import dev.vicinity.player.command.ShardsCommand;
import dev.vicinity.player.command.TuneCommand;
import dev.vicinity.player.io.Console;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;

/** Parses the command line, and ends the process with the command's status. */
@CommandLine.Command(
        name = "vicinity",
        description = "World streaming for jMonkeyEngine, scripted in Lua.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT)
public final class Main {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"vicinity " + Main.class.getPackage().getImplementationVersion()};
        }
    }

    private Main() {}

    public static void main(String[] arguments) {
        // Screenshots are written with AWT, which must not take the main thread from the window on macOS.
        System.setProperty("java.awt.headless", "true");
        Console console = Console.ofProcess();
        System.exit(execute(commandLine(console), console, arguments));
    }

    static CommandLine commandLine(Console console) {
        return new CommandLine(new Main())
                .addSubcommand(new NewCommand(console))
                .addSubcommand(new SamplesCommand(console))
                .addSubcommand(new RunCommand(console))
                .addSubcommand(new EditCommand(console))
                .addSubcommand(new ServeCommand(console))
                .addSubcommand(new ShardsCommand(console))
                .addSubcommand(new TuneCommand(console))
                .addSubcommand(new BakeCommand(console))
                .addSubcommand(new ExportCommand(console))
                .addSubcommand(new InfoCommand(console))
                .addSubcommand(new PackCommand(console))
                .addSubcommand(new DiffCommand(console))
                .addSubcommand(new MergeCommand(console))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(console.output(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(console.errors(), true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((error, ignored) -> {
                    console.say("vicinity: " + withoutPasswords(String.valueOf(error.getMessage()))
                            + Misspelling.advice(error));
                    console.say(
                            "See: " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
                    return CommandLine.ExitCode.USAGE;
                });
    }

    /** The refusal of a command line may repeat a database's URL that was given in the wrong place. */
    private static String withoutPasswords(String message) {
        return message.replaceAll("(://[^/:]*:).*@", "$1***@").replaceAll("(?i)(password=)\\S*[^\\s']", "$1***");
    }

    /** Returns the exit status. */
    static int execute(CommandLine command, Console console, String... arguments) {
        try {
            return command.setExecutionExceptionHandler((error, line, parsed) -> console.fail(error))
                    .execute(arguments);
        } catch (VirtualMachineError | LinkageError e) {
            return console.fail(e);
        }
    }
}
