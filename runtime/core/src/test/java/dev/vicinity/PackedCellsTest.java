package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.stream.cell.GridSize;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Filing;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.LayerSettings;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A world whose idle cells are packed, as those of a very large one are, does all that any other does. */
class PackedCellsTest {
    @TempDir
    private Path folder;

    @Test
    void packingChangesNothingThatTheGameSees() throws IOException {
        assertThat(play(true)).isEqualTo(play(false));
    }

    private List<Object> play(boolean packed) throws IOException {
        List<Object> seen = new ArrayList<>();
        try (Rig rig = new Rig()) {
            Streaming streaming = rig.streaming;
            if (packed) {
                GridSize.packAlways(streaming.kernel.manifest);
            }
            Runnable look = () -> seen.addAll(
                    List.of(streaming.cells(new CellQuery()), streaming.proxies(), streaming.layers(), rig.count("*")));
            rig.entities.define(new ComponentType(MadeUpTypes.SLAB, Table.EMPTY));
            Random random = new Random(1);
            List<EntityRecord> rocks = IntStream.range(0, 120)
                    .mapToObj(i -> Rig.rock("rock", random.nextDouble(-900, 900), random.nextDouble(-300, 300)))
                    .map(rock -> random.nextBoolean() ? rock : rock.withComponent(MadeUpTypes.SLAB, Table.EMPTY))
                    .toList();
            streaming.setLayer("measured", new LayerSettings().set("bounds", "content"));
            List<Long> ids = streaming.add(rocks, Rig.vfs()).ids();
            streaming.add(rocks, new Filing().layer("measured"));
            assertThat(GridSize.unpacked(streaming.kernel.manifest) == 0).isEqualTo(packed);
            streaming.configure(new Settings().cellSize(50));
            streaming.generate(
                    "grass",
                    plot -> List.of(Rig.rock("grass", plot.minX(), plot.minZ())),
                    new GeneratorOptions().area(0, 0, 600, 200));
            streaming.setProxy("-9:1", List.of(Rig.rock("painted", -430, 60)));
            streaming.deriveProxies(new ProxyOptions().layer("measured"));
            streaming.deriveProxies(new ProxyOptions()
                    .layer(Filing.DEFAULT_LAYER)
                    .granularity(ProxyOptions.Granularity.MERGED)
                    .levels(3));
            StreamingPoint source = rig.source(0, 0);
            for (int visit = 0; visit < 6; visit++) {
                rig.visit(source, random.nextDouble(-2500, 2500), 0);
                streaming.edit(
                        rig.entities.byId(ids.get(visit)), rock -> rock.setPosition(random.nextDouble(900), 0, 0));
                streaming.remove(ids.get(visit + 10));
                Path file = folder.resolve(packed + " " + visit + ".world");
                seen.add(streaming.bake(file));
                seen.add(Files.size(file));
                streaming.flush();
                look.run();
            }
            streaming.save(folder.resolve("slot.save"));
            streaming.restore(folder.resolve("slot.save"));
            streaming.flush();
            look.run();
            streaming.clear();
            look.run();
            assertThat(rig.messages()).isEmpty();
        }
        return seen;
    }
}
