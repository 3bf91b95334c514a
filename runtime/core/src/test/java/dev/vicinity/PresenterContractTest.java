package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jme3.audio.AudioBuffer;
import com.jme3.audio.AudioKey;
import com.jme3.audio.AudioNode;
import com.jme3.scene.Node;
import dev.vicinity.contract.PresenterContract;
import dev.vicinity.contract.PresenterContract.Case;
import dev.vicinity.presenter.Preparation;
import dev.vicinity.presenter.Presented;
import dev.vicinity.presenter.Presenter;
import dev.vicinity.record.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import org.joml.Vector3d;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PresenterContractTest {
    @AutoClose
    private final Rig rig = new Rig();

    enum Fault {
        NONE,
        NEEDS_AUDIO,
        STORES_NOTHING,
        STAYS_IN_THE_SCENE,
        REMEMBERS_OUTSIDE_ITS_FIELDS,
        IGNORES_JUMPS,
        IGNORES_THE_ORIGIN,
        STAYS_ONCE_IT_HAS_RUNG,
        NEVER_RINGS
    }

    /** Each thing rises from its entity, under the scene's root, and rings as it passes a metre. */
    private static final class Balloons implements Presenter<Node> {
        private final Fault fault;
        private final Map<Node, Presented> rising = new LinkedHashMap<>();
        private float remembered;

        Balloons(Fault fault) {
            this.fault = fault;
        }

        @Override
        public String type() {
            return "Balloon";
        }

        @Override
        public Table defaults() {
            return Table.of("height", 0);
        }

        @Override
        public Node prepare(Table fields, Preparation preparation) {
            Node balloon = new Node("balloon");
            balloon.move(
                    0,
                    fault == Fault.REMEMBERS_OUTSIDE_ITS_FIELDS
                            ? remembered
                            : ((Double) fields.get("height")).floatValue(),
                    0);
            Node anchor = new Node("anchor");
            anchor.attachChild(balloon);
            return anchor;
        }

        @Override
        public void attach(Node anchor, Presented on) {
            on.sceneRoot().attachChild(anchor);
            anchor.setLocalTransform(on.sceneTransform());
            rising.put(anchor, on);
            if (fault == Fault.NEEDS_AUDIO) {
                new AudioNode(new AudioBuffer(), new AudioKey()).play();
            }
        }

        @Override
        public void move(Node anchor, Presented on) {
            Vector3d inWorld = on.worldPosition();
            if (fault == Fault.IGNORES_THE_ORIGIN) {
                anchor.setLocalTranslation((float) inWorld.x, (float) inWorld.y, (float) inWorld.z);
            } else if (fault != Fault.IGNORES_JUMPS) {
                anchor.setLocalTransform(on.sceneTransform());
            }
        }

        @Override
        public void store(Node anchor, Presented on) {
            remembered = anchor.getChild(0).getLocalTranslation().y;
            if (fault != Fault.STORES_NOTHING) {
                on.set("height", remembered);
            }
        }

        @Override
        public void detach(Node anchor, Presented on) {
            boolean hasRung = anchor.getChild(0).getLocalTranslation().y >= 1;
            if (fault != Fault.STAYS_IN_THE_SCENE && !(fault == Fault.STAYS_ONCE_IT_HAS_RUNG && hasRung)) {
                anchor.removeFromParent();
            }
            rising.remove(anchor);
        }

        @Override
        public void update(double dt) {
            rising.forEach((anchor, on) -> {
                if (anchor.getChild(0).move(0, (float) dt, 0).getLocalTranslation().y == 1
                        && fault != Fault.NEVER_RINGS) {
                    on.send("rang");
                }
            });
        }
    }

    @Test
    void aPresenterWithNoFaultPasses() {
        contract(Fault.NONE).verify();
        assertThat(rig.log).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "NEEDS_AUDIO, HEADLESS, No audio renderer",
        "STORES_NOTHING, LEAVE_AND_RETURN, after its return",
        "STORES_NOTHING, SAVE_AND_RESTORE, after a restore",
        "STAYS_IN_THE_SCENE, LEAVE_AND_RETURN, while its cell is away",
        "STAYS_IN_THE_SCENE, DESTROYED_IN_A_CALLBACK, destroyed in start",
        "REMEMBERS_OUTSIDE_ITS_FIELDS, SAVE_AND_RESTORE, after a restore",
        "IGNORES_JUMPS, ORIGIN_JUMP, while it stood",
        "IGNORES_THE_ORIGIN, ORIGIN_JUMP, balloon",
        "STAYS_ONCE_IT_HAS_RUNG, DESTROYED_IN_A_CALLBACK, destroyed in rang",
        "NEVER_RINGS, DESTROYED_IN_A_CALLBACK, never heard of rang"
    })
    void eachFaultFailsItsCase(Fault fault, Case which, String words) {
        assertThatThrownBy(() -> contract(fault).verify(which))
                .isInstanceOf(AssertionError.class)
                .hasMessageStartingWith(which.name())
                .hasMessageContaining(words);
    }

    @Test
    void whatTheGameObservesIsCompared() {
        int[] looks = {0};
        assertThatThrownBy(contract(Fault.NONE).observing(world -> looks[0]++)::verify)
                .hasMessageContainingAll("HEADLESS", "ORIGIN_JUMP", "the game observes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"point", "spot", "directional", "ambient"})
    void lightsPass(String type) {
        PresenterContract.of(
                        Rig.ASSETS, world -> {}, Rig.rock("lamp", 1, 1).withComponent("Light", Table.of("type", type)))
                .verify();
    }

    private static PresenterContract contract(Fault fault) {
        return PresenterContract.of(Rig.ASSETS, () -> new Balloons(fault), Table.EMPTY)
                .sending("rang");
    }
}
