package dev.vicinity.benchmarks.crowd;

import static java.util.Objects.requireNonNull;

import dev.vicinity.ComponentType;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.meter.Meters;
import dev.vicinity.benchmarks.meter.Scale;
import dev.vicinity.benchmarks.way.Stopwatch;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.navigation.Navigation;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** What journeys and timers cost while none is due. */
public final class AgendaProbe {
    private static final String CROP = "Crop";
    private static final double LOAD_RADIUS = 120;
    private static final int IN_A_CELL = 100;
    private static final int CELLS_IN_A_ROW = 100;
    private static final double CELL = 64;

    /** How far off, in metres, the land of the crops and travellers begins. */
    private static final double AFAR = 2000;

    /** Longer than any measurement: the timers' seconds, and the journeys' metres at 1 m/s. */
    private static final double LONG = 200_000;

    private static final int FRAMES_OF_A_TURN = 500;
    private static final int TURNS = 40;

    private AgendaProbe() {}

    /** Both worlds have the same groups. In one, half of those that are away have a timer, and the others a target. */
    public static Figures notDue(Scale scale) {
        int plans = scale.small() * 1000;
        try (VicinityWay without = land(plans, false);
                VicinityWay with = land(plans, true)) {
            double heap = (double) Meters.retained().heap();
            return Figures.median(Meters.shortRounds(scale, () -> {
                Figures figures = new Figures().put("plans", plans).put("heap", heap);
                time(with, without, "still", 0, figures);
                return time(with, without, "moving", 1, figures);
            }));
        }
    }

    /** Short turns, in both orders, since the difference looked for is small. */
    private static Figures time(VicinityWay with, VicinityWay without, String name, double laps, Figures into) {
        double[] nanos = new double[2];
        Vector3d place = new Vector3d();
        for (int turn = 0; turn < TURNS; turn++) {
            int side = (turn + turn / 2) % 2;
            VicinityWay way = side == 0 ? with : without;
            long began = Stopwatch.threadNanos();
            for (int frame = 0; frame < FRAMES_OF_A_TURN; frame++) {
                if (laps > 0) {
                    double angle = 2 * Math.PI * laps * frame / FRAMES_OF_A_TURN;
                    way.moveSource(place.set(LOAD_RADIUS * Math.sin(angle), 0, LOAD_RADIUS * (Math.cos(angle) - 1)));
                }
                way.world().update(Way.FRAME_SECONDS);
            }
            nanos[side] += 2.0 * (Stopwatch.threadNanos() - began) / TURNS / FRAMES_OF_A_TURN;
            way.settle(new Vector3d());
        }
        return into.put(name + "With", nanos[0]).put(name + "Without", nanos[1]);
    }

    private static VicinityWay land(int groups, boolean havePlans) {
        Vicinity world = VicinityWay.emptyWorld();
        Navigation.of(world);
        world.entities().define(new ComponentType(CROP, Table.EMPTY).onWake(self -> {
                    throw new IllegalStateException("a timer was due");
                }));
        Random random = new Random(1);
        for (int cell = 0; cell < groups / IN_A_CELL; cell++) {
            List<EntityRecord> records = new ArrayList<>();
            for (int i = 0; i < IN_A_CELL; i++) {
                int row = cell / CELLS_IN_A_ROW;
                double x = AFAR + CELL * (cell % CELLS_IN_A_ROW + random.nextDouble());
                double z = CELL * (row + random.nextDouble());
                Table agent = Table.of("speed", 1)
                        .with(
                                "target",
                                havePlans ? Table.of("x", x + LONG, "z", z + random.nextDouble(-LONG, LONG)) : null);
                records.add(EntityRecord.named("")
                        .at(x, 0, z)
                        .withComponent(i % 2 == 0 ? CROP : "NavAgent", i % 2 == 0 ? Table.EMPTY : agent));
            }
            List<Long> ids = world.streaming()
                    .add(records, new Filing().store(Store.VFS))
                    .ids();
            for (int i = 0; havePlans && i < IN_A_CELL; i += 2) {
                world.streaming()
                        .edit(
                                world.entities().byId(ids.get(i)),
                                crop -> requireNonNull(crop.component(CROP)).wakeIn(random.nextDouble(LONG, 2 * LONG)));
            }
        }
        world.streaming()
                .add(IntStream.range(0, 2500)
                        .mapToObj(i -> EntityRecord.named("")
                                .at(random.nextDouble(-400, 400), 0, random.nextDouble(-500, 300))
                                .withModel("@builtin::meshes.rock"))
                        .toList());
        VicinityWay way = new VicinityWay(world, LOAD_RADIUS);
        way.settle(new Vector3d());
        // The cells in which timers were set are kept at hand for a while.
        world.step(60);
        world.step(60);
        return way;
    }
}
