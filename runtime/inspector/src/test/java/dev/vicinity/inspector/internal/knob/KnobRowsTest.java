package dev.vicinity.inspector.internal.knob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.Streaming;
import dev.vicinity.StreamingPoint;
import dev.vicinity.Vicinity;
import dev.vicinity.info.Explanation;
import dev.vicinity.inspector.Worlds;
import dev.vicinity.inspector.internal.model.Rings;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Tuning;
import dev.vicinity.option.Tuning.Knob;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KnobRowsTest {
    private final Vicinity world = Worlds.meadow("grass", "trees");
    private final Streaming streaming = world.streaming();

    @AfterEach
    void end() {
        world.close();
    }

    @Test
    void aSliderNamesWhatOverridesIt() {
        Worlds.source(world, "hero", Radii.of(20));
        streaming.setLayer("grass", new LayerSettings().loadRadius(10));
        assertThat(remark(Knob.world("loadRadius"))).isEqualTo(new Row.Remark("Overridden by source “hero”", true));
        assertThat(remark(Knob.source("hero", "loadRadius")))
                .isEqualTo(new Row.Remark("Except for layer “grass”", false));
        streaming.setLayer("trees", new LayerSettings().loadRadius(90));
        assertThat(remark(Knob.source("hero", "loadRadius")))
                .isEqualTo(new Row.Remark("Overridden by layers “grass” and “trees”", true));
    }

    @Test
    void aDimmedSliderMovesNothingAndTheRingsAreTheKernels() {
        Random random = new Random(4);
        List<StreamingPoint> points =
                List.of(Worlds.source(world, "a", Radii.NONE), Worlds.source(world, "b", Radii.NONE));
        List<Knob> loads = List.of(
                Knob.world("loadRadius"),
                Knob.source("a", "loadRadius"),
                Knob.source("b", "loadRadius"),
                Knob.layer("grass", "loadRadius"),
                Knob.layer("trees", "loadRadius"));
        int dimmed = 0;
        for (int round = 0; round < 300; round++) {
            Tuning tuning = Tuning.EMPTY;
            for (Knob load : loads) {
                Knob unload = load.beside("unloadRadius");
                tuning =
                        random.nextBoolean() ? tuning.inheriting(load) : tuning.with(load, 10 + 2 * random.nextInt(20));
                tuning = random.nextBoolean()
                        ? tuning.inheriting(unload)
                        : tuning.with(unload, 200 + 2 * random.nextInt(20));
            }
            points.forEach(point -> point.setCapLayers(random.nextInt(3) == 0));
            streaming.applyTuning(tuning);
            List<Rings> inForce = rings();
            assertThat(streaming.layers().stream()
                            .flatMap(layer -> streaming.sources().stream().map(source -> Rings.of(source, layer, 1.5))))
                    .containsExactlyElementsOf(inForce);
            for (Knob knob : tuning.knobs()) {
                Row.Dial dial = dial(knob);
                if (dial.remark().idle()) {
                    dimmed++;
                    streaming.applyTuning(Tuning.EMPTY.with(knob, dial.value() + 1));
                    assertThat(rings())
                            .as("%s in %s: %s", knob, tuning, dial.remark())
                            .isEqualTo(inForce);
                    streaming.applyTuning(tuning);
                }
            }
        }
        assertThat(dimmed).isGreaterThan(300);
    }

    @Test
    void theActivationRingsAreTheKernels() {
        Random random = new Random(5);
        StreamingPoint point = Worlds.source(world, "a", Radii.of(60));
        for (int round = 0; round < 300; round++) {
            Tuning tuning = Tuning.EMPTY.with(Knob.layer("grass", "loadRadius"), 10 + random.nextInt(100));
            for (Knob inner : List.of(
                    Knob.world("activateRadius"),
                    Knob.source("a", "activateRadius"),
                    Knob.layer("grass", "activateRadius"))) {
                Knob outer = inner.beside("deactivateRadius");
                tuning = random.nextBoolean() ? tuning.inheriting(inner) : tuning.with(inner, 1 + random.nextInt(70));
                tuning = random.nextBoolean() ? tuning.inheriting(outer) : tuning.with(outer, 70 + random.nextInt(70));
            }
            point.setCapLayers(random.nextBoolean());
            streaming.applyTuning(tuning);
            Explanation.Source told =
                    streaming.explain("0:0", "grass").sources().get(0);
            assertThat(Rings.active(
                            streaming.sources().get(0), streaming.layers().get(0), streaming.tuning(), 1.5))
                    .isEqualTo(
                            told.activateRadius() == null
                                    ? null
                                    : new Rings(told.activateRadius(), told.deactivateRadius()));
        }
    }

    private List<Rings> rings() {
        return streaming.layers().stream()
                .flatMap(layer -> streaming.explain("0:0", layer.name()).sources().stream()
                        .sorted(Comparator.comparing(Explanation.Source::name)))
                .map(source -> new Rings(source.loadRadius(), source.unloadRadius()))
                .toList();
    }

    private Row.Remark remark(Knob knob) {
        return dial(knob).remark();
    }

    private Row.Dial dial(Knob knob) {
        return (Row.Dial) new KnobRows(streaming, Set.of(new Row.Fold(knob.scope(), knob.name())))
                .rows(knob.scope()).stream()
                        .filter(row ->
                                row instanceof Row.Dial dial && dial.knob().equals(knob))
                        .findFirst()
                        .orElseThrow();
    }
}
