package dev.vicinity.living;

import com.jme3.asset.DesktopAssetManager;
import dev.vicinity.contract.PresenterContract;
import dev.vicinity.ground.Ground;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import org.junit.jupiter.api.Test;

class LivingContractTest {
    private static final EntityRecord THING = EntityRecord.named("thing");

    @Test
    void sounds() {
        contract(THING.withComponent("Sound", Table.of("file", "@builtin::sounds.door")))
                .verify();
        contract(THING.withComponent("Sound", Table.of("file", "@builtin::sounds.fire", "loop", true)))
                .verify();
        contract(THING.withComponent("Sound", Table.of("file", "@builtin::sounds.step", "pitch", 4)))
                .verify();
    }

    @Test
    void animators() {
        contract(THING.withModel("@builtin::meshes.person")
                        .withComponent("Animator", Table.of("clip", "walk", "loop", false)))
                .sending(Animators.ENDED)
                .verify();
    }

    @Test
    void particles() {
        contract(THING.withComponent("Particles", Table.of("preset", "fire"))).verify();
    }

    @Test
    void triggers() {
        PresenterContract.of(new DesktopAssetManager(true), Ground::of, THING.withComponent("Trigger", Table.EMPTY))
                .verify();
    }

    private static PresenterContract contract(EntityRecord entity) {
        return PresenterContract.of(new DesktopAssetManager(true), Living::of, entity);
    }
}
