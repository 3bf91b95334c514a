package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.Stats;
import dev.vicinity.option.Filing;
import dev.vicinity.option.ProxyOptions;
import dev.vicinity.option.Radii;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Makes each call with the heap full, and again with more and more room, and holds it to being whole or not at all. */
final class Exhaustion {
    private static final int PIECE_BYTES = 64 << 10;
    private static final int PIECES_FREED = 24;

    private final Vicinity world;
    private final Streaming streaming;
    private final Deque<byte[]> ballast = new ArrayDeque<>(8192);
    private int failures;

    Exhaustion(Vicinity world) {
        this.world = world;
        this.streaming = world.streaming();
    }

    /** Filling the heap takes hundreds of full collections, so without {@code everyCall} it only adds too much. */
    void run(boolean everyCall) {
        List<Long> ids = streaming.add(Plain.rocks(20, 10)).ids();
        List<String> before = Plain.everything(world);
        streaming.flush();

        String megabyte = "x".repeat(1 << 20);
        List<EntityRecord> tooMuch = IntStream.range(0, 1000)
                .mapToObj(i -> Rig.rock("heavy", i % 40 * 64, 0).withAttribute("text", megabyte))
                .toList();
        assertThat(isRefused(() -> streaming.add(tooMuch, new Filing().layer("new"))))
                .isTrue();
        assertThat(isRefused(() -> streaming.add(tooMuch))).isTrue();
        assertThat(Plain.everything(world)).isEqualTo(before);
        streaming.flush();
        if (!everyCall) {
            return;
        }

        List<EntityRecord> many = Plain.rocks(1000, 5);
        List<Entity> spawned = IntStream.range(0, 500)
                .mapToObj(i -> world.entities().spawn(Rig.rock("spawned", 64 * i, 0)))
                .toList();
        insist(() -> streaming.add(tooMuch.subList(0, 5), Rig.vfs().layer("heavy")));
        insist(() -> streaming.clear("heavy"));
        insist(() -> streaming.add(many));
        insist(() -> streaming.capture(spawned, new Filing()));
        insist(() -> streaming.configure(new Settings().cellSize(32)));
        insist(() -> streaming.edit(world.entities().byId(ids.get(0)), rock -> rock.setAttribute("text", megabyte)));
        insist(() -> streaming.remove(ids.get(1)));
        insist(() -> streaming.deriveProxies(new ProxyOptions()));
        insist(() -> streaming.setProxy("0:0", tooMuch.subList(0, 1)));
        assertThat(failures).isGreaterThan(8);

        streaming.addSource(new Vector3d(), Radii.of(100_000));
        fillTheHeap();
        do {
            free();
        } while (runsOut(() -> world.step(60))
                || runsOut(streaming::flush)
                || streaming.stats().failed() > 0);
        ballast.clear();
        assertThat(world.entities().findAll("*")).hasSize(200 + 5000 + 500 - 1);
        assertThat(((String) world.entities().byId(ids.get(0)).attribute("text")).length())
                .isEqualTo(1 << 20);
    }

    private void insist(Runnable call) {
        List<Number> before = totals();
        fillTheHeap();
        while (runsOut(call)) {
            free();
            assertThat(totals()).isEqualTo(before);
        }
        ballast.clear();
    }

    private boolean isRefused(Runnable call) {
        List<Number> before = totals();
        return runsOut(call) && totals().equals(before);
    }

    private boolean runsOut(Runnable call) {
        try {
            call.run();
            return false;
        } catch (OutOfMemoryError | IllegalStateException e) {
            if (e instanceof IllegalStateException && !(e.getCause() instanceof OutOfMemoryError)) {
                throw e;
            }
            failures++;
            return true;
        }
    }

    private List<Number> totals() {
        Stats stats = streaming.stats();
        return List.of(
                stats.cells(),
                stats.groups(),
                stats.bytesStored(),
                stats.proxies(),
                streaming.layers().size(),
                streaming.config().cellSize());
    }

    private void fillTheHeap() {
        try {
            while (ballast.size() < 8192) {
                ballast.add(new byte[PIECE_BYTES]);
            }
        } catch (OutOfMemoryError full) {
            ballast.remove();
        }
    }

    private void free() {
        for (int i = 0; i < PIECES_FREED; i++) {
            ballast.remove();
        }
    }
}
