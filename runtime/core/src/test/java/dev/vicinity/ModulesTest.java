package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.component.Checks;
import dev.vicinity.internal.component.Schema;
import dev.vicinity.internal.entity.Components;
import dev.vicinity.internal.entity.EntityListener;
import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.module.ModuleHost;
import dev.vicinity.internal.stream.port.Phase;
import dev.vicinity.internal.stream.port.Step;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A module joins a world through its host alone. */
class ModulesTest {
    /** Gives each {@code Oven} that comes to stand as many steps as it names, one at a time. */
    private static final class Ovens implements EntityListener, Phase<Step> {
        private static final Schema FIELDS =
                Schema.typed(Table.of("steps", 1), Map.of("steps", Checks.whole(0, 1000)), fields -> {});

        private final Components components;
        int stepsLeft;
        int stepsTaken;

        Ovens(Components components) {
            this.components = components;
        }

        static Ovens of(Vicinity world) {
            return world.module(Ovens.class, host -> {
                Ovens ovens = new Ovens(host.entities().components);
                host.addType("Oven", FIELDS);
                host.listen(ovens);
                host.beforeRule(ovens);
                return ovens;
            });
        }

        @Override
        public void shown(LiveEntity entity) {
            if (components.hasOffered(entity, "Oven")
                    && components.get(entity, "Oven", "steps") instanceof Double steps) {
                stepsLeft += steps.intValue();
            }
        }

        @Override
        public void run(Step step) {
            if (hasWork()) {
                stepsLeft--;
                stepsTaken++;
                step.notePrepared(1);
            }
        }

        @Override
        public boolean hasWork() {
            return stepsLeft > 0;
        }
    }

    @AutoClose
    private final Rig rig = new Rig();

    @Test
    void aFlushGoesOnWhileAModuleHasWork() {
        Ovens ovens = Ovens.of(rig.world);
        rig.streaming.add(List.of(oven(40), oven(2)));
        rig.source(0, 0);

        rig.streaming.flush();

        assertThat(ovens.stepsTaken).isEqualTo(42);
        assertThat(Ovens.of(rig.world)).isSameAs(ovens);
    }

    @Test
    void aTypeIsKnownAndCheckedOnceItsModuleIsInstalled() {
        assertThatThrownBy(() -> rig.entities.spawn(oven(1))).hasMessageContaining("unknown component type");
        Ovens.of(rig.world);
        assertThatThrownBy(() -> rig.entities.spawn(oven(-1))).hasMessageContaining("steps");
    }

    @Test
    void theGamesOwnTypeOfThatNameWins() {
        Ovens ovens = Ovens.of(rig.world);
        rig.entities.define(new ComponentType("Oven", Table.of("steps", 0)));
        rig.entities.spawn(oven(5));

        rig.streaming.flush();

        assertThat(ovens.stepsTaken).isZero();
    }

    @Test
    void aModuleMayInstallAnother() {
        String outer = rig.world.module(String.class, host -> "on " + Ovens.of(rig.world).stepsLeft);

        assertThat(outer).isEqualTo("on 0");
        assertThat(rig.entities.spawn(oven(1)).name()).isEqualTo("oven");
    }

    @Test
    void everyModulePreparesArt() {
        List<String> prepared = new ArrayList<>();
        ModuleHost host = rig.world.module(ModuleHost.class, given -> given);
        host.prepareWith((entity, lease) -> prepared.add("first " + entity.name()));
        host.prepareWith((entity, lease) -> prepared.add("second " + entity.name()));
        Ovens.of(rig.world);
        rig.streaming.add(List.of(oven(0), Rig.rock("rock", 1, 1)));
        rig.source(0, 0);

        rig.streaming.flush();

        assertThat(prepared).containsExactly("first oven", "second oven");
    }

    @Test
    void aDeclaredTraitKeepsAGroupStanding() {
        rig.world.module(ModuleHost.class, given -> given).addType(MadeUpTypes.BACKDROP, Schema.open(Table.EMPTY));
        rig.streaming.add(List.of(
                Rig.rock("sky", 1, 1).withComponent(MadeUpTypes.BACKDROP, Table.EMPTY), Rig.rock("rock", 1, 1)));
        var source = rig.source(0, 0);
        rig.streaming.flush();

        rig.visit(source, 50_000, 0);

        assertThat(List.of(rig.count("sky"), rig.count("rock"))).containsExactly(1, 0);
    }

    private static EntityRecord oven(int steps) {
        return Rig.rock("oven", 1, 1).withComponent("Oven", Table.of("steps", steps));
    }
}
