package dev.vicinity.inspector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.vicinity.inspector.internal.knob.Range;
import dev.vicinity.inspector.internal.model.Unit;
import dev.vicinity.inspector.internal.screen.History;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
    @ParameterizedTest
    @ValueSource(strings = {"1500", " 1500.0 ", "1500m", "1,500 m", "1500 M"})
    void aRadiusIsReadWithOrWithoutItsUnit(String typed) {
        assertThat(Unit.METRES.read(typed)).isEqualTo(1500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "far", "-5", "1,5", "0,500", "2 km", "NaN", "1e999", "5 m 5"})
    void anythingElseIsRefusedWithAnExample(String typed) {
        assertThatThrownBy(() -> Unit.METRES.read(typed)).hasMessageContainingAll("150 m", "“" + typed + "”");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1500000", "1,500,000 B", "1500kB", "1.5 MB", "0.0015 gb"})
    void bytesAreReadInAnyOfTheirMultiples(String typed) {
        assertThat(Unit.BYTES.read(typed)).isEqualTo(1_500_000);
    }

    @Test
    void bytesHaveThreeDigits() {
        assertThat(Unit.BYTES.show(999)).isEqualTo("999 B");
        assertThat(Unit.BYTES.show(35_349)).isEqualTo("35.3 kB");
        assertThat(Unit.BYTES.show(999_999)).isEqualTo("1 MB");
    }

    @Test
    void aSliderGivesRoundNumbersAndPinsWhatLiesBeyondIt() {
        Range range = new Range(10, 1000);
        assertThat(range.valueAt(0.75)).isEqualTo(320);
        assertThat(range.valueAt(7)).isEqualTo(1000);
        assertThat(range.fractionOf(100)).isCloseTo(0.5, within(1e-9));
        assertThat(range.fractionOf(0)).isZero();
    }

    @Test
    void aSpikeStaysInTheHistoryForAMinute() {
        History history = new History();
        history.record(1.0, 90);
        history.record(1.1, 2);
        history.record(60.9, 3);
        assertThat(history.at(0)).isEqualTo(90);
        assertThat(history.at(1)).isNaN();
        assertThat(history.at(History.SLOTS - 1)).isEqualTo(3);
        history.record(61.0, 1);
        assertThat(history.peak()).isEqualTo(3);
        history.record(1e6, 0.5);
        assertThat(history.peak()).isEqualTo(0.5);
    }
}
