package dev.vicinity.player;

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
        Console console = Console.install();
        CommandLine command = new CommandLine(new Main())
                .addSubcommand(new NewCommand(console))
                .addSubcommand(new SamplesCommand(console))
                .addSubcommand(new RunCommand(console))
                .addSubcommand(new TuneCommand(console))
                .addSubcommand(new BakeCommand(console))
                .addSubcommand(new ExportCommand(console))
                .addSubcommand(new InfoCommand(console))
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(console.output(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((error, ignored) -> {
                    console.say("vicinity: " + error.getMessage() + Misspelling.advice(error));
                    console.say(
                            "See: " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
                    return CommandLine.ExitCode.USAGE;
                });
        int status;
        try {
            status = command.setExecutionExceptionHandler((error, line, parsed) -> console.fail(error))
                    .execute(arguments);
        } catch (VirtualMachineError | LinkageError e) {
            status = console.fail(e);
        }
        System.exit(status);
    }
}
