package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.system.JmeVersion;
import org.junit.jupiter.api.Test;

class JmeVersionTest {
    /** The run on the newer jME names it, so that it cannot fall back to the older unseen. */
    @Test
    void theTestsRunOnTheJmeThatWasAskedFor() {
        assertThat(JmeVersion.VERSION_NUMBER).startsWith(System.getProperty("expected.jme", "3."));
    }
}
