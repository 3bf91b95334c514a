package dev.vicinity.internal.why;

import dev.vicinity.info.Finding;
import dev.vicinity.internal.entity.MisspeltFields;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.procgen.GeneratorCheck;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.record.Values;
import java.util.ArrayList;
import java.util.List;

/** The mistakes in a game's generators and components that raise no error. */
final class ScriptMistakes {
    private ScriptMistakes() {}

    static List<Finding> of(Configuration configuration, FactFinder facts) {
        List<Finding> findings = new ArrayList<>();
        for (String layer : List.copyOf(configuration.layerNames())) {
            String generator = "the generator of layer " + Values.describe(layer);
            GeneratorCheck.Stray stray = facts.generatorStray(layer);
            if (stray != null) {
                findings.add(finding(
                        "generator-outside-cell",
                        generator + " put " + (stray.name().isEmpty() ? "a root" : Values.describe(stray.name()))
                                + " at " + Words.place(stray.place(), false) + ", " + Words.metres(stray.gap())
                                + " outside cell " + stray.cell() + ", with which it comes and goes: records are in"
                                + " world space, so add cell.minX and cell.minZ"));
            }
            CellKey differing = facts.unrepeatableCell(layer);
            if (differing != null) {
                findings.add(finding(
                        "generator-not-repeatable",
                        generator + " made cell " + differing + " differently when it was asked again, so its content"
                                + " changes on each return: use cell.random in place of math.random, and nothing but"
                                + " the cell and the terrain"));
            }
        }
        for (MisspeltFields.Misspelling each : facts.misspeltFields()) {
            findings.add(finding(
                    "misspelt-field",
                    "a script sets " + Values.describe(each.key()) + " on a " + Values.describe(each.type())
                            + " component, which is no field and so is lost on release: write "
                            + Values.describe(each.field()) + ", or give it a name that is less like that"));
        }
        return findings;
    }

    private static Finding finding(String code, String clause) {
        return new Finding(code, Words.sentence(clause));
    }
}
