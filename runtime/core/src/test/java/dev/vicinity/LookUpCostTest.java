package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.vicinity.info.CellEvent;
import dev.vicinity.internal.store.Address;
import dev.vicinity.internal.stream.cell.GridSize;
import dev.vicinity.option.Filing;
import dev.vicinity.option.Generator;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Store;
import dev.vicinity.record.EntityRecord;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reaching groups that are away, by id. The rig's worker runs on the test's thread, so its allocation counts too. */
class LookUpCostTest {
    private static final int GROUPS = 1000;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"memory", "vfs", "file"})
    void eachGroupOfOneCellCostsWhatOneOfManyCellsDoes(String place) {
        assertThat(bytesToReachEach(place, 1)).isLessThan(2 * bytesToReachEach(place, 100));
    }

    @Test
    void theLogOfACellThatIsEditedForEverIsRewritten() {
        try (Rig rig = new Rig()) {
            Entity rock = rig.entities.byId(
                    rig.streaming.add(Plain.rocks(1, 100), Rig.vfs()).ids().get(0));
            List<Address> read = new ArrayList<>();
            rig.disk.unreadable = address -> !read.add(address);
            rig.streaming.locate(rock.id());
            int before = rig.disk.read(read.get(0)).length;

            IntStream.range(0, 2000).forEach(i -> rig.streaming.edit(rock, each -> each.setName("rock " + i % 10)));

            assertThat(read).hasSizeBetween(5, 50);
            assertThat(rig.disk.read(read.get(0)).length).isLessThan(4 * before);
        }
    }

    @Test
    void aLookUpFollowsEditsThatMoveSplitAndRemoveGroups() {
        try (Rig rig = new Rig()) {
            EntityRecord chest = Rig.rock("chest", 1, 1).withChildren(List.of(EntityRecord.named("sword")));
            rig.streaming.add(Plain.rocks(1, 100));
            long id = rig.streaming.add(List.of(chest)).ids().get(0);

            rig.streaming.edit(rig.entities.byId(id + 1), Entity::destroy);
            assertThat(rig.streaming.kernel.facts.entity(id + 1)).isNull();
            rig.streaming.edit(rig.entities.byId(id), each -> each.setPosition(1000, 0, 0));
            assertThat(rig.streaming.locate(id).key()).isEqualTo("15:0");
            rig.streaming.edit(rig.entities.byId(id), each -> each.setPosition(2, 0, 0));
            assertThat(rig.streaming.locate(id).position().x()).isEqualTo(2);
            assertThat(rig.streaming.remove(id)).isTrue();
            assertThat(rig.streaming.locate(id)).isNull();
        }
    }

    @Test
    void aGeneratedEntityIsReachedByMakingItsCellAloneHoweverFarTheSourcesHaveBeen() {
        try (Rig rig = new Rig()) {
            List<String> made = new ArrayList<>();
            rig.streaming.generate("woods", trees(made), new GeneratorOptions());
            List<Entity> trees = new ArrayList<>();
            for (int site = 0; site < 60; site++) {
                trees.add(treeAt(rig, site * 1.3e8 - 4e9, site * site * 1e6));
            }
            rig.streaming.flush();
            assertThat(GridSize.of(rig.streaming.kernel.manifest)).isZero();
            made.clear();

            for (int site = 0; site < trees.size(); site++) {
                assertThat(rig.streaming.locate(trees.get(site).id()).position().x())
                        .isBetween(site * 1.3e8 - 4e9 - 64, site * 1.3e8 - 4e9 + 64);
            }
            assertThat(made).hasSameSizeAs(trees);

            rig.streaming.edit(trees.get(0), tree -> tree.setName("stump"));
            assertThat(rig.streaming.remove(trees.get(1).id())).isTrue();
            rig.streaming.flush();
            assertThat(rig.streaming.locate(trees.get(1).id())).isNull();
            rig.streaming.edit(trees.get(0), tree -> assertThat(tree.name()).isEqualTo("stump"));
            assertThat(made).hasSameSizeAs(trees);
        }
    }

    @Test
    void aGeneratedEntityIsReachedInARunThatHasNotBeenThere() {
        long id;
        try (Rig rig = new Rig()) {
            rig.streaming.generate("woods", trees(new ArrayList<>()), new GeneratorOptions());
            id = treeAt(rig, 300_000, -20_000).id();
        }
        try (Rig rig = new Rig()) {
            rig.streaming.generate("grass", trees(new ArrayList<>()), new GeneratorOptions());
            rig.streaming.generate("woods", trees(new ArrayList<>()), new GeneratorOptions());

            assertThat(rig.streaming.locate(id).layer()).isEqualTo("woods");
            assertThat(rig.streaming.locate(id + 1)).isNull();
        }
    }

    @Test
    void bakingACellOfOneEntityTakesLittleMemory() {
        try (Rig rig = new Rig()) {
            rig.streaming.add(Plain.rocks(GROUPS, 1));
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadAllocatedBytes();
            rig.streaming.bake(folder.resolve("sparse.world"));
            assertThat((threads.getCurrentThreadAllocatedBytes() - before) / GROUPS)
                    .isLessThan(100_000);
        }
    }

    /** The last of a cell's. */
    private static Entity treeAt(Rig rig, double x, double z) {
        Runnable letGo = rig.streaming.hold(new CellEvent.Square(x + 1, z + 1, x + 2, z + 2));
        rig.streaming.flush();
        Entity tree = rig.entities.find("tree 19");
        letGo.run();
        rig.streaming.flush();
        return tree;
    }

    private static Generator trees(List<String> made) {
        return plot -> {
            made.add(plot.key());
            return IntStream.range(0, 20)
                    .mapToObj(i -> EntityRecord.named("tree " + i).at(plot.minX() + i, 0, plot.minZ()))
                    .toList();
        };
    }

    private long bytesToReachEach(String place, int cells) {
        try (Rig rig = new Rig()) {
            Streaming streaming = rig.streaming;
            List<Long> ids = streaming
                    .add(
                            Plain.rocks(cells, GROUPS / cells),
                            new Filing().store(place.equals("vfs") ? Store.VFS : Store.MEMORY))
                    .ids();
            if (place.equals("file")) {
                streaming.bake(folder.resolve(cells + ".world"));
                streaming.clear();
                streaming.open(folder.resolve(cells + ".world"));
                ids = IntStream.range(0, GROUPS).mapToObj(i -> (1L << 45) + i).toList();
            }
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = threads.getCurrentThreadAllocatedBytes();
            ids.forEach(id -> streaming.edit(rig.entities.byId(id), rock -> rock.setPosition(rock.position().x, 7, 1)));
            ids.forEach(id -> assertThat(streaming.locate(id).position().y()).isEqualTo(7));
            ids.forEach(id -> streaming.explain(id));
            assertThat(ids).allMatch(streaming::remove);
            long bytes = threads.getCurrentThreadAllocatedBytes() - before;
            assertThat(streaming.stats().groups()).isZero();
            return bytes;
        }
    }
}
