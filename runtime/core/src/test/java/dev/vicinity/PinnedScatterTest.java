package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.entity.Relief;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Scatter;
import dev.vicinity.record.EntityRecord;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Saves hold handles to scattered entities, so the options of the first release must give what they gave then. */
class PinnedScatterTest {
    @Test
    void onNoTerrain() {
        assertThat(digest(Relief.NONE)).isEqualTo("292 entities, hash -1463622406");
    }

    @Test
    void onHillsOfWhichSomeAreTooSteep() {
        assertThat(digest((x, z) -> 20 * StrictMath.sin(x / 30) * StrictMath.cos(z / 40)))
                .isEqualTo("224 entities, hash -1037977142");
    }

    private static String digest(Relief ground) {
        try (Rig rig = new Rig()) {
            rig.world.kernel.world.relief = ground;
            EntityRecord tree = Rig.rock("tree", 0, 0).at(0, 1, 0).withChildren(List.of(Rig.rock("crown", 1, 2)));
            rig.streaming.scatter(
                    "woods",
                    new Scatter(tree, 0.004).scale(0.5, 2).maxSlope(25),
                    new GeneratorOptions().seed(7).area(-100, -90, 130, 75));
            rig.visit(rig.source(0, 0), 0, 0);
            List<String> lines = rig.entities.findAll("*").stream()
                    .map(each -> each.id() + " " + each.name()
                            + DoubleStream.of(
                                            each.position().x,
                                            each.position().y,
                                            each.position().z,
                                            each.rotation().y,
                                            each.scale().x)
                                    .mapToObj(number -> " " + Math.round(number * 1e6))
                                    .collect(Collectors.joining()))
                    .sorted()
                    .toList();
            return lines.size() + " entities, hash " + lines.hashCode();
        }
    }
}
