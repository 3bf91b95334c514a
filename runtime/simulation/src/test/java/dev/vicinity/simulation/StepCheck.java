package dev.vicinity.simulation;

import dev.vicinity.Entity;
import dev.vicinity.Glance;
import dev.vicinity.TestWorlds;
import dev.vicinity.info.CellInfo;
import dev.vicinity.info.CellState;
import dev.vicinity.info.Location;
import dev.vicinity.internal.stream.report.CellOccupants;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks what one step has done: its budget, the direction of its work, and that it left no hole. */
final class StepCheck {
    private final Game game;
    private final Run run;
    private final Census before;
    private final Set<Entity> proxiesBefore;
    private final int waitsBefore;

    /** The cell of each group that the step has filed anew. */
    private final List<CellOccupants.CellName> filings = new ArrayList<>();

    /** Just before the step. */
    StepCheck(Game game, Census before) {
        this.game = game;
        this.run = game.run;
        this.before = before;
        this.proxiesBefore = new HashSet<>(run.entities.findAll("proxy"));
        this.waitsBefore = run.worker.waits;
    }

    void watch(Runnable step) {
        Runnable stopWatching = TestWorlds.watchFilings(run.world, filings::add);
        step.run();
        stopWatching.run();
    }

    /** At once after a step that was not to wait, since a check may wait itself. */
    void checkItDidNotWait() {
        // An open world waits for its manifest, for a root that has leapt out of every source's reach.
        Check.that(
                run.worker.waits == waitsBefore || run.streaming.contentHash() != null,
                "the frame loop never waits",
                run.worker.waits - waitsBefore);
    }

    /** Of a step in which no callback changed anything. */
    void check(Census after, boolean unhurried) {
        Rule rule = new Rule(game);
        List<Thing> moved =
                game.expected.where(root -> root.layer != null && root.stands() != before.standing.containsKey(root));
        if (!game.swapping) {
            checkBudget(after, moved.size(), rule.config.budget());
            moved.forEach(root -> checkDirection(root, rule));
        }
        long limit = rule.config.memoryLimit();
        // The next step sees that a group has grown as it was stored, or that a proxy has had to pass the limit.
        // Generated cells that are forgotten hide that in the stored bytes, but with nothing landed it shows in those
        // that stand.
        long grown = Math.max(
                0,
                after.stats.spawned() == before.stats.spawned()
                        ? after.stats.bytesResident() - before.stats.bytesResident()
                        : 0);
        grown = Math.max(grown, after.stats.bytesStored() - before.stats.bytesStored());
        Check.that(
                limit == 0
                        || used(before) > limit
                        || used(after) - grown <= limit
                        || isOverrun(game)
                        || moved.stream().anyMatch(this::standsUnderASource)
                        || moved.stream().anyMatch(root -> root.stands() && rule.isPersistent(root.layer))
                        || (game.has(Feature.PROXIES) && after.stats.bytesArt() > before.stats.bytesArt()),
                "a step stays under the memory limit of " + limit,
                before.stats + " to " + after.stats);
        checkVisibility();
        after.cells.values().forEach(cell -> checkHandover(cell, after, rule, unhurried));
    }

    /** Once nothing fails, nothing is due, and all cooldowns are over. */
    static void checkSettled(Game game, Census census) {
        Rule rule = new Rule(game);
        boolean paused = !rule.config.loading() || !rule.config.unloading();

        Check.that(
                paused || census.stats.pending() + census.stats.failed() == 0,
                "nothing is pending or failed",
                census.stats);
        checkMemory(game, census, rule, paused);
        if (!paused) {
            Ties.checkSettled(game, rule, census);
        }
        for (CellInfo cell : census.cells.values()) {
            var place = rule.placeOf(cell.layer(), cell.key());
            boolean released = cell.state() == CellState.RELEASED;
            Check.that(paused || released || cell.state() == CellState.RESIDENT, "no cell is under way", cell);
            Check.that(paused || released || !rule.refuses(cell.layer(), place), "what is unwanted goes", cell);
            Check.that(paused || !cell.active() || !census.showsOwnProxy(cell), "no cell shows twice", cell);
            Check.that(
                    paused
                            || !census.hasProxy(cell)
                            || !rule.shows(cell.layer(), place)
                            || census.isLive(cell)
                            || census.isCovered(cell),
                    "the far field has no hole",
                    cell);
        }
        for (Thing root : game.expected.where(root -> root.layer != null && !root.stands())) {
            // A body may have rolled on since it was last seen.
            Check.that(
                    paused
                            || !game.knowsPlaceOf(root)
                            || rule.isCut(root.layer, root.worldPosition)
                            || !rule.wants(root.layer, root.worldPosition),
                    "what is wanted stands",
                    root);
            if (root.handle != null && root.kind == Thing.Kind.PLAIN && game.oneIn(4)) {
                String key = game.run.streaming.cellAt(root.worldPosition, root.layer);
                Check.equal(
                        game.run.streaming.locate(root.handle.id()),
                        new Location(key, root.layer, game.onTheMap(root.worldPosition), false),
                        "the location",
                        root);
            }
        }
    }

