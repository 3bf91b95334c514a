package dev.vicinity.internal.tuning;

import static dev.vicinity.internal.tuning.TunedNumbers.isAccepted;

import dev.vicinity.internal.component.Builtin;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.source.LiveSource;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Settings;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps a tuning from breaking a game that changes its radii as it plays. Where a change would be refused only because
 * of tuned numbers, those go back to the game's own first.
 */
public final class Precedence {
    private final Configuration configuration;

    /** The latest first. */
    private final List<TunedNumbers> tunings;

    Precedence(Configuration configuration, List<TunedNumbers> tunings) {
        this.configuration = configuration;
        this.tunings = tunings;
    }

    /** {@code ofRule} is the part of the settings that names radii. */
    public void configure(Settings settings, Settings ofRule) {
        change(
                new Tunable.OfWorld(configuration),
                rule -> rule.changedBy(ofRule),
                () -> configuration.configure(settings, ofRule));
    }

    public void setLayer(String name, LayerSettings settings) {
        change(
                new Tunable.OfLayer(configuration, name),
                rule -> rule.changedBy(settings),
                () -> configuration.setLayer(name, settings));
    }

    void beforeSetting(LiveSource source, Table given) {
        giveWay(new Tunable.OfSource(source), fields -> Builtin.SOURCE_FIELDS.setAll(fields, given));
    }

    private <S> void change(Tunable<S> owner, Consumer<S> check, Runnable change) {
        Runnable undo = giveWay(owner, check);
        try {
            change.run();
        } catch (RuntimeException e) {
            undo.run();
            throw e;
        }
    }

    /** Returns what undoes it. */
    private <S> Runnable giveWay(Tunable<S> owner, Consumer<S> check) {
        if (tunings.stream().noneMatch(tuned -> tuned.has(owner))) {
            return () -> {};
        }
        Table tuned = owner.numbers();
        Table fitting = tuned;
        for (TunedNumbers each : tunings) {
            fitting = each.untuned(owner, fitting);
        }
        if (fits(owner, tuned, check) || !fits(owner, fitting, check)) {
            return () -> {};
        }
        for (String field : TunedNumbers.differences(tuned, fitting)) {
            Table kept = fitting.with(field, tuned.get(field));
            fitting = fits(owner, kept, check) ? kept : fitting;
        }
        owner.set(owner.with(fitting));
        return () -> owner.set(owner.with(tuned));
    }

    private static <S> boolean fits(Tunable<S> owner, Table numbers, Consumer<S> check) {
        return isAccepted(() -> check.accept(owner.with(numbers)));
    }
}
