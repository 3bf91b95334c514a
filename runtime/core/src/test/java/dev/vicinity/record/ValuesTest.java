package dev.vicinity.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @Test
    void aWholeNumberThatWouldBeRoundedIsRefused() {
        assertThat(Values.of(1L << 60)).isEqualTo(0x1p60);
        assertThatThrownBy(() -> Values.of((1L << 53) + 1)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> Values.of(Long.MAX_VALUE)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> Values.of(Map.of("steam", 76561198000000001L)))
                .hasMessageStartingWith("steam: 76561198000000001 has more digits");
    }
}
