package dev.vicinity.internal.why;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Explanation;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.World;
import dev.vicinity.internal.residency.Aim;
import dev.vicinity.internal.space.Cut;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.internal.stream.cell.Cell;
import dev.vicinity.internal.stream.config.Configuration;
import dev.vicinity.internal.stream.needs.NeedFacts;
import dev.vicinity.internal.stream.port.Authority;
import dev.vicinity.internal.stream.port.GroundPort;
import dev.vicinity.internal.stream.port.MeshPort;
import dev.vicinity.internal.stream.report.BodySupport;
import dev.vicinity.internal.stream.report.CellFacts;
import dev.vicinity.internal.stream.report.CellFacts.Generation;
import dev.vicinity.internal.stream.report.FactFinder;
import dev.vicinity.internal.stream.report.StatsCounter;
import dev.vicinity.internal.stream.source.Sources;
import dev.vicinity.option.Filing;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Transform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Explains a cell or an entity by where the sources are now, which the last step may not have seen yet. */
public final class Explainer {
    private final MeshPort mesh;
    private final Sources sources;
    private final Configuration configuration;
    private final FactFinder facts;
    private final StatsCounter statsCounter;
    private final BodySupport bodySupport;
    private final NeedFacts needs;
    private final World world;
    private final Authority authority;
    private final List<Function<LiveEntity, @Nullable Remark>> remarks;

    public Explainer(
            MeshPort mesh,
            Sources sources,
            Configuration configuration,
            FactFinder facts,
            StatsCounter statsCounter,
            BodySupport bodySupport,
            NeedFacts needs,
            World world,
            List<Function<LiveEntity, @Nullable Remark>> remarks,
            Authority authority) {
        this.authority = authority;
        this.needs = needs;
        this.mesh = mesh;
        this.remarks = remarks;
        this.sources = sources;
        this.configuration = configuration;
        this.facts = facts;
        this.statsCounter = statsCounter;
        this.bodySupport = bodySupport;
        this.world = world;
    }

    /** With no layer it takes the default one, or else the first that has content under that key. */
    public Explanation cell(String text, @Nullable String layer) {
        List<String> layers = configuration.namesOfGamesLayers();
        boolean stacked = text.indexOf(':') != text.lastIndexOf(':');
        if (layer != null && !layers.contains(layer)) {
            new Cut(0, stacked ? 1 : 0, false).over(Lattice.of(1)).parse(text);
            String offer = InputException.unknown("layer", layer, layers).getMessage();
            return new Explanation(
                    CellState.RELEASED,
                    "unknown-layer",
                    "Nothing was ever filed under the " + offer,
                    text,
                    layer,
                    List.of(),
                    false);
        }
        List<CellFacts> namesakes = layers.stream()
                .filter(each -> facts.lattice(each).isStacked() == stacked)
                .sorted(Comparator.comparing(each -> !each.equals(Filing.DEFAULT_LAYER)))
                .map(each -> lookUp(text, each))
                .toList();
        CellFacts cell = layer != null
                ? lookUp(text, layer)
                : namesakes.stream()
                        .filter(Explainer::hasContent)
                        .findFirst()
                        .or(() -> namesakes.stream()
                                .filter(each -> stacked
                                        || each.generation() != Generation.NO_GENERATOR
                                        || facts.lattice(Filing.DEFAULT_LAYER).isStacked())
                                .findFirst())
                        .orElseGet(() -> lookUp(text, Filing.DEFAULT_LAYER));
        if (!hasContent(cell)) {
            return empty(cell, namesakes);
        }
        Explanation plain = explain(cell, Words.cell(cell.place(), cell.layer()));
        return cell.place() instanceof Cell filled
                ? NeedWords.ofCell(plain, filled, needs, configuration.config())
                : plain;
    }

    public Explanation entity(long id) {
        LiveEntity standing = world.get(id);
        Explanation plain = filingOf(id);
        if (standing == null) {
            return plain;
        }
        return remarks.stream()
                .map(finder -> finder.apply(standing))
                .filter(Objects::nonNull)
                .findFirst()
                .map(remark -> remark.amend(plain))
                .orElseGet(() -> HeldBodies.amend(plain, bodySupport.holdOf(standing)));
    }

    private Explanation filingOf(long id) {
        FactFinder.EntityFacts found;
        try {
            found = facts.entity(id);
        } catch (StoreException e) {
            return inNoCell(
                    CellState.FAILED, "failed", "entity " + id + " cannot be looked up: " + StoreException.explain(e));
        }
        if (found != null) {
            String subject = Words.entity(id, found.name(), found.key());
            return withNeeds(
                    explain(found.cell(), subject + whatIsDue(found) + whereItIs(found) + ", which"), id, subject);
        }
        LiveEntity entity = world.get(id);
        if (entity == null) {
            return inNoCell(
                    CellState.RELEASED,
                    "gone",
                    "entity " + id + " neither stands nor is stored: " + world.absences.whyNotStored(id));
        }
        Transform at = entity.worldTransform();
        String why = entity.isReplicated()
                ? "it is replicated"
                : "it is in no group, until streaming.capture makes one of it";
        String subject = Words.entity(id, entity.name(), entity.key());
        return withNeeds(
                inNoCell(
                        CellState.RESIDENT,
                        "not-streamed",
                        subject + " always stands, because " + why
                                + meshTrouble(new CellEvent.Square(at.x(), at.z(), at.x(), at.z()))),
                id,
                subject);
    }

