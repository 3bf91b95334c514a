package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Entity;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.Table;
import java.util.Map;
import java.util.stream.Collectors;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScatterOnStampsTest {
    private static final Stamp.Outline DISC = Stamp.Outline.disc(32, 32, 12);

    @ParameterizedTest
    @CsvSource({"flatten, true, 20", "flatten, false, 0", "hole, false, 12"})
    void aStampLeavesBareWhatItShouldAndMakesOnlyItsOwnCellAgain(String kind, boolean avoids, double bareWithin) {
        try (Site site = new Site()) {
            site.terrain.setDrawn(false);
            site.land(0, 0, 0, "noise", Table.of("seed", 1, "amplitude", 30));
            site.streaming.scatter(
                    "woods", new Scatter(EntityRecord.named("tree"), 0.05).avoidStamps(avoids), new GeneratorOptions());
            site.source(0, 0);
            Map<Long, Vector3d> before = trees(site);
            long released = site.streaming.stats().released();

            StampHandle stamp = kind.equals("hole")
                    ? site.terrain.hole(new Stamp.Hole(DISC))
                    : site.terrain.flatten(new Stamp.Flatten(DISC));
            Map<Long, Vector3d> after = trees(site);
            before.forEach((id, place) -> {
                double distance = Math.hypot(place.x - 32, place.z - 32);
                // A hole's edge follows the squares of the terrain.
                if (Math.abs(distance - bareWithin) > 2) {
                    assertThat(after.containsKey(id))
                            .as("%s m from its middle", distance)
                            .isEqualTo(distance > bareWithin);
                }
            });
            assertThat(after.values()).allMatch(place -> Math.abs(site.clearance(place)) < 1e-6);
            assertThat(site.streaming.stats().released() - released).isBetween(1L, 205L);

            stamp.remove();
            assertThat(trees(site)).isEqualTo(before);
        }
    }

    private static Map<Long, Vector3d> trees(Site site) {
        site.streaming.flush();
        return site.world.entities().findAll("tree").stream().collect(Collectors.toMap(Entity::id, Entity::position));
    }
}
