package dev.vicinity.benchmarks;

import static dev.vicinity.benchmarks.Line.size;
import static dev.vicinity.benchmarks.Line.text;
import static dev.vicinity.benchmarks.Line.time;

import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Mix;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.network.ByteProbe;
import dev.vicinity.benchmarks.network.Load;
import dev.vicinity.benchmarks.network.TickProbes;
import dev.vicinity.benchmarks.probe.Job.Probe;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.util.List;

/** The rows about servers, their clients and their database. */
final class NetworkRows {
    private static final double LONGEST_GAP = 3 * Load.TICK_NANOS;

    private NetworkRows() {}

    /**
     * Light clients, spread over a land of 2 km by 2 km. The whole of each tick by the clock, over 20 s, checkpoints
     * and the collector's pauses included. The CPU is the mean of the tick's thread. The other lines take 5 s each. In
     * the crowd, all walk within 70 m of the middle. Then the entities, and after them the clients, are doubled until
     * the 99th tick is over 50 ms. A loop with a stopwatch stands in for {@code vicinity serve}. The Lua {@code update}
     * that walks an entity changes a field of it in every tick too.
     */
    static List<Line> server(ProbeRunner runner, Mix mix) throws Exception {
        Load load = Load.of(runner.scale);
        Figures all = runner.measure(Probe.TICKS, new Land(mix, runner.scale.small(), false));
        return List.of(
                ticks(
                        text(
                                "the 99th tick with %,d walking clients and %,d replicated entities, of which %,d move",
                                load.players(), load.herd(), load.moving()),
                        all.part("usual."),
                        1),
                ticks("the same with the clients in one crowd", all.part("crowd."), Line.NO_TARGET),
                ticks("the same with all entities moving", all.part("all."), Line.NO_TARGET),
                limit("where it stops holding, with more entities that all move", all.part("herd."), load.herd()),
                limit("where it stops holding, with more clients", all.part("players."), load.players()));
    }

    /**
     * The server of {@code server} on a land of 6.4 km by 6.4 km, where few clients share a cell. By turns with 200 and
     * with 20, the mean CPU of the tick's thread.
     */
    static List<Line> spread(ProbeRunner runner, Mix mix) throws Exception {
        Load load = Load.of(runner.scale);
        Figures all = runner.measure(Probe.SPREAD, new Land(mix, runner.scale.medium(), false));
        return List.of(
                spread(
                        text("a tick with %,d clients spread out, against %,d", load.players(), TickProbes.few(load)),
                        all),
                spread("the same when only the clients move", all.part("still.")));
    }

    /**
     * What a whole client has received a second after all stands around it, less TCP's headers. Each changed group has
     * one attribute set. Those that are not in view lie along the edge of the large world. Neither world has replicated
     * entities.
     */
    static List<Line> join(ProbeRunner runner, Mix mix) throws Exception {
        Land large = new Land(mix, runner.scale.large(), true);
        Figures all = runner.measure(Probe.BYTES, large);
        return List.of(new Line(
                text("bytes to join, with %,.0f changes in view", all.get("near")),
                text(
                        "%s in %,d with %,.0f changes; %s in %,d",
                        size(all.get("large")),
                        large.entities(),
                        all.get("changes"),
                        size(all.get("small")),
                        new Land(mix, runner.scale.small(), true).entities()),
                all.ratio("large", "small"),
                1.1));
    }

    /** As {@code join}, for a whole client that walks for 10 s in the large world, far from its changes. */
    static List<Line> walk(ProbeRunner runner, Mix mix) throws Exception {
        Figures walk = runner.measure(Probe.BYTES, new Land(mix, runner.scale.large(), true))
                .part("walk.");
        return List.of(new Line(
                "bytes a second to a client that walks through unchanged cells, against 2 kB",
                text(
                        "%s at %d m/s; it sends %s",
                        size(walk.get("received")), ByteProbe.WALKING_SPEED, size(walk.get("sent"))),
                walk.get("received") / 2000,
                1));
    }

    /**
     * The server of {@code server}. In each round a script sets an attribute on every group, in a tick that is not
     * counted. The mean of the ticks from the one that begins the next checkpoint until that is on the disk, against
     * the 20 ticks after those.
     */
    static List<Line> checkpoint(ProbeRunner runner, Mix mix) throws Exception {
        Figures all = runner.measure(Probe.CHECKPOINTS, new Land(mix, runner.scale.small(), false));
        return List.of(
                new Line(
                        text(
                                "a tick during a checkpoint of %,.0f changed groups, its thread's CPU",
                                all.get("changed")),
                        text(
                                "%s over %.0f ticks (the first: %s); others %s",
                                time(all.get("duringCpu")),
                                all.get("ticks"),
                                time(all.get("firstCpu")),
                                time(all.get("othersCpu"))),
                        all.ratio("duringCpu", "othersCpu"),
                        1.25),
                new Line(
                        "the same by the clock",
                        time(all.get("duringWall")) + "; others " + time(all.get("othersWall")),
                        all.ratio("duringWall", "othersWall"),
                        1.25));
    }

