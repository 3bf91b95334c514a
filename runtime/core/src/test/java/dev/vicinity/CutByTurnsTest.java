package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A cell that has room only while it is away, for a reason that the memory limit cannot learn. */
class CutByTurnsTest {
    private static final int LIMIT = 10_000;
    private static final EntityRecord LEDGER =
            EntityRecord.named("ledger").at(32, 0, 32).withAttribute("text", "x".repeat(2 * LIMIT));

    private final Rig rig = new Rig();
    private final Streaming streaming = rig.streaming;
    private final List<Long> ledgers = new ArrayList<>();

    @BeforeEach
    void standAShopBesideTheSource() {
        streaming.add(List.of(EntityRecord.named("shop").at(96, 0, 32)));
        streaming.configure(new Settings().memoryLimit(LIMIT));
        rig.visit(rig.source(32, 32), 32, 32);
    }

    @AfterEach
    void close() {
        assertThat(rig.messages()).isEmpty();
        rig.close();
    }

    @Test
    void aFlushEndsWithItCutAndItTriesAgainOnceTimeHasPassed() {
        Runnable stop = streaming.onStep(step -> keepALedger(rig.count("shop") > 0));
        keepALedger(true);
        streaming.flush();
        assertThat(rig.count("shop")).isZero();
        assertThat(streaming.stats().bytesResident()).isLessThan(LIMIT);

        stop.run();
        rig.world.step(0.01);
        streaming.flush();
        assertThat(rig.count("shop")).isOne();
    }

    @Test
    void cutsInSeparateFlushesDoNotAddUp() {
        for (int round = 0; round < 40; round++) {
            keepALedger(true);
            streaming.flush();
            assertThat(rig.count("shop")).isZero();
            keepALedger(false);
            streaming.flush();
            assertThat(rig.count("shop")).isOne();
        }
    }

    private void keepALedger(boolean kept) {
        if (!kept) {
            ledgers.forEach(streaming::remove);
            ledgers.clear();
        } else if (ledgers.isEmpty()) {
            ledgers.addAll(streaming.add(List.of(LEDGER)).ids());
        }
    }
}
