package dev.vicinity.benchmarks.probe;

import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** A field of rocks that stand as rows, and searches around its middle. Fields of any size are alike as far as those reach. */
final class QueryProbe implements AutoCloseable {
    private static final double SPACING = 4;
    private static final int SEARCHES = 5000;

    private final Vicinity world = VicinityWay.emptyWorld();
    private final int side;

    private QueryProbe(int atLeast) {
        side = (int) Math.ceil(Math.sqrt(atLeast));
        EntityRecord rock = EntityRecord.named("rock").withModel(Prop.modelName(0));
        world.streaming()
                .add(IntStream.range(0, side * side)
                        .mapToObj(i -> rock.at(SPACING * (i % side - side / 2), 0, SPACING * (i / side - side / 2)))
                        .toList());
        world.streaming().addSource(new Vector3d(), Radii.of(SPACING * side));
        world.streaming().flush();
        search(new Figures(), "first");
    }

    /** Both sizes by turns. */
    static Figures queries(Job job) {
        try (QueryProbe few = new QueryProbe(job.scale().small());
                QueryProbe many = new QueryProbe(100 * job.scale().small())) {
            return Figures.median(
                    Meters.shortRounds(job.scale(), () -> many.search(few.search(new Figures(), "few"), "many")));
        }
    }

    @Override
    public void close() {
        world.close();
    }

    private Figures search(Figures into, String name) {
        SplittableRandom random = new SplittableRandom(1);
        Vector3d[] places = new Vector3d[SEARCHES];
        Arrays.setAll(places, i -> new Vector3d(random.nextDouble(-40, 40), 0, random.nextDouble(-40, 40)));
        long hits = 0;
        long found = 0;
        long began = Stopwatch.threadNanos();
        for (Vector3d at : places) {
            hits += world.entities().pick(at.add(-15, 5, 0, new Vector3d()), at.add(15, -5, 0, new Vector3d())) == null
                    ? 0
                    : 1;
        }
        long picked = Stopwatch.threadNanos();
        for (Vector3d at : places) {
            found += world.entities().near(at, 10).size();
        }
        return into.put(name + ".near", (double) (Stopwatch.threadNanos() - picked) / SEARCHES)
                .put(name + ".pick", (double) (picked - began) / SEARCHES)
                .put(name + ".near.found", (double) found / SEARCHES)
                .put(name + ".pick.found", (double) hits / SEARCHES)
                .put(name + ".entities", (double) side * side);
    }
}
