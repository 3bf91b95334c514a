package dev.vicinity.network.internal.save;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TickGapsTest {
    @Test
    void theWriterWaitsForTheTickThatItMeetsAndNotForTheNext() throws InterruptedException {
        TickGaps gaps = new TickGaps(3600);
        gaps.beginTick();
        Thread writer = new Thread(gaps::await);
        writer.setDaemon(true);
        writer.start();
        Thread.State state = writer.getState();
        for (; state != Thread.State.TIMED_WAITING && state != Thread.State.TERMINATED; state = writer.getState()) {
            Thread.sleep(1);
        }
        assertThat(state).isEqualTo(Thread.State.TIMED_WAITING);

        gaps.endTick();
        gaps.beginTick();
        writer.join();
    }

    @Test
    void aTickThatWaitsForTheWriterDoesNotHoldItForGood() throws InterruptedException {
        TickGaps gaps = new TickGaps(0.001);
        gaps.beginTick();
        Thread writer = new Thread(gaps::await);
        writer.setDaemon(true);
        writer.start();
        writer.join(30_000);
        assertThat(writer.isAlive()).isFalse();
    }
}
