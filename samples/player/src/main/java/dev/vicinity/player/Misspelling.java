package dev.vicinity.player;

import dev.vicinity.internal.text.Spelling;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Advice on an unknown option or command. picocli's own offers names that are not near. */
final class Misspelling {
    private Misspelling() {}

    static String advice(ParameterException error) {
        if (!(error instanceof UnmatchedArgumentException unknown)
                || unknown.getUnmatched().isEmpty()) {
            return "";
        }
        CommandSpec command = error.getCommandLine().getCommandSpec();
        Set<String> known = new TreeSet<>();
        if (unknown.isUnknownOption()) {
            command.options().stream()
                    .filter(option -> !option.hidden())
                    .map(OptionSpec::longestName)
                    .forEach(known::add);
        } else {
            known.addAll(command.subcommands().keySet());
        }
        String typed = unknown.getUnmatched().get(0).replaceFirst("=.*", "");
        return known.isEmpty() ? "" : Spelling.advice(typed, known, name -> "'" + name + "'");
    }
}
