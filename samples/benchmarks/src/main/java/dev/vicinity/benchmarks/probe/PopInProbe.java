package dev.vicinity.benchmarks.probe;

import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.benchmarks.content.Land;
import dev.vicinity.benchmarks.content.Prop;
import dev.vicinity.benchmarks.meter.Figures;
import dev.vicinity.benchmarks.way.VicinityWay;
import dev.vicinity.benchmarks.way.Way;
import dev.vicinity.info.StepInfo;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.SplittableRandom;
import org.joml.Vector3d;

/** How near to a fast source things land, with and without looking ahead. It counts, so every run gives the same. */
final class PopInProbe {
    private static final double SECONDS_AHEAD = 2;
    private static final double SPARE_BUDGET = 1.05;
    private static final long AMPLE_BUDGET = 1_000_000;

    /** The backlog takes this long to reach its usual size. */
    private static final int RUN_UP_FRAMES = 1_200;

    private static final int FRAMES = 1_920;
    private static final double HALF_WIDTH = 4 * Land.CELL_SIZE;
    private static final double LENGTH = 96 * Land.CELL_SIZE;

    private PopInProbe() {}

    static Figures popIn() {
        Figures ample = fly(AMPLE_BUDGET, 0);
        long budget = (long) Math.ceil(SPARE_BUDGET * ample.get("spent"));
        Figures plain = fly(budget, 0);
        Figures ahead = fly(budget, SECONDS_AHEAD);
        return new Figures()
                .put("budget", (double) budget)
                .put("seconds", SECONDS_AHEAD)
                .put("ample", ample.get("nearest"))
                .put("plain", plain.get("nearest"))
                .put("ahead", ahead.get("nearest"))
                .put("plainBound", plain.get("bound"))
                .put("aheadBound", ahead.get("bound"));
    }

    private static Figures fly(long budget, double lookAhead) {
        try (Vicinity world = VicinityWay.emptyWorld()) {
            world.streaming().configure(new Settings().budgetMs(0));
            world.streaming().add(strip());
            StreamingPoint source = world.streaming().addSource(new Vector3d(), Radii.NONE);
            source.set("lookAhead", lookAhead);
            world.streaming().flush();
            world.streaming().configure(new Settings().budget(budget));
            List<StepInfo> steps = new ArrayList<>();
            DoubleSummaryStatistics distances = new DoubleSummaryStatistics();
            for (int frame = 0; frame < RUN_UP_FRAMES + FRAMES; frame++) {
                if (frame == RUN_UP_FRAMES) {
                    world.streaming().onStep(step -> {
                        steps.add(step);
                        step.landings()
                                .forEach(
                                        each -> distances.accept(each.position().distance(source.position())));
                    });
                }
                source.setPosition(new Vector3d(frame * Flight.METRES_PER_FRAME, 0, 20));
                world.step(Way.FRAME_SECONDS);
            }
            long bound =
                    steps.stream().filter(step -> step.entities() >= budget).count();
            return new Figures()
                    .put("nearest", distances.getMin())
                    .put(
                            "spent",
                            (double) steps.stream()
                                            .mapToLong(StepInfo::entities)
                                            .sum()
                                    / FRAMES)
                    .put("bound", (double) bound / FRAMES);
        }
    }

    private static List<EntityRecord> strip() {
        SplittableRandom random = new SplittableRandom(1);
        EntityRecord rock = EntityRecord.named("rock").withModel(Prop.modelName(0));
        List<EntityRecord> records = new ArrayList<>();
        for (double x = 0; x < LENGTH; x += Land.CELL_SIZE) {
            for (double z = -HALF_WIDTH; z < HALF_WIDTH; z += Land.CELL_SIZE) {
                for (int i = 0; i < Land.ROOTS_PER_CELL; i++) {
                    records.add(
                            rock.at(x + random.nextDouble(Land.CELL_SIZE), 0, z + random.nextDouble(Land.CELL_SIZE)));
                }
            }
        }
        return records;
    }
}
