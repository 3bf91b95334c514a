package dev.vicinity.internal.why;

import dev.vicinity.info.CellState;
import dev.vicinity.info.Explanation;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.schedule.CellFacts;
import dev.vicinity.internal.schedule.Configuration;
import dev.vicinity.internal.schedule.Inquiry;
import dev.vicinity.internal.schedule.Streamer;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.option.Filing;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Explains a cell or an entity by where the sources are now, which the last step may not have seen yet. */
public final class Explainer {
    private final Streamer streamer;
    private final World world;

    public Explainer(Streamer streamer, World world) {
        this.streamer = streamer;
        this.world = world;
    }

    /** With no layer it takes the default one, or else the first that has content in that square. */
    public Explanation cell(String text, @Nullable String layer) {
        CellKey key = CellKey.parse(text);
        Set<String> layers = streamer.configuration.layerNames();
        if (layer != null && !layers.contains(layer)) {
            String offer = InputException.unknown("layer", layer, layers).getMessage();
            return new Explanation(
                    CellState.RELEASED,
                    "unknown-layer",
                    "Nothing was ever filed under the " + offer,
                    text,
                    layer,
                    List.of());
        }
        List<CellFacts> filled = layers.stream()
                .map(each -> streamer.inquiry.cell(each, key))
                .filter(cell -> cell.groups() > 0 || cell.fault() != null)
                .sorted(Comparator.comparing(cell -> !cell.layer().equals(Filing.DEFAULT_LAYER)))
                .toList();
        for (CellFacts cell : filled) {
            if (layer == null || layer.equals(cell.layer())) {
                return explain(cell, Words.cell(key, cell.layer()));
            }
        }
        String named = Objects.requireNonNullElse(layer, Filing.DEFAULT_LAYER);
        String elsewhere = filled.isEmpty()
                ? "no group has its root in that square, in any layer"
                : "what is in that square is filed under "
                        + Words.names(filled.stream().map(CellFacts::layer).toList());
        return new Explanation(
                CellState.RELEASED,
                "empty",
                Words.sentence(Words.cell(key, named) + " is empty: " + elsewhere),
                text,
                named,
                enabled(pulls(named, key)));
    }

    public Explanation entity(long id) {
        Inquiry.Whereabouts found;
        try {
            found = streamer.inquiry.entity(id);
        } catch (StoreException e) {
            return inNoCell(
                    CellState.FAILED, "failed", "entity " + id + " cannot be looked up: " + StoreException.explain(e));
        }
        if (found != null) {
            String cell = Words.cell(found.cell().key(), found.cell().layer());
            return explain(
                    found.cell(),
                    subject(id, found.name()) + (found.inProxy() ? " is part of the proxy of " : " is in ") + cell
                            + ", which");
        }
        LiveEntity entity = world.get(id);
        if (entity == null) {
            return inNoCell(
                    CellState.RELEASED,
                    "gone",
                    "entity " + id + " neither stands nor is stored: " + world.absences.whyNotStored(id));
        }
        String why = entity.isReplicated()
                ? "it is replicated"
                : "it is in no group, until streaming.capture makes one of it";
        return inNoCell(
                CellState.RESIDENT, "not-streamed", subject(id, entity.name()) + " always stands, because " + why);
    }

    private Explanation explain(CellFacts cell, String subject) {
        List<Pull> pulls = pulls(cell.layer(), cell.key());
        Verdict verdict = Verdict.on(cell, streamer.configuration.rule(cell.layer()), pulls, streamer);
        return new Explanation(
                cell.state(),
                verdict.reason(),
                Words.sentence(subject + " " + verdict.predicate()),
                cell.key().toString(),
                cell.layer(),
                enabled(pulls));
    }

    private List<Pull> pulls(String layer, CellKey key) {
        Configuration settings = streamer.configuration;
        double cellSize = settings.config().cellSize();
        return streamer.reports.sourcesNow().stream()
                .map(source -> Pull.of(source, settings.world(), settings.rule(layer), key, cellSize))
                .sorted(Comparator.comparingDouble(Pull::shortfall))
                .toList();
    }

    private static List<Explanation.Source> enabled(List<Pull> pulls) {
        return pulls.stream().filter(Pull::enabled).map(Pull::info).toList();
    }

    private static String subject(long id, String name) {
        return name.isEmpty() ? "entity " + id : "entity " + Values.describe(name);
    }

    private static Explanation inNoCell(CellState state, String reason, String clause) {
        return new Explanation(state, reason, Words.sentence(clause), null, null, List.of());
    }
}
