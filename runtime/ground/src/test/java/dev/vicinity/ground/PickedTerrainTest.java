package dev.vicinity.ground;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.Pick;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class PickedTerrainTest {
    @Test
    void aPickComesDownOnTheGroundThatHidesWhatIsUnderIt() {
        try (Site site = Site.withFigures()) {
            Entity ground =
                    site.land(0, 0, 0, "noise", Table.of("amplitude", 30)).entity();
            site.spawn(EntityRecord.named("buried")
                    .withModel("@builtin::meshes.cube")
                    .at(0, -100, 0));
            for (double x : new double[] {0, 40, 900}) {
                Pick pick = site.world.entities().pick(new Vector3d(x, 100, x / 2), new Vector3d(0, -100, 0));
                assertThat(pick.entity()).isEqualTo(ground);
                assertThat(site.clearance(pick.position())).isCloseTo(0, within(1e-6));
                assertThat(pick.normal().y).isBetween(0.5, 1.0);
            }
            assertThat(site.world.entities().pick(new Vector3d(0, 50, 0), new Vector3d(5000, 60, 0)))
                    .isNull();
        }
    }
}
