package dev.vicinity.inspector.internal.draw;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void aLongNameEndsInAnEllipsis() {
        assertThat(PlainText.fitted("undergrowth", 6, String::length)).isEqualTo("under…");
        assertThat(PlainText.fitted("fore\u0302t\n2", 7, String::length)).isEqualTo("forêt 2");
    }

    @Test
    void linesBreakBetweenWordsOrElseWithinThem() {
        assertThat(PlainText.wrapped("a bb ccc\n\nabcdefgh", 5, 9, String::length))
                .containsExactly("a bb", "ccc", "", "abcde", "fgh");
        assertThat(PlainText.wrapped("one two three", 5, 2, String::length)).containsExactly("one", "two…");
    }
}
