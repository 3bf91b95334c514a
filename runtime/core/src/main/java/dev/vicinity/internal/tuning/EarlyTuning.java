package dev.vicinity.internal.tuning;

import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.Tuning;
import java.util.List;

/**
 * A tuning that is due at the end of a set-up, and stands in for itself until then. It is taken off and put on again
 * whenever the settings have changed, so that it ends the same however many steps the set-up made.
 */
final class EarlyTuning {
    private final Tuning tuning;
    private final Configuration configuration;
    private final Sources sources;
    private final TunedNumbers tuned;
    private List<Long> revisionsTuned = List.of();

    EarlyTuning(Tuning tuning, Configuration configuration, Sources sources, TunedNumbers tuned) {
        this.tuning = tuning;
        this.configuration = configuration;
        this.sources = sources;
        this.tuned = tuned;
    }

    /** Numbers that do not fit the world as it is may fit it by the end, which is when they are refused. */
    void putOn() {
        if (!revisions().equals(revisionsTuned)) {
            takeOff();
            TunedNumbers.isAccepted(() -> new TuningPlan(tuning, configuration, sources.all()).putInForce(tuned));
            revisionsTuned = revisions();
        }
    }

    void takeOff() {
        tuned.forgetSourcesBut(sources.all());
        tuned.undo();
        revisionsTuned = List.of();
    }

    private List<Long> revisions() {
        return List.of(configuration.revision(), sources.revision(), sources.arrivals(), (long)
                configuration.layerNames().size());
    }
}
