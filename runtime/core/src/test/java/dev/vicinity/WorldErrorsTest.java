package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WorldErrorsTest {
    private static final String MESSAGE = "broken (in an onUpdate callback)";

    @AutoClose
    private final Rig failing = new Rig();

    @AutoClose
    private final Rig sound = new Rig();

    private final List<String> heard = new ArrayList<>();

    @Test
    void aWorldCountsAndHearsOnlyItsOwnErrors() {
        Runnable cancel = failing.world.onError((message, cause) -> heard.add(message));
        sound.world.onError((message, cause) -> heard.add("the other world's"));

        fail(12);
        cancel.run();
        fail(1);

        assertThat(heard).containsExactly(MESSAGE, MESSAGE + ", 10 times so far");
        assertThat(failing.world.errorCount()).isEqualTo(13);
        assertThat(sound.world.errorCount()).isZero();
    }

    @Test
    void aListenerThatFailsIsLoggedAndHarmsNothing() {
        failing.world.onError((message, cause) -> failing.world.step(0));
        failing.world.onError((message, cause) -> heard.add(message));

        fail(1);

        assertThat(heard).containsExactly(MESSAGE);
        assertThat(failing.world.errorCount()).isOne();
        assertThat(failing.log)
                .extracting(LogRecord::getMessage)
                .containsExactly(
                        MESSAGE,
                        "java.lang.IllegalStateException: cannot be called from a callback (in an onError listener)");
    }

    private void fail(int frames) {
        Runnable mend = failing.world.onUpdate(dt -> {
            throw new IllegalStateException("broken");
        });
        for (int frame = 0; frame < frames; frame++) {
            failing.world.step(0);
            sound.world.step(0);
        }
        mend.run();
    }
}
