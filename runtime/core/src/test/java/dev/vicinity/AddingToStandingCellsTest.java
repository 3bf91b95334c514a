package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.store.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AddingToStandingCellsTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;
    private final StreamingPoint source = rig.source(0, 0);
    private final List<Address> reads = new ArrayList<>();

    private long add(String name) {
        return streaming.add(List.of(Rig.rock(name, 1, 1)), Rig.vfs()).ids().get(0);
    }

    @Test
    void oneGroupAfterAnotherLandsWithFewReadsOfTheCell() {
        rig.disk.unreadable = address -> !reads.add(address);
        for (int count = 1; count <= 1000; count++) {
            long id = add("coin");
            streaming.step();
            assertThat(rig.entities.byId(id).exists()).isTrue();
        }
        assertThat(reads).hasSizeBetween(1, 30);
    }

    @Test
    void theLogStaysShortWhileGroupsComeAndGo() {
        streaming.add(Plain.rocks(1, 50), Rig.vfs());
        rig.disk.unreadable = address -> !reads.add(address);
        streaming.flush();
        int before = rig.disk.read(reads.get(0)).length;
        for (int i = 0; i < 1000; i++) {
            long id = add("coin");
            streaming.step();
            rig.entities.byId(id).destroy();
        }
        assertThat(rig.disk.read(reads.get(0)).length).isLessThan(5 * before);
    }

    @Test
    void whatLandsIsTheLatestOfEachGroup() {
        Random random = new Random(1);
        Map<Long, String> expected = new TreeMap<>();
        List<Long> ids = new ArrayList<>();
        for (int turn = 0; turn < 3000; turn++) {
            String name = "name " + turn;
            int choice = ids.size() < 30 ? 0 : random.nextInt(40);
            int recent = ids.size() - 1 - random.nextInt(3);
            if (choice < 12) {
                ids.add(add(name));
                expected.put(ids.get(ids.size() - 1), name);
            } else if (choice < 18) {
                streaming.edit(rig.entities.byId(ids.get(recent)), each -> each.setName(name));
                expected.put(ids.get(recent), name);
            } else if (choice < 28) {
                assertThat(streaming.remove(ids.get(recent))).isTrue();
                expected.remove(ids.remove(recent));
            } else if (choice < 34) {
                streaming.step();
            } else if (choice == 34) {
                rig.visit(source, 5000, 0);
                rig.visit(source, 0, 0);
            } else {
                streaming.flush();
                Map<Long, String> standing = new TreeMap<>();
                rig.entities.findAll("*").forEach(each -> standing.put(each.id(), each.name()));
                assertThat(standing).isEqualTo(expected);
            }
        }
    }
}
