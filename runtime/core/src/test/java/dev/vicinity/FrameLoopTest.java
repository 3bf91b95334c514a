package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.CellState;
import dev.vicinity.option.CellQuery;
import dev.vicinity.option.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Steps that never wait: the worker, the time limit, and a store that fails. */
class FrameLoopTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    private List<Long> addRocks(int count, double x) {
        return streaming
                .add(Collections.nCopies(count, Rig.rock("rock", x, 10)), Rig.vfs())
                .ids();
    }

    @Test
    void aFrameGoesOnWithoutACellThatTheWorkerHasNotRead() {
        addRocks(3, 10);
        rig.source(0, 0);
        rig.world.update(0.1);
        assertThat(streaming.cells(new CellQuery()).get(0).state()).isEqualTo(CellState.LOADING);
        assertThat(rig.disk.reads).isZero();

        rig.worker.run(100);
        rig.world.update(0.1);
        assertThat(rig.count("rock")).isEqualTo(3);
        assertThat(rig.worker.waits).isZero();
    }

    @Test
    void aFrameStopsAtItsTimeButDoesOneGroupAndAWaitingStepHasNoTime() {
        addRocks(500, 10);
        rig.source(0, 0);
        rig.world.update(0.1);
        rig.worker.run(100);
        rig.nanosPerReading = 5_000_000;
        rig.world.update(0.1);
        assertThat(rig.count("rock")).isEqualTo(1);

        rig.nanosPerReading = 1_000_000;
        rig.world.update(0.1);
        // Rows land half a budget at a time, and then the step looks at the clock.
        assertThat(rig.count("rock")).isEqualTo(1 + 128);

        streaming.step();
        assertThat(rig.count("rock")).isEqualTo(1 + 128 + 256);
    }

    @Test
    void loadsAndReleasesShareABudgetOfOne() {
        addRocks(10, 10);
        addRocks(10, 5000);
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        streaming.configure(new Settings().budget(1));
        source.setPosition(new Vector3d(5000, 0, 0));
        for (int i = 0; i < 8; i++) {
            streaming.step();
        }
        assertThat(List.of(streaming.stats().spawned() - 10, streaming.stats().released()))
                .containsExactly(4L, 4L);
    }

    @Test
    void anUnchangedGroupIsNotWrittenBack() {
        long id = addRocks(5, 10).get(0);
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        int writes = rig.disk.writes;
        rig.entities.byId(id).spatial();
        rig.visit(source, 5000, 0);
        rig.visit(source, 0, 0);
        assertThat(rig.disk.writes).isEqualTo(writes);
    }

    @Test
    void anUnreadableCellIsReportedOnceKeepsItsProxyAndIsRetriedEverMoreSlowly() {
        addRocks(2, 10);
        addRocks(2, 70);
        streaming.setProxy("0:0", List.of(Rig.rock("far", 10, 10)));
        List<CellEvent> failures = new ArrayList<>();
        streaming.on(CellEvent.Kind.FAILED, failures::add);
        rig.disk.unreadable = address -> address.key().x() == 0;
        rig.source(0, 0);
        streaming.flush();
        assertThat(List.of(rig.count("rock"), rig.count("far"))).containsExactly(2, 1);
        assertThat(streaming.isReady(new Vector3d(), 1)).isFalse();

        List<Double> retries = new ArrayList<>();
        while (rig.world.time() < 100) {
            int reads = rig.disk.reads;
            rig.world.step(0.25);
            if (rig.disk.reads > reads) {
                retries.add(rig.world.time());
            }
        }
        assertThat(retries).containsExactly(0.5, 1.5, 3.5, 7.5, 15.5, 31.5, 61.5, 91.5);
        assertThat(failures)
                .extracting(CellEvent::key, CellEvent::cause)
                .containsExactly(org.assertj.core.groups.Tuple.tuple("0:0", "bad sector"));
        assertThat(rig.messages()).singleElement().asString().contains("0:0", "bad sector");

        rig.disk.unreadable = address -> false;
        rig.world.step(30);
        assertThat(List.of(rig.count("rock"), rig.count("far"))).containsExactly(4, 0);
        assertThat(streaming.stats().failed()).isZero();
    }

    @Test
    void aFullDiskLosesNothing() {
        rig.disk.full = true;
        Entity rock = rig.entities.byId(addRocks(1, 10).get(0));
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        rock.setAttribute("mined", true);
        rig.visit(source, 5000, 0);
        rig.visit(source, 0, 0);
        assertThat(rock.attribute("mined")).isEqualTo(true);
        assertThat(rig.messages()).singleElement().asString().contains("disk full");

        rig.disk.full = false;
        int writes = rig.disk.writes;
        rig.visit(source, 5000, 0);
        rig.world.step(1);
        rig.visit(source, 0, 0);
        assertThat(rig.disk.writes).isGreaterThan(writes);
        assertThat(rock.attribute("mined")).isEqualTo(true);
    }

    @Test
    void anEditOvertakesAReadThatIsUnderWay() {
        Entity rock = rig.entities.byId(addRocks(2, 10).get(1));
        rig.source(0, 0);
        rig.world.update(0.1);
        rig.worker.run(100);
        streaming.edit(rock, usable -> usable.setName("edited"));
        streaming.flush();
        assertThat(rock.name()).isEqualTo("edited");
    }

    @Test
    void aChangeOfCellSizeThatCannotReadACellChangesNothing() {
        long id = addRocks(1, 10).get(0);
        addRocks(1, 700);
        rig.disk.unreadable = address -> address.key().x() == 10;
        assertThatThrownBy(() -> streaming.configure(new Settings().cellSize(8).budget(3)))
                .hasMessageContaining("bad sector");
        assertThat(List.of(streaming.config().cellSize(), streaming.config().budget()))
                .containsExactly(64.0, 256L);
        assertThat(streaming.locate(id).key()).isEqualTo("0:0");
    }
}