    private static void checkMemory(Game game, Census census, Rule rule, boolean paused) {
        long limit = rule.config.memoryLimit();
        Check.that(
                paused || limit == 0 || used(census) <= limit || isOverrun(game),
                "memory is under its limit of " + limit,
                census.stats);
    }

    private static long used(Census census) {
        return census.stats.bytesResident() + census.stats.bytesArt();
    }

    private static boolean isOverrun(Game game) {
        return game.run.streaming.diagnose().stream()
                .anyMatch(finding -> finding.code().equals("memory-overrun"));
    }

    /** A source's own cell loads whatever the limit. */
    private boolean standsUnderASource(Thing root) {
        return root.stands()
                && run.streaming.explain(root.handle.id()).sources().stream()
                        .anyMatch(source -> source.distance() == 0);
    }

    private void checkVisibility() {
        for (Entity entity : run.entities.findAll("*")) {
            Glance glance = Glance.at(entity);
            Check.that(glance.isVisible() || Census.canBeCulled(glance), "a frame shows what cannot be culled", entity);
        }
    }

    private void checkBudget(Census after, int groupsMoved, long budget) {
        long content =
                after.stats.spawned() - before.stats.spawned() + after.stats.released() - before.stats.released();
        long ofProxies = run.entities.findAll("proxy").stream()
                .filter(entity -> !proxiesBefore.contains(entity))
                .count();
        boolean alone = content == 0
                ? after.proxies.values().stream().anyMatch(proxy -> proxy.entities() == ofProxies)
                : groupsMoved == 1 && ofProxies == 0;
        Check.that(
                content + ofProxies <= budget || alone,
                "what exceeds the budget goes alone",
                content + " of content and " + ofProxies + " of proxies, in " + budget);
    }

    private void checkDirection(Thing root, Rule rule) {
        if (!game.knowsPlaceOf(root)) {
            return;
        }
        if (root.stands()) {
            Check.that(
                    rule.looksBack(root.layer)
                            || Ties.isNamed(game, root)
                            || !rule.refuses(root.layer, root.worldPosition),
                    "nothing unwanted is loaded",
                    root);
        } else {
            Check.that(
                    !rule.wants(root.layer, root.worldPosition) || rule.mayBeCut(root.layer, root.worldPosition),
                    "nothing wanted is released",
                    root);
        }
    }

    private void checkHandover(CellInfo cell, Census after, Rule rule, boolean unhurried) {
        CellInfo earlier = before.cells.get(Census.name(cell));
        boolean wasShown = earlier != null && (before.isLive(earlier) || before.isCovered(earlier));
        // Counts do not show a group that came as another left.
        int came = Collections.frequency(filings, new CellOccupants.CellName(cell.key(), cell.layer()));
        boolean joined = earlier != null && (came > 0 || cell.groups() > earlier.groups());
        // A newcomer waits for its turn to land, or for its proxy. But whatever was there and is away has needed the
        // proxy all along.
        boolean mayWait = joined && !(cell.state() == CellState.RELEASED && came > 0 && cell.groups() > came);
        if (wasShown
                && !mayWait
                && !game.damagedProxy
                && !game.swapping
                && after.hasProxy(cell)
                && rule.shows(cell.layer(), rule.placeOf(cell.layer(), cell.key()))) {
            Check.that(after.isLive(cell) || after.isCovered(cell), "a cell that was shown still is", cell);
        }
        boolean completed = earlier != null && !joined && !before.isLive(earlier) && cell.active();
        Check.that(
                !unhurried
                        || !completed
                        || cell.groups() < earlier.groups()
                        || !after.showsOwnProxy(cell)
                        || isCompletedByANeed(cell, after),
                "a proxy goes in the step that completes its cell",
                cell);
    }

    /** A cell that is being released keeps its proxy, though a needed group may land in it before the others have gone. */
    private boolean isCompletedByANeed(CellInfo cell, Census after) {
        return cell.state() == CellState.RELEASING
                && after.standing.entrySet().stream()
                        .anyMatch(
                                root -> root.getValue().equals(Census.name(cell)) && Ties.isNamed(game, root.getKey()));
    }
}
