package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.math.Vector3f;
import com.jme3.scene.Node;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presence;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.InputException;
import dev.vicinity.record.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PresenterTest {
    @AutoClose
    private final Rig rig = new Rig();

    private final List<String> steps = Collections.synchronizedList(new ArrayList<>());
    private final Clocks clocks = new Clocks();
    private Runnable inAttach = () -> {};

    /** Each thing counts the seconds in which it is active, and rings at each whole one. */
    private final class Clocks implements Presenter<double[]> {
        final IdentityHashMap<double[], Presented> running = new IdentityHashMap<>();

        @Override
        public String type() {
            return "Clock";
        }

        @Override
        public Table defaults() {
            return Table.of("time", 0, "face", "round");
        }

        @Override
        public void check(Table fields) {
            if (!(fields.get("time") instanceof Double)) {
                throw InputException.expected("a number", fields.get("time")).in("time");
            }
        }

        @Override
        public double[] prepare(Table fields, Preparation preparation) {
            assertThat(preparation.assets()).isSameAs(Rig.ASSETS);
            if (fields.get("face").equals("broken")) {
                throw new IllegalArgumentException("no such face");
            }
            steps.add("prepare");
            return new double[] {(Double) fields.get("time")};
        }

        @Override
        public void attach(double[] time, Presented on) {
            steps.add("attach");
            on.node().attachChild(new Node("hands"));
            inAttach.run();
        }

        @Override
        public void setPresence(double[] time, Presented on) {
            steps.add(on.presence().toString());
            running.compute(time, (unused, before) -> on.presence() == Presence.INACTIVE ? null : on);
        }

        @Override
        public void store(double[] time, Presented on) {
            on.set("time", time[0]);
        }

        @Override
        public void detach(double[] time, Presented on) {
            steps.add("detach");
            running.remove(time);
        }

        @Override
        public void update(double dt) {
            running.forEach((time, on) -> {
                time[0] += dt;
                if (time[0] == Math.rint(time[0])) {
                    on.send("rang", time[0]);
                }
            });
        }
    }

    @Test
    void aThingLeavesWithItsCellAndReturnsAsItWasAfterAnOriginJump() {
        rig.entities.define(clocks);
        rig.streaming.add(List.of(clock("round")));
        StreamingPoint source = rig.source(0, 0);
        rig.world.step(0.25);
        rig.world.step(0.25);
        rig.visit(source, 5000, 0);
        assertThat(rig.world.sceneRoot().getChild("hands")).isNull();

        rig.world.step(7);
        rig.world.origin().moveTo(new Vector3d(512, 0, 0));
        rig.visit(source, 0, 0);
        assertThat(rig.entities.find("tower").component("Clock").get("time")).isEqualTo(0.5);
        assertThat(hands().x).isEqualTo(-502);
        rig.world.origin().moveTo(new Vector3d());
        rig.entities.find("tower").setPosition(20, 0, 0);
        assertThat(hands().x).isEqualTo(20);
        rig.world.close();
        assertThat(String.join(" ", steps)).isEqualTo("prepare attach VISIBLE detach prepare attach VISIBLE detach");
        assertThat(rig.log).isEmpty();
    }

    @Test
    void scriptsHearItsEventsAndMayDestroyTheEntity() {
        rig.entities.define(clocks);
        List<Object> heard = new ArrayList<>();
        rig.entities.define(new ComponentType("Bell", Table.EMPTY).on("rang", (self, arguments) -> {
            heard.addAll(arguments);
            self.entity().destroy();
        }));
        rig.entities.spawn(clock("round").withComponent("Bell", Table.EMPTY));
        for (int frame = 0; frame < 5; frame++) {
            rig.world.step(0.5);
        }
        assertThat(heard).containsExactly(1.0);
        assertThat(steps).endsWith("detach");
    }

    @Test
    void fieldsAreCheckedAndAChangeMakesANewThing() {
        rig.entities.define(clocks);
        Component clock = rig.entities.spawn(clock("round")).component("Clock");
        assertThatThrownBy(() -> clock.set("time", "noon")).hasMessageContaining("time: expected a number");
        clock.set("time", 3);
        rig.world.step(0.5);

        assertThat(String.join(" ", steps)).isEqualTo("prepare attach VISIBLE detach prepare attach VISIBLE");
        clock.set("face", "square");
        rig.world.step(0.25);
        assertThat(clock.get("time")).isEqualTo(3.75);
    }

    @Test
    void aStepThatThrowsOrChangesAnEntityIsLoggedAndHarmsNothing() {
        rig.entities.define(clocks);
        rig.streaming.add(List.of(clock("broken"), clock("round"), Rig.rock("rock", 1, 1)));
        inAttach = () -> rig.entities.find("tower").destroy();
        rig.visit(rig.source(0, 0), 0, 0);

        assertThat(rig.count("*")).isEqualTo(3);
        assertThat(rig.messages())
                .satisfiesExactly(
                        first -> assertThat(first).contains("no such face", "Clock", "\"tower\""),
                        second -> assertThat(second).contains("no entity can be changed"));
        assertThat(rig.world.sceneRoot().getChild("hands")).isNull();
    }

    @Test
    void itShowsWhatStoodBeforeItWasDefined(@TempDir Path folder) {
        try (Rig other = new Rig()) {
            other.entities.define(new Clocks());
            other.streaming.add(List.of(clock("round")));
            other.streaming.bake(folder.resolve("town.world"));
        }
        rig.streaming.open(folder.resolve("town.world"));
        rig.visit(rig.source(0, 0), 0, 0);
        rig.entities.define(clocks);
        assertThat(hands().x).isEqualTo(10);
    }

    private Vector3f hands() {
        return rig.world.sceneRoot().getChild("hands").getWorldTranslation();
    }

    private static EntityRecord clock(String face) {
        return EntityRecord.named("tower").at(10, 0, 0).withComponent("Clock", Table.of("face", face));
    }
}
