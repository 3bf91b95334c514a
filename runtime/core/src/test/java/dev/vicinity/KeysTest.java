package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.entity.Ids;
import dev.vicinity.internal.entity.RowTable;
import dev.vicinity.internal.store.KeyHints;
import dev.vicinity.option.Radii;
import dev.vicinity.record.EntityRecord;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What keys cost, and how they are stored. */
class KeysTest {
    private static final int COUNT = 3000;

    @TempDir
    private Path folder;

    @AutoClose
    private final Rig rig = new Rig();

    private static EntityRecord rock(int i) {
        return EntityRecord.named("rock")
                .at(i % 60, 0, i / 60 % 60)
                .withModel("@builtin::meshes.rock")
                .withKey(i % 7 == 0 ? null : keyOf(i));
    }

    private static String keyOf(int i) {
        return List.of("", "rock 0", "\u77f3").get(i % 3) + i + (i % 5 == 0 ? "th" : "");
    }

    @Test
    void keyedEntitiesStandAsRowsThatShareTheirComponentsAndAreAllFound() {
        rig.streaming.add(IntStream.range(0, COUNT).mapToObj(KeysTest::rock).toList());
        Path file = folder.resolve("x.world");
        String hash = rig.streaming.bake(file).contentHash();
        rig.streaming.clear();
        rig.streaming.open(file);
        rig.streaming.addSource(new Vector3d(), Radii.of(100));
        rig.streaming.flush();

        RowTable rows = rig.world.kernel.world.rows;
        assertThat(rows.count()).isEqualTo(COUNT);
        assertThat(rows.stream())
                .allMatch(each -> each.columns.componentTables().size() == 1);
        for (int i = 0; i < COUNT; i++) {
            Entity found = rig.entities.byKey(keyOf(i));
            assertThat(found == null ? null : found.key()).isEqualTo(rock(i).key());
        }
        assertThat(rig.streaming.bake(folder.resolve("y.world")).contentHash()).isEqualTo(hash);
    }

    @Test
    void keysWithOneHashAreToldApart() {
        Map<Long, String> byHash = new HashMap<>();
        String one = null;
        String other = "";
        for (int i = 0; one == null; i++) {
            other = "key " + i;
            one = byHash.put(KeyHints.hash(other), other);
        }
        rig.streaming.add(List.of(EntityRecord.named("").withKey(one)));
        assertThat(rig.entities.byKey(other)).isNull();
        rig.streaming.bake(folder.resolve("x.world"));
        rig.streaming.clear();
        rig.streaming.open(folder.resolve("x.world"));
        assertThat(rig.entities.byKey(other)).isNull();
        long added = rig.streaming
                .add(List.of(EntityRecord.named("").withKey(other)))
                .ids()
                .get(0);
        assertThat(rig.entities.byKey(other).id()).isEqualTo(added);
        assertThat(rig.entities.byKey(one).id()).isEqualTo(Ids.FIRST_BAKED);
    }
}
