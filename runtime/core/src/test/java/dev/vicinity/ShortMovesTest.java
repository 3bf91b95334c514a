package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellInfo;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a short move the rule looks only at the cells that a radius has passed over. That must change nothing. */
class ShortMovesTest {
    private static final double CELL = 8;
    private static final int SPAN = 12;

    @ParameterizedTest
    @ValueSource(strings = {"plain", "cooldown", "activation", "minRadius", "exclusion", "lookAhead"})
    void cellsAndProxiesStandAsTheyDoAfterWholePasses(String feature) {
        try (Rig byCrossings = new Rig();
                Rig byWholePasses = new Rig()) {
            List<StreamingPoint> these = setUp(byCrossings, feature);
            List<StreamingPoint> those = setUp(byWholePasses, feature);
            StreamingPoint farAway = byWholePasses.streaming.addSource(new Vector3d(1e5, 0, 0), Radii.of(1));
            Random random = new Random(feature.hashCode());
            Set<List<CellInfo>> met = new HashSet<>();
            for (int step = 0; step < 120; step++) {
                for (int i = 0; i < these.size(); i++) {
                    // Whole metres put cells exactly on a radius now and then.
                    double angle = step / 9.0 + 2 * i;
                    Vector3d place = new Vector3d(Math.cos(angle), 0, Math.sin(angle))
                            .mul(14 + 4 * i + random.nextInt(2))
                            .round();
                    these.get(i).setPosition(place);
                    those.get(i).setPosition(place);
                }
                // A source that comes or goes takes a whole pass.
                farAway.setEnabled(step % 2 == 1);
                byCrossings.world.step(0.1);
                byWholePasses.world.step(0.1);

                List<CellInfo> cells = byCrossings.streaming.cells(new CellQuery());
                assertThat(cells.equals(byWholePasses.streaming.cells(new CellQuery())))
                        .as("the cells in step %d are alike", step)
                        .isTrue();
                assertThat(byCrossings.streaming.stats().proxiesResident())
                        .isEqualTo(byWholePasses.streaming.stats().proxiesResident());
                met.add(cells);
            }
            assertThat(met.size()).isGreaterThan(40);
        }
    }

    private static List<StreamingPoint> setUp(Rig rig, String feature) {
        rig.streaming.configure(
                new Settings().cellSize(CELL).budget(10_000).loadRadius(20).proxyRadius(50));
        List<EntityRecord> records = new ArrayList<>();
        for (int x = -SPAN; x < SPAN; x++) {
            for (int z = -SPAN; z < SPAN; z++) {
                records.add(EntityRecord.named("").at(x * CELL, 0, z * CELL));
            }
        }
        rig.streaming.add(records, new Filing().layer("props"));
        rig.streaming.deriveProxies(new ProxyOptions());
        StreamingPoint first = rig.streaming.addSource(new Vector3d(), new Radii(24.0, 32.0));
        StreamingPoint second = rig.streaming.addSource(new Vector3d(), new Radii(10.0, 16.0));
        switch (feature) {
            case "cooldown" -> rig.streaming.configure(new Settings().cooldown(2));
            case "activation" -> first.set("activateRadius", 8).set("deactivateRadius", 13);
            case "minRadius" -> rig.streaming.setLayer("props", new LayerSettings().minRadius(6));
            case "exclusion" -> second.set("mode", "exclude");
            case "lookAhead" -> second.set("lookAhead", 0.1);
            default -> {}
        }
        return List.of(first, second);
    }
}
