package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.control.AbstractControl;
import dev.vicinity.info.CellEvent;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One of the game's callbacks that throws costs no other its turn. */
class CallbackErrorsTest {
    private final Rig rig = new Rig();
    private final List<String> ran = new ArrayList<>();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aControlThatThrowsIsTheOnlyOneSkipped() {
        Spatial first = rig.entities.spawn("first").spatial();
        rig.world.sceneRoot().addControl(control(() -> fail("root")));
        first.addControl(control(() -> fail("first")));
        first.addControl(control(() -> ran.add("beside it")));
        ((Node) first).attachChild(new Node() {
            @Override
            public void updateLogicalState(float seconds) {
                fail("subclass");
            }
        });
        rig.entities.spawn("second").spatial().addControl(control(() -> ran.add("second")));

        rig.world.step(0.1);

        assertThat(ran).containsExactly("root", "first", "beside it", "subclass", "second");
        assertThat(rig.messages()).hasSize(3).allMatch(message -> message.endsWith("(in a control)"));
    }

    @Test
    void aControlThatRemovesItselfSkipsNone() {
        Spatial spatial = rig.entities.spawn("e").spatial();
        spatial.addControl(control(() -> spatial.removeControl(spatial.getControl(0))));
        spatial.addControl(control(() -> ran.add("next")));

        rig.world.step(0.1);
        rig.world.step(0.1);

        assertThat(ran).containsExactly("next", "next");
    }

    @Test
    void norDoesAnyOtherKindOfCallback() {
        List<BiConsumer<Vicinity, Runnable>> kinds = List.of(
                (world, call) -> world.onUpdate(dt -> call.run()),
                (world, call) -> world.streaming().onStep(step -> call.run()),
                (world, call) -> world.streaming().on(CellEvent.Kind.LOADED, cell -> call.run()),
                (world, call) -> world.culling().onInvisible(gone -> call.run()),
                (world, call) -> world.streaming().addSourceProvider(() -> {
                    call.run();
                    return List.of();
                }));
        for (BiConsumer<Vicinity, Runnable> kind : kinds) {
            kind.accept(rig.world, () -> fail("failed"));
            kind.accept(rig.world, () -> ran.add("ran"));
        }
        rig.entities.spawn(EntityRecord.named("eye").withComponent("Camera", Table.EMPTY));
        rig.entities.spawn(EntityRecord.named("behind").at(0, 0, -50).withComponent("Cullable", Table.EMPTY));
        rig.streaming.add(List.of(EntityRecord.named("e")));
        rig.source(0, 0);

        rig.world.step(0.1);

        assertThat(String.join(" ", ran) + " ").isEqualTo("failed ran ".repeat(kinds.size()));
    }

    private void fail(String name) {
        ran.add(name);
        throw new IllegalArgumentException(name);
    }

    private static AbstractControl control(Runnable update) {
        return new AbstractControl() {
            @Override
            protected void controlUpdate(float seconds) {
                update.run();
            }

            @Override
            protected void controlRender(RenderManager manager, ViewPort viewPort) {}
        };
    }
}
