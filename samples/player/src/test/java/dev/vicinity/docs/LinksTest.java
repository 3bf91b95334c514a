package dev.vicinity.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
    @ParameterizedTest
    @MethodSource("dev.vicinity.docs.Page#all")
    void linksLeadToFilesAndHeadingsThatExist(Page page) {
        assertThat(page.links().stream().map(URI::create).filter(link -> !link.isAbsolute()))
                .allSatisfy(link -> {
                    Path target =
                            link.getPath().isEmpty() ? page.file() : page.file().resolveSibling(link.getPath());
                    assertThat(target).exists();
                    if (link.getFragment() != null) {
                        assertThat(Page.read(target).anchors()).contains(link.getFragment());
                    }
                });
    }

    @Test
    void theReadmeLeadsToEveryPage() throws IOException {
        List<Page> pages = Page.all();
        assertThat(pages.get(0).links())
                .containsAll(pages.stream().skip(1).map(page -> "docs/" + page).toList());
    }
}
