package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs {@link LargeErrands} in 32 MB, or with {@code -Dheap.full=true} at their full size in 256 MB. */
@Tag("slow")
class SmallHeapTest {
    private static final boolean FULL = Boolean.getBoolean("heap.full");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"cells", "scattered", "handles", "sources", "flight", "touching", "exhaustion"})
    void anErrandFitsTheHeap(String errand) throws IOException {
        try (OtherProcess process = new OtherProcess(
                folder,
                List.of(),
                LargeErrands.class,
                errand + (FULL ? " full" : ""),
                FULL ? 256 : 32,
                FULL ? 3600 : 120)) {
            assertThat(process.nextLine()).isEqualTo("done");
        }
    }
}
