package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One flipped bit anywhere is either harmless or reported in words. {@code -Dflips=20000} looks harder. */
@Tag("slow")
class RandomDamageTest {
    private static final int FLIPS = Integer.getInteger("flips", 300);

    private Path world;
    private Path save;

    @BeforeEach
    void write(@TempDir Path folder) {
        world = folder.resolve("plain.world");
        save = folder.resolve("slot.save");
        try (Rig rig = new Rig()) {
            rig.streaming.add(Plain.rocks(10, 1));
            rig.streaming.setProxy("20:0", List.of(Rig.rock("far", 1300, 0)));
            rig.streaming.bake(world);
            rig.streaming.clear();
            rig.streaming.open(world);
            Plain.everything(rig.world);
            rig.entities.find("rock 1").destroy();
            rig.entities.find("rock 9").setName("mined");
            rig.streaming.setProxy("21:0", List.of(Rig.rock("further", 1400, 0)));
            rig.streaming.save(
                    save, new SaveOptions().data(Table.of("day", 3)).include(List.of(rig.entities.spawn("Player"))));
        }
    }

    @Test
    void inAWorldFile() throws IOException {
        flipBitsOf(world, rig -> {
            rig.streaming.open(world);
            List<Object> seen = new ArrayList<>(Plain.everything(rig.world));
            List<Entity> rocks = rig.entities.findAll("rock*");
            rig.streaming.flush();
            rocks.forEach(rock -> seen.add(rig.streaming.locate(rock.id())));
            return seen;
        });
    }

    @Test
    void inASave() throws IOException {
        flipBitsOf(save, rig -> {
            rig.streaming.open(world);
            return List.of(String.valueOf(rig.streaming.restore(save)), Plain.everything(rig.world));
        });
    }

    private static void flipBitsOf(Path file, Function<Rig, Object> play) throws IOException {
        byte[] good = Files.readAllBytes(file);
        Object whole;
        try (Rig rig = new Rig()) {
            whole = play.apply(rig);
        }
        // Most of a small database is unused zeros.
        int[] used = IntStream.range(0, good.length - 2)
                .filter(i -> (good[i] | good[i + 1] | good[i + 2]) != 0)
                .toArray();
        Random random = new Random(1);
        List<String> unnoticed = new ArrayList<>();
        List<String> reports = new ArrayList<>();
        for (int flip = 0; flip < FLIPS; flip++) {
            int at = used[random.nextInt(used.length)] + random.nextInt(3);
            byte[] bad = good.clone();
            bad[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            Files.write(file, bad);
            try (Rig rig = new Rig()) {
                if (!play.apply(rig).equals(whole) && rig.log.isEmpty()) {
                    unnoticed.add("byte " + at + " as " + bad[at]);
                }
                reports.addAll(rig.messages());
            } catch (InputException | StoreException e) {
                reports.add(e.getMessage());
            }
        }
        assertThat(unnoticed).isEmpty();
        assertThat(reports)
                .hasSizeGreaterThan(FLIPS / 4)
                .allSatisfy(report -> assertThat(report)
                        .contains(file.getFileName().toString())
                        .doesNotContain("Exception", "java."));
    }
}
