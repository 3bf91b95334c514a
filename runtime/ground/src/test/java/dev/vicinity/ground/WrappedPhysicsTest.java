package dev.vicinity.ground;

import static dev.vicinity.ground.Figures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.Entity;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrappedPhysicsTest {
    @ParameterizedTest
    @CsvSource({"512, 0", "500, 0", "528, 0", "496, 0", "512, 512", "1024, 0", "1536, -512"})
    void bodiesCollideWhereverTheSourcesAre(double x, double z) {
        try (Site site = Site.withFigures()) {
            site.streaming.configure(new Settings().wrap(1024, 1024));
            site.source(0, 0);
            site.source(x, z);
            site.spawn(Figures.floor("box", 60).at(x, 0, z));
            Entity left = site.spawn(ball(x - 5, z - 0.001, 10));
            Entity right = site.spawn(ball(x + 5, z + 0.001, -10));
            Entity lower = site.spawn(Figures.body("box").at(x - 0.1, 0.5, z + 9));
            Entity upper = site.spawn(Figures.body("box").at(x + 0.1, 1.6, z + 9));
            site.run(200);
            assertThat(right.position().x - left.position().x).isGreaterThan(0.95);
            assertThat(upper.position().y).isCloseTo(1.5, within(0.02));
            assertThat(site.under(x + 0.55, z + 9).entity()).isEqualTo(upper);
            assertThat(site.under(x - 0.55, z + 9).entity()).isEqualTo(lower);
        }
    }

    @Test
    void aPlatformCarriesACrateOverTheSeam() {
        try (Site site = Site.withFigures()) {
            site.streaming.configure(new Settings().wrap(256, 0));
            site.source(0, 0);
            Entity platform = site.spawn(Figures.floor("box", 4));
            Entity crate = site.spawn(Figures.body("box").at(1, 0.5, 0));
            site.run(5);
            for (int frame = 1; frame <= 600; frame++) {
                platform.setPosition(frame / 2.0, 0, 0);
                site.run(1);
            }
            assertThat(crate.position().distance(301, 0.5, 0)).isLessThan(0.1);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "-5000.5, 0", "-5000.5, 1024", "300, 300", "300, -724"})
    void aBallRestsOnAFloorOverTheSeamOfAShiftedMap(double origin, double x) {
        try (Site site = Site.withFigures()) {
            site.streaming.configure(new Settings().wrap(1024, 0).gridOrigin(origin, 7));
            double seam = x + Math.IEEEremainder(origin - x, 1024);
            site.source(seam, 0);
            site.streaming.add(List.of(Figures.floor("box", 60).at(seam - 10, 0, 0)));
            site.streaming.flush();
            Entity ball = site.spawn(ball(seam + 10, 0, 0));
            site.run(60);
            assertThat(ball.position().y)
                    .isCloseTo(site.under(seam + 5, 0).position().y() + 0.5, within(0.02));
            assertThat(site.under(seam + 10, 0).entity()).isEqualTo(ball);
        }
    }

    private static EntityRecord ball(double x, double z, double speed) {
        return Site.body("sphere", x, 0.5, z, vector(speed, 0, 0));
    }
}
