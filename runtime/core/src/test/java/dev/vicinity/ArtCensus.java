package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.scene.Geometry;
import com.jme3.scene.VertexBuffer;
import dev.vicinity.info.Stats;
import dev.vicinity.internal.art.Art;
import dev.vicinity.internal.art.ArtCache.Entry;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A recount of a world's art: what is loaded is what is used, or on its way, plus the cache. */
final class ArtCensus {
    private final Vicinity world;
    private final Stats stats;
    private final List<Entry> entries;

    ArtCensus(Vicinity world) {
        this.world = world;
        // Art threads may be loading: the two are taken between two readings that agree.
        List<Entry> before;
        List<Entry> after = world.kernel.assets.cache.entries();
        Stats between;
        do {
            before = after;
            between = world.streaming().stats();
            after = world.kernel.assets.cache.entries();
        } while (!before.equals(after));
        this.entries = after;
        this.stats = between;
    }

    void check() {
        Set<String> standing = world.entities().findAll("*").stream()
                .map(entity -> (Table) Glance.at(entity).components().get("Model"))
                .filter(model -> model != null)
                .map(model -> (String) model.get("model"))
                .collect(Collectors.toSet());
        assertThat(files(entry -> entry.used() && entry.key().kind() == Art.Kind.MODEL))
                .as("the models in use")
                .containsExactlyInAnyOrderElementsOf(standing.stream()
                        .map(model -> model.replaceFirst("#.*", ""))
                        .toList());
        assertThat(files(entry -> entry.used() && !entry.held()))
                .as("in use, and cached")
                .isEmpty();
        assertThat(bytes(entry -> !entry.held()))
                .as("the cache")
                .isLessThanOrEqualTo(world.streaming().config().artCache());
        assertThat(stats.bytesArt()).as("bytesArt").isEqualTo(bytes(entry -> true));
        assertThat(stats.models())
                .as("models")
                .isEqualTo(files(entry -> entry.key().kind() == Art.Kind.MODEL).size());
        for (Geometry geometry : Drawn.geometries(world)) {
            assertThat(geometry.getMesh()
                            .getBuffer(VertexBuffer.Type.Position)
                            .getData()
                            .limit())
                    .as("the vertices of what is drawn")
                    .isPositive();
        }
    }

    /** Once nothing is on its way. */
    void checkSettled() {
        check();
        assertThat(files(entry -> entry.held() && !entry.used()))
                .as("held, and used by nothing")
                .isEmpty();
    }

    /** Once the world has been drawn, or if it never was. */
    void checkTextures(boolean drawn) {
        Drawn.geometries(world).stream()
                .map(geometry -> geometry.getMaterial().getTextureParam("BaseColorMap"))
                .filter(map -> map != null)
                .forEach(map -> assertThat(map.getTextureValue().getImage().getWidth())
                        .as("the width of a texture")
                        .isEqualTo(drawn ? Kit.TEXTURE_SIDE : 1));
    }

    private List<String> files(Predicate<Entry> which) {
        return entries.stream().filter(which).map(entry -> entry.key().file()).toList();
    }

    private long bytes(Predicate<Entry> which) {
        return entries.stream().filter(which).mapToLong(Entry::bytes).sum();
    }
}
