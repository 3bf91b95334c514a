package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.record.EntityRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Handles to the entities of an endless generator, in exports and in JSON. */
class GeneratedHandlesTest {
    private static final double FAR = 64.0 * 900_000;

    @TempDir
    private Path folder;

    @Test
    void anExportCarriesTheCellThroughItsBakeAndAPatch() throws IOException {
        Path first = folder.resolve("first.world");
        Path out = folder.resolve("out");
        String hash;
        try (Rig rig = new Rig()) {
            sow(rig);
            rig.visit(rig.source(0, 0), FAR, 0);
            rig.streaming.add(List.of(Rig.rock("sign", 1, 1).withAttribute("to", rig.entities.find("oak 900000:0"))));
            hash = rig.streaming.bake(first).contentHash();
        }
        try (WorldFile file = new WorldFile(first)) {
            assertThat(file.verify().faults()).isEmpty();
            file.export(out);
        }

        for (boolean isPatch : List.of(false, true)) {
            Path next = folder.resolve(isPatch + ".world");
            try (Rig rig = new Rig()) {
                Bakery bakery = new Bakery(rig.world, next).addJson(out);
                assertThat((isPatch ? bakery.previous(first) : bakery).bake().contentHash())
                        .isEqualTo(hash);
            }
            try (Rig rig = new Rig()) {
                rig.streaming.open(next);
                sow(rig);
                rig.visit(rig.source(0, 0), 0, 0);
                EntityRef oak =
                        (EntityRef) rig.entities.find("sign").attributes().get("to");
                assertThat(rig.streaming.locate(oak.id()).key()).isEqualTo("900000:0");
            }
        }
    }

    @Test
    void aHandleWithNoCellOrAWrongOneIsRefused() {
        assertThatThrownBy(() -> bakeHandle("2417851639229258")).hasMessageContainingAll("in.json:1", "needs its cell");
        assertThatThrownBy(() -> bakeHandle("{\"id\": 2417851639229258, \"cell\": \"4\"}"))
                .hasMessageContainingAll("in.json:1", "ref.cell", "a cell's key");
        assertThatThrownBy(() -> bakeHandle("{\"id\": 7, \"cell\": \"4:1\"}"))
                .hasMessageContaining("the id of a generated entity");
    }

    private void bakeHandle(String target) throws IOException {
        Path input =
                Files.writeString(folder.resolve("in.json"), "[{\"attributes\": {\"to\": {\"ref\": " + target + "}}}]");
        try (Rig rig = new Rig()) {
            new Bakery(rig.world, folder.resolve("in.world")).addJson(input).bake();
        }
    }

    private static void sow(Rig rig) {
        rig.streaming.generate(
                "woods",
                cell -> List.of(Rig.rock("oak " + cell.key(), cell.minX(), cell.minZ())),
                new GeneratorOptions().seed(7));
    }
}