    private Explanation withNeeds(Explanation plain, long id, String subject) {
        return NeedWords.ofEntity(plain, id, subject, needs, configuration.config());
    }

    private static String whatIsDue(FactFinder.EntityFacts found) {
        List<String> due = new ArrayList<>();
        if (found.root() != null && Double.isFinite(found.arrivesIn())) {
            due.add("on a journey that has reached " + Words.place(found.root(), false) + " and ends in "
                    + Words.seconds(found.arrivesIn()));
        }
        if (Double.isFinite(found.wakesIn())) {
            due.add("due to wake in " + Words.seconds(found.wakesIn()));
        }
        return due.isEmpty() ? "" : ", " + String.join(", and ", due) + ",";
    }

    private static String whereItIs(FactFinder.EntityFacts found) {
        String filed = Words.cell(found.cell().place(), found.cell().layer());
        Transform root = found.root();
        if (root == null) {
            return " is part of the proxy of " + filed;
        }
        Lattice lattice = found.cell().place().lattice();
        String key = lattice.text(lattice.square(root.x(), root.z()), lattice.storey(root.y()));
        if (key.equals(found.cell().key())) {
            return " is in " + filed;
        }
        return (found.isRoot() ? " is at " : " has its root at ") + Words.place(root, lattice.isStacked())
                + ", in cell " + key + ", but is still filed in " + filed;
    }

    private CellFacts lookUp(String key, String layer) {
        return facts.cell(layer, facts.lattice(layer).parse(key));
    }

    private static boolean hasContent(CellFacts cell) {
        return cell.groups() > 0 || cell.fault() != null || cell.awaitsGenerator();
    }

    private Explanation explain(CellFacts cell, String subject) {
        CellEvaluation evaluation = new CellEvaluation(sources, configuration, facts, cell);
        Verdict closed = evaluation.asked() == Aim.RELEASED || cell.wanted() ? null : closed(cell, "is not loaded");
        return explanation(
                evaluation,
                subject,
                closed != null ? closed : Verdict.on(evaluation, configuration, facts, statsCounter));
    }

    /** Null unless another process has the say over a cell. */
    private @Nullable Verdict closed(CellFacts cell, String state) {
        Authority.Access access = authority.access(cell.layer(), cell.place());
        return access == Authority.Access.OPEN
                ? null
                : new Verdict(
                        access == Authority.Access.AWAITED ? "awaiting-server" : "other-shard",
                        state + " because " + authority.whyClosed(cell.layer(), cell.place()));
    }

    private Explanation empty(CellFacts cell, List<CellFacts> namesakes) {
        double size = cell.place().lattice().size();
        List<CellFacts> alike = namesakes.stream()
                .filter(other -> other.place().lattice().size() == size
                        && other.place().lattice().height()
                                == cell.place().lattice().height())
                .toList();
        List<String> filled = alike.stream()
                .filter(Explainer::hasContent)
                .map(CellFacts::layer)
                .toList();
        CellEvent.Square area = facts.generatorArea(cell.layer());
        Verdict closed = closed(cell, "has no content here");
        Verdict verdict;
        if (closed != null) {
            verdict = closed;
        } else if (area != null && cell.generation() == Generation.OUTSIDE_AREA) {
            CellEvent.Square square = cell.place().lattice().bounds(cell.place().key(), 0);
            double gap = Math.hypot(
                    gap(square.minX(), size, area.minX(), area.maxX()),
                    gap(square.minZ(), size, area.minZ(), area.maxZ()));
            verdict = new Verdict(
                    "outside-area",
                    "is empty because it lies " + (gap > 0 ? Words.metres(gap) : "just")
                            + " outside the area of its generator, x " + Words.height(area.minX()) + " to "
                            + Words.height(area.maxX()) + " and z " + Words.height(area.minZ()) + " to "
                            + Words.height(area.maxZ()));
        } else if (cell.generation() == Generation.MADE) {
            verdict = new Verdict("empty", "is empty: its generator made nothing there, or all of that is gone");
        } else if (filled.isEmpty()) {
            boolean allAlike =
                    alike.size() == configuration.namesOfGamesLayers().size();
            verdict = new Verdict(
                    "empty",
                    "is empty: no group has its root in that square, in any layer"
                            + (allAlike ? "" : " of such cells"));
        } else {
            verdict = new Verdict("empty", "is empty: what is in that square is filed under " + Words.names(filled));
        }
        return explanation(
                new CellEvaluation(sources, configuration, facts, cell),
                Words.cell(cell.place(), cell.layer()),
                verdict);
    }

    private static double gap(double start, double size, double min, double max) {
        return Math.max(0, Math.max(min - start - size, start - max));
    }

    /** Empty unless the navigation mesh over an area has failed or lags. */
    private String meshTrouble(CellEvent.Square area) {
        GroundPort.Trouble trouble = mesh.trouble(area);
        return trouble == null ? "" : "; and there " + trouble.clause();
    }

    private Explanation explanation(CellEvaluation evaluation, String subject, Verdict verdict) {
        CellFacts cell = evaluation.cell;
        return new Explanation(
                cell.state(),
                verdict.reason(),
                Words.sentence(subject + " " + verdict.predicate()
                        + meshTrouble(cell.place().lattice().bounds(cell.place().key(), 0))),
                cell.key(),
                cell.layer(),
                evaluation.enabled().map(SourceClaim::info).toList(),
                cell.active());
    }

    private static Explanation inNoCell(CellState state, String reason, String clause) {
        return new Explanation(
                state, reason, Words.sentence(clause), null, null, List.of(), state == CellState.RESIDENT);
    }
}
