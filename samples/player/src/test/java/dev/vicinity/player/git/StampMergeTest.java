package dev.vicinity.player.git;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.json.StampFiles;
import dev.vicinity.record.Stamp;
import dev.vicinity.record.StoredStamp;
import java.util.List;
import org.junit.jupiter.api.Test;

class StampMergeTest {
    @Test
    void stampsMergeByIdIntoTheLayoutOfAnExport() {
        FileMerge merge = FileMerge.of(
                text(hole("a", 1), hole("c", 1), hole("e", 1)),
                text(hole("a", 2), hole("b", 1), hole("c", 1), hole("e", 1)),
                text(hole("a", 1), hole("bb", 1), hole("e", 3)));
        assertThat(merge.clashes()).isZero();
        assertThat(merge.text()).isEqualTo(text(hole("a", 2), hole("b", 1), hole("bb", 1), hole("e", 3)));
        assertThat(FileMerge.of("", text(hole("b", 1)), text(hole("a", 1))).text())
                .isEqualTo(text(hole("a", 1), hole("b", 1)));
        assertThat(FileMerge.of(text(hole("a", 1)), text(), text()).text()).isEqualTo(text());
    }

    @Test
    void oneThatBothHaveChangedIsAConflict() {
        FileMerge merge =
                FileMerge.of(text(hole("a", 1), hole("b", 1)), text(hole("a", 2)), text(hole("a", 3), hole("b", 2)));
        assertThat(merge.clashes()).isEqualTo(2);
        assertThat(merge.text()).contains("<<<<<<<");
    }

    private static StoredStamp hole(String id, double radius) {
        return new StoredStamp(id, 0, new Stamp.Hole(Stamp.Outline.disc(0, 0, radius)));
    }

    private static String text(StoredStamp... stamps) {
        return StampFiles.text(List.of(stamps));
    }
}
