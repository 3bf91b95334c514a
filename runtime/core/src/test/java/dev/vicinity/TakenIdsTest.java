package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Frames make a cell again, without waiting for the store, after the game has taken entities out of its cleared layer. */
class TakenIdsTest {
    private final Rig rig = new Rig();
    private final Streaming streaming = rig.streaming;
    private StreamingPoint source;
    private Entity kept;
    private Entity felled;

    @BeforeEach
    void takeTwoTreesOutAndReplaceTheGenerator() {
        generate();
        source = rig.source(0, 0);
        streaming.flush();
        kept = rig.entities.findAll("oak").get(0);
        felled = rig.entities.findAll("elm").get(0);
        streaming.capture(List.of(kept, felled), new Filing().layer("garden"));
        felled.destroy();
        kept.setPosition(new Vector3d(-3000, 0, 0));
        rig.visit(source, 3000, 0);
        streaming.clear("wild");
        generate();
    }

    @AfterEach
    void close() {
        assertThat(rig.messages()).isEmpty();
        rig.close();
    }

    @Test
    void forASource() {
        source.setPosition(new Vector3d());
        frames(20);
        assertThat(felled.exists()).isTrue();
        assertThat(rig.entities.findAll("oak")).singleElement().isNotEqualTo(kept);
        assertThat(streaming.locate(kept.id()).layer()).isEqualTo("garden");
    }

    @Test
    void forANeed() {
        streaming.add(List.of(
                EntityRecord.named("axe").at(3000, 0, 0).withComponent("Needs", Table.of("targets", List.of(felled)))));
        frames(20);
        assertThat(felled.exists()).isTrue();
    }

    @Test
    void anEntityThatComesToStandAndIsStoredElsewhereMeanwhileKeepsItsId() {
        source.setPosition(new Vector3d());
        rig.world.update(0.1);
        streaming.edit(kept, tree -> tree.setPosition(new Vector3d(-6000, 0, 0)));
        frames(20);
        assertThat(rig.entities.findAll("oak")).singleElement().isNotEqualTo(kept);
        assertThat(streaming.locate(kept.id()).position().x()).isEqualTo(-6000);
    }

    private void generate() {
        streaming.generate(
                "wild",
                plot -> List.of(Rig.rock("oak", 10, 10), Rig.rock("elm", 20, 20)),
                new GeneratorOptions().area(0, 0, 64, 64));
    }

    private void frames(int count) {
        int waits = rig.worker.waits;
        for (int i = 0; i < count; i++) {
            rig.world.update(0.1);
            rig.worker.run(Integer.MAX_VALUE);
        }
        assertThat(rig.worker.waits).as("waits").isEqualTo(waits);
    }
}
