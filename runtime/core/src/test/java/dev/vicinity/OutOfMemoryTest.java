package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.art.Lease;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.entity.RowView;
import dev.vicinity.internal.entity.Rows;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.stream.port.RowPresenter;
import dev.vicinity.option.GeneratorOptions;
import dev.vicinity.option.Settings;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Memory runs out at chosen places. {@link SmallHeapTest} has it run out for real. */
@Tag("slow")
class OutOfMemoryTest {
    private static final EntityRecord CART =
            Rig.rock("cart", 0, 0).withChildren(List.of(Rig.rock("wheel", 1, 0), Rig.rock("horse", 2, 0)));

    @AutoClose
    private final Rig rig = new Rig();

    private final Streaming streaming = rig.streaming;
    private boolean full = true;

    private void need() {
        if (full) {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    private void failToShow(Predicate<LiveEntity> which) {
        rig.world.kernel.world.listen(new EntityListener() {
            @Override
            public void shown(LiveEntity entity) {
                if (which.test(entity)) {
                    need();
                }
            }
        });
    }

    private void findRoom() {
        full = false;
        rig.world.step(60);
        streaming.flush();
    }

    @Test
    void aGroupThatCannotStandWholeDoesNotStandUntilItCan() {
        failToShow(entity -> entity.name().equals("wheel"));
        // No presenter shows this type, so the group lands as entities.
        streaming.add(List.of(CART.withComponent("Cullable", Table.EMPTY)));
        rig.source(0, 0);
        streaming.flush();
        assertThat(rig.count("*")).isZero();
        assertThat(streaming.explain("0:0", null).toString()).contains("not enough memory");

        findRoom();
        assertThat(rig.count("*")).isEqualTo(3);
    }

    @Test
    void rowsThatCannotBeShownDoNotStandUntilTheyCan() {
        rig.world.module(ModuleHost.class, host -> host).presentRows(new RowPresenter() {
            @Override
            public String type() {
                return "Model";
            }

            @Override
            public void prepare(Rows rows, Lease lease) {
                rows.addView(new RowView() {
                    @Override
                    public void show(int first, int end, boolean active) {
                        need();
                    }

                    @Override
                    public void hide(int first, int end) {}

                    @Override
                    public void handOver(int row, LiveEntity entity) {}
                });
            }
        });
        streaming.add(List.of(CART, CART));
        rig.source(0, 0);
        streaming.flush();

        assertThat(rig.count("*") + Drawn.count(rig.world)).isZero();
        assertThat(streaming.explain("0:0", null).toString()).contains("not enough memory");
        findRoom();
        assertThat(List.of(rig.count("*"), Drawn.count(rig.world))).containsOnly(6);
    }

    @Test
    void aProxyThatCannotStandWholeDoesNotStandUntilItCan() {
        failToShow(entity -> entity.name().equals("horse"));
        streaming.setProxy("0:0", List.of(Rig.rock("barn", 0, 0), CART));
        rig.source(400, 0);
        streaming.flush();
        assertThat(rig.count("*")).isZero();

        findRoom();
        assertThat(rig.count("*")).isEqualTo(4);
    }

    @Test
    void aSpawnThatRunsOutLeavesNothing() {
        failToShow(entity -> entity.name().equals("horse"));
        assertThatThrownBy(() -> rig.entities.spawn(CART)).isInstanceOf(OutOfMemoryError.class);
        assertThat(rig.count("*")).isZero();
    }

    @Test
    void hooksThatRunOutCostNothingElse() {
        rig.entities.define(new ComponentType("Greedy", Table.EMPTY)
                .onStart(each -> need())
                .onUpdate((each, dt) -> need())
                .onStore(each -> need())
                .onStop((each, reason) -> need()));
        streaming.add(List.of(CART.withComponent("Greedy", Table.EMPTY)));
        StreamingPoint source = rig.source(0, 0);
        rig.world.step(1);
        rig.entities.find("horse").setName("mule");
        rig.world.step(1);
        rig.visit(source, 5000, 0);
        assertThat(rig.count("*")).isZero();

        rig.visit(source, 0, 0);
        assertThat(rig.entities.findAll("*")).map(Entity::name).containsExactly("cart", "wheel", "mule");
        assertThat(rig.messages()).hasSize(4).allMatch(message -> message.contains("Java heap space"));
    }

    @Test
    void aGeneratorThatRunsOutIsTriedAgain() {
        streaming.generate(
                "carts",
                plot -> {
                    need();
                    return List.of(CART);
                },
                new GeneratorOptions().area(0, 0, 64, 64));
        rig.source(0, 0);
        streaming.flush();
        assertThat(streaming.stats().failed()).isOne();

        findRoom();
        assertThat(rig.count("*")).isEqualTo(3);
    }

    @Test
    void anEditThatRunsOutLeavesTheGroupAsItWas() {
        Entity cart = rig.entities.byId(streaming.add(List.of(CART)).ids().get(0));
        assertThatThrownBy(() -> streaming.edit(cart, each -> {
                    each.children().get(0).destroy();
                    need();
                }))
                .isInstanceOf(OutOfMemoryError.class);

        assertThat(Plain.everything(rig.world)).hasSize(3);
    }

    @Test
    void readsThatRunOutLoseNothing() {
        long id = streaming.add(List.of(CART), Rig.vfs()).ids().get(0);
        rig.disk.unreadable = address -> {
            need();
            return false;
        };
        assertThatThrownBy(() -> streaming.remove(id)).hasMessageContaining("not enough memory");
        assertThatThrownBy(() -> streaming.configure(new Settings().cellSize(10)))
                .hasMessageContaining("not enough memory");
        rig.source(0, 0);
        streaming.flush();
        assertThat(streaming.stats().failed()).isOne();

        findRoom();
        assertThat(streaming.config().cellSize()).isEqualTo(64);
        assertThat(rig.count("*")).isEqualTo(3);
    }
}
