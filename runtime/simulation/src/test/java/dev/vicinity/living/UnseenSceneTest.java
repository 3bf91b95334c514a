package dev.vicinity.living;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.jme3.anim.SkinningControl;
import com.jme3.scene.Spatial;
import dev.vicinity.Entity;
import dev.vicinity.Pick;
import dev.vicinity.option.Side;
import dev.vicinity.record.EntityRecord;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A server leaves animated models out of its scene until the game asks for that, and must behave as if they were in it. */
class UnseenSceneTest extends InALivingWorld {
    private static final EntityRecord PERSON = EntityRecord.named("person").withModel("@builtin::meshes.person");

    @Test
    void aPickMeetsAPersonWhereItWouldOnAClient() {
        Entity ofAClient = world.entities().spawn(PERSON.at(0, 0, 0));
        ofAClient.setScale(new Vector3d(3));
        world.step(0.1);
        double face = requireNonNull(pickAt(0)).position().z;

        world.setSide(Side.SERVER);
        Entity plain = world.entities().spawn(PERSON);
        Entity animated = world.entities().spawn(PERSON.withComponent("Animator", Table.of("clip", "idle")));
        for (Entity person : List.of(plain, animated)) {
            person.setScale(new Vector3d(3));
            person.setPosition(500, 0, 0);
            world.step(0.1);
            Pick pick = requireNonNull(pickAt(500));
            assertThat(pick.entity()).isEqualTo(person);
            assertThat(pick.position().z).isCloseTo(face, within(1e-4));
            person.destroy();
            assertThat(pickAt(500)).isNull();
        }
    }

    @Test
    void peopleComeIntoTheSceneOnceItIsAskedFor() {
        // Through a node the test sees the root, without asking for it.
        Spatial root = world.entities().spawn("post").spatial();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        world.setSide(Side.SERVER);
        Entity person = world.entities().spawn(PERSON);
        world.entities().spawn(PERSON).destroy();
        person.setPosition(30, 0, 0);
        world.step(0.1);
        assertThat(skinsUnder(root)).isEmpty();

        assertThat(skinsUnder(world.sceneRoot()))
                .singleElement()
                .satisfies(skin -> assertThat(skin.getWorldTranslation().x).isEqualTo(30));
        world.entities().spawn(PERSON);
        person.destroy();
        world.step(0.1);
        assertThat(skinsUnder(root))
                .singleElement()
                .satisfies(skin -> assertThat(skin.getWorldTranslation().x).isZero());
    }

    private @Nullable Pick pickAt(double x) {
        return world.entities().pick(new Vector3d(x, 3.6, 20), new Vector3d(x, 3.6, -20));
    }

    private static List<Spatial> skinsUnder(Spatial top) {
        List<Spatial> skins = new ArrayList<>();
        top.depthFirstTraversal(each -> {
            if (each.getControl(SkinningControl.class) != null) {
                skins.add(each);
            }
        });
        return skins;
    }
}
