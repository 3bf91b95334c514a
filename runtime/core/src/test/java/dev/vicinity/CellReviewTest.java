package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.option.ProxyOptions;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A cell's review may be put off, but never past the game's code and never for good. */
class CellReviewTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;

    @Test
    void aStoreHookSeesTheTotalsOfWhatItHasDone() {
        List<Long> proxies = new ArrayList<>();
        leaveACellWhoseStoreHook(component -> {
            streaming.setProxy("0:0", List.of());
            proxies.add(streaming.stats().proxies());
        });
        assertThat(proxies).isNotEmpty().containsOnly(0L);
    }

    @Test
    void aGroupThatItsStoreHookDestroysIsNotStored() {
        StreamingPoint source =
                leaveACellWhoseStoreHook(component -> component.entity().destroy());
        source.setPosition(new Vector3d());
        streaming.flush();
        assertThat(rig.entities.find("chest")).isNull();
        assertThat(streaming.stats().groups()).isZero();
    }

    @Test
    void everyCellLoadsAfterAReviewRanOutOfMemory() {
        streaming.add(List.of(Rig.rock("a", 1, 1), Rig.rock("b", -1, 1), Rig.rock("c", 1, -1)));
        int[] reviews = {0};
        rig.world.kernel.manifest.listen(cell -> {
            if (++reviews[0] == 2) {
                throw new OutOfMemoryError();
            }
        });
        rig.source(0, 0);
        assertThatThrownBy(streaming::step).isInstanceOf(OutOfMemoryError.class);
        streaming.flush();
        assertThat(Stream.of("a", "b", "c").map(rig.entities::find)).doesNotContainNull();
    }

    @Test
    void aGroupThatItsStoreHookDestroysAtTheEndOfAnEditLeavesTheTotalsTrue() {
        rig.entities.define(new ComponentType("Chest", Table.of("open", false))
                .onStore(component -> component.entity().destroy()));
        long id = streaming
                .add(List.of(Rig.rock("chest", 1, 1).withComponent("Chest", Table.EMPTY)))
                .ids()
                .get(0);
        streaming.edit(rig.entities.byId(id), chest -> chest.component("Chest").set("open", true));
        rig.source(0, 0);
        streaming.flush();
        assertThat(streaming.stats().groups()).isEqualTo(rig.count("chest"));
    }

    private StreamingPoint leaveACellWhoseStoreHook(Consumer<Component> hook) {
        rig.entities.define(new ComponentType("Chest", Table.EMPTY).onStore(hook));
        streaming.add(List.of(Rig.rock("chest", 1, 1).withComponent("Chest", Table.EMPTY)));
        streaming.deriveProxies(new ProxyOptions());
        StreamingPoint source = rig.source(0, 0);
        streaming.flush();
        rig.entities.find("chest").setAttribute("open", true);
        source.setPosition(new Vector3d(10_000, 0, 0));
        streaming.flush();
        return source;
    }
}