    /**
     * Two processes of {@code vicinity serve} on one PostgreSQL share the land and the entities of {@code server}, and
     * for the third line its light clients too. A whole client crosses between them about once a second, and in each
     * tick the server that has its avatar sends it a message. The gap is the longest time between two of those, so it
     * is one tick with no handover. Another whole client watches the avatar, as it is smoothed.
     */
    static List<Line> handover(ProbeRunner runner, Mix mix) throws Exception {
        String measure = "a handover between two servers, the longest gap for the player, against 3 ticks";
        if (!TemporaryPostgres.isInstalled()) {
            return skipped(measure);
        }
        Figures all = twoServers(runner, mix).part("crossing.");
        Figures crowded = twoServers(runner, mix).part("crowded.");
        double missing = Math.max(all.most("missing"), crowded.most("missing"));
        return List.of(
                gap(measure, all, "silence"),
                gap("the same for another player, who sees that one stand still", all, "still"),
                gap(
                        text(
                                "the player's gap with %,d more clients",
                                Load.of(runner.scale).players()),
                        crowded,
                        "silence"),
                new Line("frames in which that other does not have the avatar", text("%.0f", missing), missing, 0));
    }

    /**
     * The two servers of {@code handover}, with no light clients. From killing the one that has a whole client's avatar
     * until its message comes from the other.
     */
    static List<Line> takeover(ProbeRunner runner, Mix mix) throws Exception {
        String measure = "from `kill -9` until a player plays on at another server, against 10 s";
        if (!TemporaryPostgres.isInstalled()) {
            return skipped(measure);
        }
        Figures all = twoServers(runner, mix).part("takeover.");
        return List.of(new Line(
                measure,
                text("%s at worst of %d", time(all.most("time")), all.count("time")),
                all.most("time") / 10e9,
                1));
    }

    /**
     * PostgreSQL's own statistics, and the CPU of its processes. Commits wait for the disk. The busy servers are those
     * of {@code handover}, with the light clients. The others have no content and no players, and are worlds in one
     * JVM, which one thread ticks. For the handovers, each entity jumps on to the next server as soon as it has
     * arrived.
     */
    static List<Line> database(ProbeRunner runner, Mix mix) throws Exception {
        if (!TemporaryPostgres.isInstalled()) {
            return skipped("what servers ask of their database");
        }
        Load load = Load.of(runner.scale);
        // The servers have no content, so the land only names the job.
        Figures fleet = runner.measure(Probe.FLEET, new Land(mix, 1, false));
        return List.of(
                idle(fleet.part("few.")),
                idle(fleet.part("many.")),
                idle(fleet.part("wide.")),
                Line.alone(
                        text(
                                "each of 2 servers with %,d clients and %,d moving entities, a second",
                                load.players() / 2, load.moving() / 2),
                        use(twoServers(runner, mix).part("busy."))),
                handovers(fleet.part("singly.")),
                handovers(fleet.part("together.")));
    }

    private static Figures twoServers(ProbeRunner runner, Mix mix) throws Exception {
        return runner.measure(Probe.SHARDS, new Land(mix, runner.scale.small(), false));
    }

    private static List<Line> skipped(String measure) {
        return List.of(Line.alone(measure, "skipped: " + TemporaryPostgres.MISSING));
    }

    private static Line ticks(String measure, Figures ticks, double limit) {
        return new Line(
                measure,
                text(
                        "%s of 50 ms (median %s; CPU %s). The server takes %.2f cores. Each client has %,.0f entities, for %.0f kB a second",
                        time(ticks.get("wall99")),
                        time(ticks.get("wall50")),
                        time(ticks.get("cpu")),
                        ticks.get("cores"),
                        ticks.get("seen"),
                        ticks.get("bytes") / 1000),
                ticks.get("wall99") / Load.TICK_NANOS,
                limit);
    }

    private static Line limit(String measure, Figures last, int usual) {
        double count = last.get("times") * usual;
        return Line.alone(
                measure,
                (last.get("held") > 0 ? text("%s with %,.0f; ", time(last.get("held")), count / 2) : "")
                        + text(
                                "%s with %,.0f (median %s; CPU %s)%s",
                                time(last.get("wall99")),
                                count,
                                time(last.get("wall50")),
                                time(last.get("cpu")),
                                last.get("drops") > 0
                                        ? ". With twice as many, clients are dropped"
                                        : last.get("wall99") > Load.TICK_NANOS ? "" : ", which still holds"));
    }

    private static Line spread(String measure, Figures all) {
        return new Line(
                measure,
                time(all.get("many.cpu")) + " against " + time(all.get("few.cpu")),
                all.ratio("many.cpu", "few.cpu"),
                12);
    }

    private static Line gap(String measure, Figures all, String name) {
        return new Line(
                measure,
                text("%s at worst of %d (median %s)", time(all.most(name)), all.count(name), time(all.get(name))),
                all.most(name) / LONGEST_GAP,
                1);
    }

    private static Line idle(Figures fleet) {
        return Line.alone(
                text(
                        "each of %.0f idle servers with %,.0f shards in all, a second",
                        fleet.get("servers"), fleet.get("servers") * fleet.get("shards")),
                use(fleet));
    }

    private static Line handovers(Figures fleet) {
        return Line.alone(
                text(
                        "handovers a second among %.0f servers, with %,.0f entities that never rest",
                        fleet.get("servers"), fleet.get("servers") * fleet.get("couriers")),
                text(
                        "%,.0f, in %,.0f transactions; the database takes %.2f cores",
                        fleet.get("handovers"), fleet.get("transactions") * fleet.get("servers"), fleet.get("cores")));
    }

    private static String use(Figures each) {
        return text(
                "%.1f transactions, %,.0f rows read, %,.0f written and %s of log, on %.0f connections; %s of the database's CPU",
                each.get("transactions"),
                each.get("rowsRead"),
                each.get("rowsWritten"),
                size(each.get("logBytes")),
                each.get("connections"),
                time(1e9 * each.get("cores") / each.get("servers")));
    }
}
